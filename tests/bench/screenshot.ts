// Pictures of a 1920x1080 screen with gtk3-widget-factory open, beside scrot.
import { assertEquals } from "@std/assert";
import { readPicture } from "../fixtures/pictures.ts";
import { startDesktop } from "../support/desktop.ts";
import { startMcp } from "../support/mcp.ts";
import { compare, printHeading } from "./measure.ts";

await using desktop = await startDesktop({ size: "1920x1080" });
desktop.spawn(["gtk3-widget-factory"]);
await desktop.ok(["activate", "widget-factory", "--timeout", "60s"]);
await desktop.ok(["wait-idle", "--timeout", "60s"]);
const mcp = await startMcp(desktop);

/** Reads the file and removes it, so that each run has to write its own. */
function verifyFile(name: string) {
  assertEquals(readPicture(`${desktop.dir}/${name}`).width, 1920);
  Deno.removeSync(`${desktop.dir}/${name}`);
}
const scrot = {
  name: "`scrot`",
  run: () => desktop.witness(["scrot", "peer.png"]),
  verify: () => verifyFile("peer.png"),
};

printHeading("Pictures");
await compare(
  { name: "CLI `screenshot`", run: () => desktop.ok(["screenshot", "our.png"]), verify: () => verifyFile("our.png") },
  scrot,
  { mark: 1 },
);
let images: Uint8Array[] = [];
await compare(
  {
    name: "MCP `screenshot`",
    run: async () => ({ images } = await mcp.call("screenshot")),
    verify: () => assertEquals(readPicture(images[0]).width, 1456),
  },
  scrot,
  { mark: 0.45 },
);
