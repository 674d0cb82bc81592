import { assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

const EDITOR = [PYTHON, `${FIXTURES}/modal_editor.py`];

Deno.test("a phrase that begins in the selection is selected by its pixels, and no text is dragged away", async () => {
  await using screen = await startScreen();
  const app = screen.spawn(["env", "NO_AT_BRIDGE=1", "GDK_DPI_SCALE=1.6", ...EDITOR]);
  await screen.ok([PATIENCE, "expect", "profit", "--window", "Editor"]);
  await screen.ok(["activate", "Editor"]);
  await screen.ok(["key", "ctrl+a"]);
  await screen.ok(["select", "net profit"]);
  await screen.ok(["select", "Second"]);
  await screen.ok(["key", "End", "shift+Home"]);
  await screen.ok(["select", "net profit"]);
  await screen.ok(["key", "Delete"]);
  await becomes(app.output, "Second  paragraph here\n");
});

Deno.test("an editor on Wayland", async (t) => {
  await using screen = await startScreen("--server", "wayland");
  const app = screen.spawn(EDITOR);
  const json = (...args: string[]) => screen.json([PATIENCE, ...args, "--window", "Editor"]);
  await json("expect", "--element", "Keep");

  await t.step("a check box that is made anew by its press is pressed once, and not called set", async () => {
    const { verified, outcome } = await json("set-value", "Milk", "true");
    assertEquals([verified, outcome], [false, "sent"]);
    await becomes(app.output, "task True\n");
  });

  await t.step("a dialog that only its app calls modal keeps a click from the window", async () => {
    await json("click-element", "Ask");
    await screen.ok([PATIENCE, "expect", "--element", "Fine", "--window", "Question"]);
    const refusal = await screen.fails(3, ["--timeout=0", "click-element", "Keep", "--window", "Editor"]);
    assertMatch(refusal.message, /dialog .*Question/);
    await screen.ok(["click-element", "Fine", "--window", "Question"]);
    await json("click-element", "Keep");
    await becomes(app.output, "task True\nkept\n");
  });

  await t.step("the steps of a batch without changes tell of none", async () => {
    const steps = JSON.stringify([{ tool: "click_element", ref: "Ask", window: "Editor" }]);
    const answer = await screen.ok(["--agent=tester", "batch", "--no-changes", "--steps", steps]);
    assertMatch(answer.trim(), /^1\. Pressed [^\n]*$/);
  });
});

for (const version of ["3", "4"]) {
  Deno.test(`a phrase after a widget and hidden words in a GTK ${version} text is selected where it is`, async () => {
    await using screen = await startScreen();
    const app = screen.spawn([PYTHON, `${FIXTURES}/anchored_text.py`, version]);
    await screen.ok([PATIENCE, "expect", "--element", "text field:", "--window", "Anchors"]);
    await screen.ok([PATIENCE, "select", "owl", "--window", "Anchors"]);
    await becomes(() => app.output().trimEnd().split("\n").at(-1), "owl");
  });
}
