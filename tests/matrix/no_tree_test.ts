import { assertEquals, assertStringIncludes } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../support/sandbox.ts";

Deno.test("set-value finds a field of an app with no tree by its label, and never takes a button for one", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/widgets/tk.py`]);
  const signals = () => app.output().split("\n").slice(0, -1).map((line) => JSON.parse(line));
  const values = () => Object.fromEntries(signals().map(({ widget, value }) => [widget, value]));
  await screen.ok([PATIENCE, "expect", "Wipe", "--ocr"]);

  const texts = { "Name": "Zoe Kim", "Last name": "Rome", "City": "Paris", "Street": "Main Road" };
  for (const [label, text] of Object.entries(texts)) {
    assertEquals((await screen.json(["set-value", label, text])).verified, true, label);
  }
  assertEquals((await screen.json(["set-value", "Password", "hunter2"])).outcome, "sent");
  // On a busy machine, every reading may have the caret against its last letter.
  assertStringIncludes((await screen.fails(17, ["set-value", "Code", "Tradesman"])).value, "Trad");
  assertStringIncludes((await screen.fails(9, ["set-value", "Account", "x"])).message, "one-line field");
  await becomes(values, { ...texts, Password: "hunter2", Code: "Trade" });
});
