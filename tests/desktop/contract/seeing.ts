import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { shellQuote } from "../../../backends/text.ts";
import { formApp, startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { activeWindow, closing, look, lookForTarget, openTargetPad, type Rig } from "./rig.ts";

export async function monitor({ desktop, monitor }: Rig) {
  const { monitors } = await desktop.json(["monitors"]);
  assertEquals(monitors, [{ name: monitors[0].name, x: 0, y: 0, ...monitor }]);
  const { width, height } = await look(desktop);
  assertEquals([width, height], [monitor.width, monitor.height]);
  await desktop.fails(2, ["click", monitor.width, 10]);
}

export async function pictureAndTree({ desktop }: Rig) {
  await using pad = await openTargetPad(desktop);
  const { red } = await lookForTarget(desktop);
  assertEquals([red.width, red.height], [12, 12]);
  await desktop.ok(["click", red.x, red.y]);
  await desktop.ok(["click", red.x + 11, red.y + 11]);
  await becomes(() => pad.state().hits, [[0, 0], [11, 11]]);

  const cropped = await lookForTarget(desktop, "--window", "Target pad");
  await desktop.ok(["click", cropped.red.x + 3, cropped.red.y + 7, "--shot", cropped.shot]);
  await becomes(() => pad.state().hits.at(-1), [3, 7]);

  const { elements } = await desktop.json(["tree", "Target pad"]);
  assertEquals(elements.find(({ name }: { name: string }) => name === "Target").box, red);
}

export async function windows({ desktop }: Rig) {
  await using first = await openTargetPad(desktop, 'First "é" $(pad)');
  await using second = await openTargetPad(desktop, "Second");
  assertEquals([first.window.pid, second.window.pid], [first.process.pid, second.process.pid]);
  await desktop.ok(["activate", "First"]);
  await becomes(() => [first.state().active, second.state().active], [true, false]);

  await desktop.ok(["window", "resize", "First", "--x", 60, "--y", 70, "--width", 410, "--height", 260]);
  // Where it cannot draw a shadow, GTK draws a border.
  await eventually(() => Math.abs(first.state().width - 410) <= 12);
  await desktop.ok(["click", 60 + 410 - 39, 70 + 260 - 39]);
  await becomes(() => first.state().hits.length, 1);

  await desktop.ok(["window", "fullscreen", "First"]);
  await becomes(() => first.state().fullscreen, true);
  await desktop.ok(["window", "restore", "First"]);
  await becomes(() => first.state().fullscreen, false);

  await desktop.ok(["window", "close", "Second"]);
  assertEquals((await second.process.status).code, 0);
  await desktop.ok(["window", "minimize", "First"]);
  await eventually(async () => !(await look(desktop)).red);
  await desktop.ok(["activate", "First"]);
  await lookForTarget(desktop);
}

export async function formByName({ desktop }: Rig) {
  const form = await startForm(desktop);
  await using _form = closing(desktop, form.process);
  await activeWindow(desktop, "Form");
  await desktop.ok(["set-value", "Name", "Zoë"]);
  await desktop.ok(["click-element", "I accept the terms"]);
  await desktop.ok(["click-text", "Submit", "--ocr", "--window", "Form"]);
  await desktop.ok(["expect", "Thanks, Zoë", "--window", "Form"]);
  await becomes(() => form.state().submitted, { name: "Zoë", email: "", password: "", terms: true });

  const waiting = desktop.start(["wait-change", "--window", "Form", "--settle-ms", "0", "--timeout", "20s"]);
  let hasEnded = false;
  waiting.done.then(() => hasEnded = true);
  for (let round = 0; !hasEnded; round++) await desktop.ok(["set-value", "Email", "W".repeat(5 + round % 2 * 20)]);
  assertEquals((await waiting.done).code, 0);

  await desktop.ok(["click-element", "button:Ask"]);
  await desktop.ok(["expect", "--window", "Question"]);
  await desktop.ok(["type", "yes", "--submit", "--window", "Question"]);
  await becomes(() => form.state().answer, "yes");
}

export async function twoCalls({ desktop }: Rig) {
  const mcp = await startMcp(desktop, ["--allow-launch", "--yield-ms", "0"]);
  const form = formApp(desktop, { title: "Signup" });
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => mcp.client.close());
  const tree = await mcp.ok("launch", { command: form.argv.map(shellQuote).join(" ") });
  cleanUp.defer(async () => {
    kill(form.state().pid);
    await desktop.ok(["expect", "--window", "Signup", "--gone"]);
  });
  assertStringIncludes(tree, '"I accept the terms"');
  const changes = await mcp.ok("batch", {
    steps: [
      { tool: "set_value", ref: "Name", text: "Zoë" },
      { tool: "set_value", ref: "Email", text: "zoe@example.org" },
      { tool: "click_element", ref: "I accept the terms" },
      { tool: "click_element", ref: "button:Submit" },
    ],
  });
  assert(changes.includes("Thanks, Zoë"), changes);
  await becomes(() => form.state().submitted, { name: "Zoë", email: "zoe@example.org", password: "", terms: true });
}
