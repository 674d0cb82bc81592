// A picture and a click over MCP on a headless KWin of 1920x1080, beside Spectacle.
import { assertEquals } from "@std/assert";
import { openTargetPad } from "../desktop/contract/rig.ts";
import { readPicture } from "../fixtures/pictures.ts";
import { startPlasma } from "../support/kwin.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes } from "../support/sandbox.ts";
import { apart, compare, printHeading } from "./measure.ts";

const runs = Number(Deno.args[0] ?? 11);
await using plasma = await startPlasma({ size: [1920, 1080] });
const pad = await openTargetPad(plasma);
const mcp = await startMcp(plasma, ["--yield-ms", "0"]);

const path = `${plasma.dir}/peer.png`;
const spectacle = {
  name: "`spectacle`",
  run: () => plasma.witness(["spectacle", "--background", "--nonotify", "--fullscreen", "--output", path]),
  verify() {
    assertEquals(readPicture(path).width, 1920);
    Deno.removeSync(path);
  },
};

printHeading("KDE Plasma");
const { x, y, width, height } = pad.window.geometry;
let clicks = 0;
await compare(
  {
    name: "MCP `click`, without observation",
    before: apart,
    run: () =>
      mcp.ok("click", { x: x + width - 40 + clicks++ % 2 * 8, y: y + height - 36, shot: "screen", changes: false }),
    verify: () => becomes(() => pad.state().hits.length, clicks),
  },
  spectacle,
  { runs, mark: 0.2 },
);

let images: Uint8Array[] = [];
await compare(
  {
    name: "MCP `screenshot`",
    run: async () => ({ images } = await mcp.call("screenshot")),
    verify: () => assertEquals(readPicture(images[0]).width, 1456),
  },
  spectacle,
  { runs, mark: 1.5 },
);
