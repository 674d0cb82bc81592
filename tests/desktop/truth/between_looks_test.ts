import { assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

Deno.test("a Qt window that changes between two looks", async (t) => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/between_looks.py`]);
  const json = (...args: string[]) => screen.json([PATIENCE, ...args]);
  const heard = () => app.output().split("\n").slice(0, -1);
  await json("expect", "--element", "Keep", "--window", "Between");

  await t.step("what is shown over a tab after the window was read does not get its click", async () => {
    assertMatch((await screen.fails(3, ["--timeout=0", "click-text", "Extra"])).message, /covers it/);
    await json("menu", "Between", "File", "Save");
    await becomes(heard, ["saved"]);
  });

  await t.step("a name that a button had only for an instant of its press is told", async () => {
    assertMatch((await json("click-element", "Keep")).notes.join(), /renamed .*as it was pressed/);
    await becomes(() => heard().at(-1), "kept");
  });

  await t.step("icons with gaps between them are listed, and reached in a view that glides", async () => {
    const { elements } = await json("tree", "Between");
    const names = elements.map(({ name }) => name).filter((name) => /^f\d/.test(name));
    assertEquals(names.slice(0, 6), ["f000", "f001", "f002", "f003", "f004", "f005"]);
    for (const name of ["f060", "f020"]) {
      await json("click-element", name);
      await becomes(() => heard().at(-1), name);
    }
  });
});

Deno.test("a menu item that changes places as its menu closes is said to have moved", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, `${FIXTURES}/shuffled_menu.py`]);
  await screen.ok([PATIENCE, "expect", "--element", "File", "--window", "Shuffled"]);
  const choose = async () => (await screen.json([PATIENCE, "menu", "Shuffled", "File", "Export"])).since;
  assertEquals([await choose(), await choose()], ["moved", undefined]);
  await becomes(app.output, "Export\nExport\n");
});

Deno.test("a GTK 3 popover that came and went between two looks is told of", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, `${FIXTURES}/flashing_popover.py`]);
  const notesOn = async (name: string) => (await screen.json([PATIENCE, "click-element", name])).notes?.join() ?? "";
  await screen.ok([PATIENCE, "expect", "--element", "Keep", "--window", "Flashing"]);
  assertMatch(await notesOn("Keep"), /Something opened during the click/);
  assertEquals(await notesOn("Save"), "");
  await becomes(app.output, "Save\n");
});
