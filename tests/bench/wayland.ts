// Over MCP on a headless sway, beside grim, the desktop's own screenshot tool.
import { assert } from "@std/assert";
import { openDisplay } from "../../backends/display/open.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes } from "../support/sandbox.ts";
import { startSway } from "../support/sway.ts";
import { compare, printHeading } from "./measure.ts";

await using sway = await startSway({ config: "output HEADLESS-1 resolution 1920x1080" });
const form = await startForm(sway);
const mcp = await startMcp(sway, ["--yield-ms", "0"]);
const grim = { name: "`grim out.png`", run: () => sway.witness(["grim", `${sway.dir}/out.png`]) };

printHeading("sway at 1920x1080");
let clicks = 0;
// Apart, or GTK would count some as double clicks.
const nextPoint = () => ({ x: 900 + 10 * clicks++, y: 900 });
const verify = () => becomes(() => form.state().clicks.length, clicks);
// Over MCP every action is observed, so the click by itself is timed on a connection like the server's.
const address = { backend: "wlroots", screen: null, env: sway.env, stateDir: sway.dir } as const;
await using display = await openDisplay(address, NEVER_ABORTED);
const pointer = await display.capabilities.pointer!();
const pacing = { signal: NEVER_ABORTED, checkpoint: () => Promise.resolve() };
const click = () => pointer.click(nextPoint(), { button: "left", count: 1 }, pacing);
await compare({ name: "A click, without guards or observation", run: click, verify }, grim, { mark: 0.2 });
await compare({ name: "MCP `click` that changes nothing", run: () => mcp.ok("click", nextPoint()), verify }, grim);
const screenshot = {
  name: "MCP `screenshot`",
  run: async () => assert((await mcp.call("screenshot")).images.length === 1),
};
await compare(screenshot, grim, { mark: 1.5 });
