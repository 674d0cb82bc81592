import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { sumInCalc } from "../tasks/calc.ts";
import { PATIENCE, runFromShell } from "../tasks/task.ts";

Deno.test("Calc", async (t) => {
  await using screen = await startScreen();
  const json = (...args: string[]) => screen.json([PATIENCE, ...args]);
  /** Calc's own word for where its cursor is. */
  const nameBox = async () => {
    const { elements } = await json("tree", "--element", "tool bar:Formula Tool Bar");
    return elements.find(({ role }) => role === "text field").value;
  };

  await t.step("takes numbers, text and a formula, and saves them", () => runFromShell(screen, sumInCalc(screen)));

  await t.step("its sheet of 2^34 cells is listed as the filled ones in view, with a note", async () => {
    const { elements, omitted, truncated } = await json("tree");
    const cells = elements.filter(({ role, value }) => role === "cell" && value !== "");
    assertEquals(cells.map(({ name, value }) => `${name}=${value}`), [
      "A1=Apples",
      "B1=12.5",
      "A2=App",
      "B2=-3",
      "B3=19",
    ]);
    assertMatch(omitted.join(), /1048576 rows.*ccdesk table/);
    assert(truncated);
    assertEquals(elements.filter(({ role, name }) => role === "menu" && name === "File").length, 1);
  });

  await t.step("a click lands on its cell, though Calc places it a menu bar too high", async () => {
    for (const cell of ["C5", "AB300"]) {
      await json("click-element", cell);
      assertEquals(await nameBox(), cell);
    }
  });

  await t.step("table reads any block, and its refs can be written to", async () => {
    const far = await json("table", "--range", "ALZ1000000:AMA1000001");
    await json("set-value", far.refs[1][1], "42");
    assertEquals((await json("table", "--range", "ALZ1000000:AMA1000001")).rows, [["", ""], ["", "42"]]);
    await json("set-value", "A3", "'=1+1, twice");
    assertEquals(await screen.ok([PATIENCE, "table", "--csv"]), `Apples,12.5\nApp,-3\n"'=1+1, twice",19\n`);
    assertStringIncludes((await screen.fails(1, ["table", "--range", "A1:Z1000"])).message, "10,000");
  });

  await t.step("text that Calc turns into something else is exit 17", async () => {
    assertEquals((await screen.fails(17, [PATIENCE, "set-value", "A4", "007"])).value, "7");
  });
});
