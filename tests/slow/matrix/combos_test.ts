// Combo boxes that take long: each refusal is waited for, and each page of a drawn list is read by OCR.
import { assertEquals, assertMatch } from "@std/assert";
import { PATIENCE } from "../../desktop/tasks/task.ts";
import { startScreen } from "../../support/desktop.ts";
import { becomes, eventually, FIXTURES, PYTHON } from "../../support/sandbox.ts";

Deno.test("a value that a combo box refuses leaves no list open", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/widgets/refusing.py`]);
  await screen.ok([PATIENCE, "expect", "--window", "Refusing", "--element", "Course"]);
  for (const [name, text, kept] of [["Course", "Sweets", "Soup"], ["Wine", "Merlot noir", "Mer"]]) {
    const seen = app.output().length;
    await screen.fails(17, ["set-value", name, text]);
    await eventually(() => (assertMatch(app.output().slice(seen), /^(open\nclosed\n)+$/), true));
    assertEquals(await screen.ok(["read", "--element", `combo box:${name}`, "--plain"]), `${kept}\n`);
  }
});

Deno.test("the submenus of GTK 4's combo box are gone through by OCR, and none is a choice", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/widgets/older.py`, "4"]);
  await screen.ok([PATIENCE, "set-value", "City", "Kyoto", "--window", "Older"]);
  await screen.fails(5, [PATIENCE, "set-value", "City", "Paris"]);
  await screen.fails(17, [PATIENCE, "set-value", "City", "Texas"]);
  await becomes(app.output, "Kyoto\n");
});
