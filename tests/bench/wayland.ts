// Over MCP on a headless sway, beside grim, the desktop's own screenshot tool.
import { assert } from "@std/assert";
import { centre } from "../../backends/geometry.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes } from "../support/sandbox.ts";
import { startSway } from "../support/sway.ts";
import { apart, compare, printHeading } from "./measure.ts";

await using sway = await startSway({ config: "output HEADLESS-1 resolution 1920x1080" });
const form = await startForm(sway);
const mcp = await startMcp(sway, ["--yield-ms", "0"]);
const grim = { name: "`grim out.png`", run: () => sway.witness(["grim", `${sway.dir}/out.png`]) };

printHeading("sway at 1920x1080");
let clicks = 0;
// Apart, or GTK would count some as double clicks.
const nextPoint = () => ({ x: 900 + 10 * clicks++, y: 900 });
const verify = () => becomes(() => form.state().clicks.length, clicks);
const click = () => mcp.ok("click", { ...nextPoint(), changes: false });
await compare({ name: "MCP `click`, without observation", before: apart, run: click, verify }, grim, { mark: 0.2 });
await compare({ name: "The same, straight after another", run: click, verify }, grim);
await compare({
  name: "MCP `click` that changes nothing",
  before: apart,
  run: () => mcp.ok("click", nextPoint()),
  verify,
}, grim);
const screenshot = {
  name: "MCP `screenshot`",
  run: async () => assert((await mcp.call("screenshot")).images.length === 1),
};
await compare(screenshot, grim, { mark: 1.5 });

// Here the tree tells the guard what is pressed, and it needs no picture.
const { x, y } = centre((await sway.json(["expect", "--element", "check box:"])).box);
let isTicked = false;
const onControl = {
  name: "MCP `click` on a labelled control, without observation",
  before: apart,
  run: () => mcp.ok("click", { x, y, shot: "screen", changes: false }),
  verify: () => becomes(() => form.state().terms, isTicked = !isTicked),
};
await compare(onControl, grim, { mark: 0.2 });
