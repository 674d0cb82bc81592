// Over MCP on a headless GNOME Shell with the extension, beside gnome-screenshot, the desktop's own tool.
import { assert } from "@std/assert";
import { startForm } from "../support/form.ts";
import { startGnome } from "../support/gnome.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes } from "../support/sandbox.ts";
import { apart, compare, printHeading } from "./measure.ts";

const RUNS = 7;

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
// Apart, or GTK would count some as double clicks.
const nextPoint = () => ({ x: 900 + 10 * clicks++, y: 900 });
const verify = () => becomes(() => form.state().clicks.length, clicks);
const click = () => mcp.ok("click", { ...nextPoint(), changes: false });
await compare({ name: "MCP `click`, without observation", before: apart, run: click, verify }, peer, {
  mark: 0.2,
  runs: RUNS,
});
const observed = {
  name: "MCP `click` that changes nothing",
  before: apart,
  run: () => mcp.ok("click", nextPoint()),
  verify,
};
await compare(observed, peer, { runs: RUNS });
const screenshot = {
  name: "MCP `screenshot`",
  run: async () => assert((await mcp.call("screenshot")).images.length === 1),
};
await compare(screenshot, peer, { mark: 1.5, runs: RUNS });
