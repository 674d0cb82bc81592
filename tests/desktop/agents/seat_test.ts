import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { isLocked } from "../../../backends/os/locks.ts";
import { type Desktop, startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { startAgent } from "./support.ts";

/** A batch that types, then waits for a text that only a click from outside ccdesk brings, then types again. */
function startHolder(desktop: Desktop) {
  const steps = [{ tool: "type", text: "a" }, { tool: "expect", text: "Thanks", timeout: 60 }, {
    tool: "type",
    text: "b",
  }];
  return desktop.start(["batch", "--steps", JSON.stringify(steps)]);
}

Deno.test("a batch holds the seat throughout, waiting for it has a deadline, and a dead holder frees it", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  const batch = startHolder(desktop);
  await becomes(() => form.state().keys, ["a"]);
  const waiter = desktop.start(["key", "c"]);
  const late = await desktop.fails(7, ["key", "x", "--timeout", "100ms"]);
  assertStringIncludes(late.message, "Another ccdesk call has been sending input");
  await desktop.witness(["xdotool", "mousemove", ...form.middleOf("Submit").map(String), "click", "1"]);
  assertEquals([(await batch.done).code, (await waiter.done).code], [0, 0]);
  await becomes(() => form.state().keys, ["a", "b", "c"]);

  const holder = desktop.start(["type", "d".repeat(600), "--delay-ms", 100, "--force"]);
  await eventually(() => form.state().keys.includes("d"));
  const next = desktop.start(["key", "e"]);
  holder.kill("SIGKILL");
  assertEquals((await next.done).code, 0);
  await becomes(() => form.state().keys.at(-1), "e");
});

Deno.test("the seat is free while an agent watches the result of its input", async () => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  const agent = await startAgent(desktop, "ann");
  await agent.ok("press_key", { key: "a" });
  const seat = await desktop.witness(["find", desktop.env.CCDESK_RUNTIME_DIR, "-name", "seat"]);
  const lastAction = () => Deno.readTextFileSync(seat.replace(/seat$/, "last-action"));
  const earlier = lastAction();
  // An app that is stopped keeps the agent watching for its answer.
  kill(form.process.pid, "SIGSTOP");
  let isWatching = true;
  const moving = agent.ok("move", { x: 150, y: 150 }).finally(() => isWatching = false);
  await eventually(() => lastAction() !== earlier && !isLocked(seat));
  await new Promise((resolve) => setTimeout(resolve, 200));
  assert(isWatching && !isLocked(seat));
  kill(form.process.pid, "SIGCONT");
  await moving;
});

Deno.test("a named agent takes its window back from another agent, but not from the person", async () => {
  await using desktop = await startDesktop();
  const forms = [await startForm(desktop, { title: "One" }), await startForm(desktop, { title: "Two", at: "130,100" })];
  const [ann, bob] = await Promise.all(["ann", "bob"].map((name) => startAgent(desktop, name)));
  await ann.ok("type_text", { window: "One", text: "a" });
  await bob.ok("type_text", { window: "Two", text: "b" });
  // This does not move the focus, so it is still bob who has it.
  await desktop.ok(["clipboard", "set", "x"]);
  await Promise.all([ann.ok("type_text", { text: "aa" }), bob.ok("type_text", { text: "bb" })]);
  await becomes(() => forms.map(({ state }) => state().name), ["aaa", "bbb"]);

  await ann.ok("type_text", { text: "a" });
  await desktop.witness(["xdotool", "windowactivate", "--sync", forms[1].state().id]);
  await ann.fails(3, "type_text", { text: "x" });
  await becomes(() => forms.map(({ state }) => state().name), ["aaaa", "bbb"]);
});
