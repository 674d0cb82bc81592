import { assertEquals, assertMatch } from "@std/assert";
import { startDesktop, startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { startWitness } from "../../support/widgets.ts";
import { PATIENCE } from "../tasks/task.ts";

Deno.test("a window that grows a little under the press has not moved its button", async () => {
  await using desktop = await startDesktop();
  const app = desktop.spawn([PYTHON, `${FIXTURES}/growing.py`]);
  await desktop.ok([PATIENCE, "expect", "--element", "Go", "--window", "Growing"]);
  for (let count = 1; count <= 3; count++) {
    assertEquals((await desktop.json([PATIENCE, "click-element", "Go", "--window", "Growing"])).notes, undefined);
    await becomes(app.output, "Go\n".repeat(count));
  }
});

Deno.test("a menu item that is made anew under the press is owned up to", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, `${FIXTURES}/remade_menu.py`]);
  await screen.ok([PATIENCE, "expect", "--element", "File", "--window", "Remade"]);
  assertMatch((await screen.json([PATIENCE, "menu", "Remade", "File", "Discard"])).notes.join(), /still open/);
  assertEquals(app.output(), "");
});

Deno.test("a word is refused while a popover inside the window has the keyboard", async () => {
  await using screen = await startScreen();
  await startWitness(screen, "gtk3");
  await screen.ok([PATIENCE, "click-element", "Details", "--window", "Witness"]);
  await screen.ok([PATIENCE, "expect", "--element", "Dismiss", "--is", "focused"]);
  assertMatch((await screen.fails(3, ["type", "Oslo"])).message, /menu is open/);
});
