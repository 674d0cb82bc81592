// GTK's older widgets, of which its tree tells too little.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../support/sandbox.ts";

const APP = [PYTHON, "-B", `${FIXTURES}/widgets/older.py`];

Deno.test("a row of GTK 4's tree view is scrolled to and pressed, by its words", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([...APP, "4"]);
  const run = (...args: string[]) => screen.ok([PATIENCE, ...args, "--window", "Older"]);
  await run("expect", "Banana");
  assertStringIncludes(await run("tree"), "publishes nothing");
  for (const name of ["Quince", "Banana"]) await run("click-element", name, "--count", "2");
  await becomes(app.output, "Quince\nBanana\n");
});

Deno.test("a choice in a submenu of GTK 3's combo box is made, and one of two is not guessed", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([...APP, "3"]);
  for (const name of ["Kyoto", "Nice"]) {
    assertEquals((await screen.json([PATIENCE, "set-value", "City", name, "--window", "Older"])).element.value, name);
  }
  await screen.fails(5, ["set-value", "City", "Paris"]);
  await becomes(app.output, "Kyoto\nNice\n");
});
