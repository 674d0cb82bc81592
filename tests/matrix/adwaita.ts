// What apps made with libadwaita have, for the oldest version and for the newest.
import { assertEquals, assertNotEquals } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../support/sandbox.ts";

export async function adwaita(t: Deno.TestContext) {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, `${FIXTURES}/adwaita.py`]);
  const json = (...args: string[]) => screen.json([PATIENCE, ...args, "--window", "Rows"]);
  const last = () => app.output().trim().split("\n").at(-1);
  await json("expect", "--element", "Order");

  await t.step("a button that is narrower than its window's border is pressed", async () => {
    for (const bit of [2, 0, 3]) {
      await json("click-element", `Bit ${bit}`);
      await becomes(last, `bit ${bit}`);
    }
  });

  await t.step("an entry row takes the focus, and applies its value", async () => {
    assertEquals((await json("set-value", "Town", "Oslo", "--submit")).notes, undefined);
    await becomes(last, "applied Oslo");
    await json("focus", "Street");
    assertEquals((await json("type", "--verify", "High Road")).holds, "High Road");
    await becomes(last, "Street High Road");
  });

  await t.step("what is typed replaces a phrase that was selected in one", async () => {
    await json("select", "High", "--element", "Street");
    await json("type", "Low");
    await becomes(last, "Street Low Road");
  });

  await t.step("no Space reaches a button that one hands the focus to", async () => {
    await json("focus", "Code");
    assertNotEquals((await screen.run(["type", "1234 5678"])).code, 0);
    await json("set-value", "Street", "Done");
    await becomes(last, "Street Done");
    assertEquals(app.output().includes("ordered"), false);
  });

  await t.step("a combo row holds its choice, beside its title or under it", async () => {
    for (const title of ["Size", "Speed"]) {
      const { element, outcome } = await json("set-value", title, "High");
      assertEquals([element.value, outcome], ["High", "confirmed"]);
      await becomes(last, `${title} 2`);
    }
  });

  await t.step("a grid says when it has more cells than it shows, and only then", async () => {
    assertEquals((await json("table", "Grid of 300")).truncated, true);
    const { rows, truncated } = await json("table", "Grid of 3");
    assertEquals([rows, truncated], [[["Item 0", "Item 1", "Item 2"]], false]);
  });

  await t.step("a cell that is out of view is found by its name", async () => {
    for (const name of ["Item 250", "Item 40"]) {
      await json("click-element", name);
      await becomes(last, name);
    }
  });
}
