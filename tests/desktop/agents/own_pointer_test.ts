import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { CAPS_LOCK, inputState, keymapOf, setLayout, setLocks } from "../../fixtures/keyboard.ts";
import { openEventPad, openTextPad } from "../../fixtures/pads.ts";
import { type Desktop, startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { startAgent } from "./support.ts";

/** Their focus, the window that the manager takes for it, and their pointer. */
function personsPlace(desktop: Desktop) {
  return desktop.witness([
    "xdotool",
    "getwindowfocus",
    "getwindowname",
    "getactivewindow",
    "getwindowname",
    "getmouselocation",
  ]);
}

async function masters(desktop: Desktop) {
  return (await desktop.witness(["xinput", "list", "--name-only"])).match(/(?<=^ccdesk )\S+(?= pointer$)/gm)?.sort() ??
    [];
}

for (const wm of ["openbox", "bspwm"] as const) {
  Deno.test(`under ${wm} an agent works with its own pointer and focus, and the person's stay put`, async () => {
    await using desktop = await startDesktop({ wm });
    const form = await startForm(desktop);
    const persons = await startForm(desktop, { title: "Person", at: "700,80" });
    await desktop.witness(["xdotool", "mousemove", ...persons.middleOf("Password").map(String), "click", "1"]);
    await becomes(() => persons.state().focus, "Password");
    const place = await personsPlace(desktop);
    const agent = await startAgent(desktop, "ann", "--own-pointer");
    await agent.fails(3, "type_text", { text: "nowhere" });

    // The person is in a password field, and the agent is not.
    const [x, y] = form.middleOf("Email");
    await agent.ok("click", { x, y });
    await agent.ok("type_text", { text: "Ann@é", expect_title: "Form" });
    await agent.fails(4, "type_text", { text: "x", expect_title: "Person" });
    await desktop.witness(["xdotool", "type", "mine"]);
    await becomes(() => [form.state().email, form.state().clicks, persons.state().password], [
      "Ann@é",
      [{ button: 1, x, y }],
      "mine",
    ]);
    await becomes(() => personsPlace(desktop), place);

    // The person looks in and leaves, and the agent's guards still see its field.
    await agent.ok("press_key", { key: "Tab" });
    for (const { state } of [form, persons]) await desktop.witness(["xdotool", "windowfocus", "--sync", state().id]);
    await becomes(() => [form.state().active, persons.state().active], [true, true]);
    await agent.fails(10, "type_text", { text: "secret" });

    await agent.ok("click_element", { ref: "button:Ask" });
    await agent.ok("type_text", { text: "yes\n" });
    await becomes(() => [form.state().answer, form.state().password], ["yes", ""]);
    await agent.client.close();
    assertEquals([await masters(desktop), form.process.hasEnded()], [[], false]);
  });
}

Deno.test("two agents type at once; a name is theirs while they live, and their devices go when they die", async () => {
  await using desktop = await startDesktop();
  const forms = [await startForm(desktop, { title: "One" }), await startForm(desktop, { title: "Two", at: "130,100" })];
  const [ann, bob] = await Promise.all(["ann", "bob"].map((name) => startAgent(desktop, name, "--own-pointer")));
  const slow = "Slow and Steady ".repeat(20);
  const typing = ann.call("type_text", { window: "One", text: slow, delay_ms: 100 });
  await eventually(() => forms[0].state().name !== "");
  await bob.ok("type_text", { window: "Two", text: "Quick FOX" });
  await becomes(() => forms[1].state().name, "Quick FOX");
  const soFar = forms[0].state().name;
  assert(soFar.length < slow.length && slow.startsWith(soFar), soFar);

  const refused = await desktop.run(["mcp", "--agent", "ann", "--own-pointer"]);
  assertEquals([refused.code, await masters(desktop)], [1, ["ann", "bob"]]);
  assertStringIncludes(refused.stderr, "ann already has");

  kill(ann.pid);
  await typing.catch(() => {});
  const again = await startAgent(desktop, "ann", "--own-pointer");
  assertEquals(await masters(desktop), ["ann", "bob"]);
  // Each takes its window back from under the other's.
  await again.ok("activate_window", { window: "One" });
  const [x, y] = forms[1].middleOf("Submit");
  await bob.ok("click", { x, y });
  await becomes(() => forms.map(({ state }) => state().pressed), [[], ["Submit"]]);

  kill(bob.pid);
  await eventually(async () => (await desktop.run(["doctor"])).stdout.includes("removed the devices left by bob"));
  assertEquals(await masters(desktop), ["ann"]);
  kill(again.pid, "SIGTERM");
  await becomes(() => masters(desktop), []);
});

Deno.test("an own keyboard types exactly in Qt, which goes by the person's layout and locks", async () => {
  await using desktop = await startDesktop();
  const pad = await openTextPad(desktop, "qt");
  const agent = await startAgent(desktop, "ann", "--own-pointer");
  await setLayout(desktop, "de,ru");
  await setLocks(desktop, 1, CAPS_LOCK);
  const state = () => Promise.all([inputState(desktop), keymapOf(desktop, "3")]);
  const before = await state();
  const text = "Hello zy Wörld@€ Привет 漢\n";
  await agent.ok("type_text", { window: pad.id, text });
  await pad.gains(text);
  assertEquals(await state(), before);

  // Its menu would drop the keys without a sign.
  await agent.ok("click", { x: pad.x + 50, y: pad.y + 50, button: "right" });
  const shown = ["xdotool", "search", "--onlyvisible", "--pid", `${pad.pid}`];
  await eventually(async () => (await desktop.witness(shown)).includes("\n"));
  assertStringIncludes(await agent.fails(3, "type_text", { text: "lost" }), "menu");
});

Deno.test("an own pointer drags and drops", async () => {
  await using desktop = await startDesktop();
  const pad = await openEventPad(desktop);
  const agent = await startAgent(desktop, "ann", "--own-pointer");
  const place = await personsPlace(desktop);
  const { source, target } = pad;
  await agent.ok("drag", { from_x: source.x, from_y: source.y, to_x: target.x, to_y: target.y });
  await pad.gets(({ type }) => type === "drop" && type, ["drop"]);
  assertEquals(await personsPlace(desktop), place);
});

Deno.test("doctor says that a click may move the focus under i3", async () => {
  await using desktop = await startDesktop({ wm: "i3" });
  assertStringIncludes((await desktop.run(["doctor"])).stdout, "under i3 a click may still move the person's focus");
});
