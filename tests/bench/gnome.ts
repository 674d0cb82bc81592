// Over MCP on a headless GNOME Shell with the extension, beside gnome-screenshot, the desktop's own tool.
import { assert } from "@std/assert";
import { startForm } from "../support/form.ts";
import { startGnome } from "../support/gnome.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes } from "../support/sandbox.ts";
import { compare, printHeading } from "./measure.ts";

await using gnome = await startGnome({ monitors: ["1920x1080"] });
const form = await startForm(gnome);
await gnome.ok(["window", "maximize", "Form"]);
const mcp = await startMcp(gnome, ["--yield-ms", "0"]);
const peer = {
  name: "`gnome-screenshot -f out.png`",
  run: () => gnome.witness(["gnome-screenshot", "-f", "out.png"]),
  // Fails where there is no file, so each run has to write its own.
  verify: () => Deno.removeSync(`${gnome.dir}/out.png`),
};

printHeading("GNOME at 1920x1080");
let clicks = 0;
const click = {
  name: "MCP `click` without observation",
  // Apart, or GTK would count some as double clicks.
  run: () => mcp.ok("click", { x: 900 + 10 * clicks++, y: 900, changes: false }),
  verify: () => becomes(() => form.state().clicks.length, clicks),
};
await compare(click, peer, { mark: 0.2, runs: 11 });
const screenshot = {
  name: "MCP `screenshot`",
  run: async () => assert((await mcp.call("screenshot")).images.length === 1),
};
await compare(screenshot, peer, { mark: 1.5, runs: 11 });
