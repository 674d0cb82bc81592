import { assertMatch } from "@std/assert";
import { PATIENCE } from "../../desktop/tasks/task.ts";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";

Deno.test("the newer parts of libadwaita", async (t) => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, "-W", "ignore", `${FIXTURES}/adwaita_dialogs.py`]);
  const json = (...args: string[]) => screen.json([PATIENCE, ...args, "--window", "Dialogs"]);
  await json("expect", "--element", "Ask");

  await t.step("a switch row is one element", async () => {
    await json("set-value", "Wrap lines", "true");
    await becomes(app.output, "wrap True\n");
  });

  await t.step("rows that no tree has are read by OCR", async () => {
    assertMatch(await screen.ok(["read", "Dialogs", "--plain"]), /Spaces[^]*Quito/);
  });

  await t.step("a dialog inside the window keeps input from what is behind it", async () => {
    await json("click-element", "Ask");
    await json("expect", "--element", "Later");
    assertMatch((await screen.fails(3, ["--timeout=0", "click-element", "Erase"])).message, /Go on\?/);
    await screen.fails(6, ["--timeout=0", "click-text", "Erase"]);
    await json("click-element", "Keep");
    await becomes(app.output, "wrap True\nanswered Keep\n");
  });

  const last = () => app.output().trim().split("\n").at(-1);

  await t.step("a button in the middle of a stack's page is hit", async () => {
    await json("click-element", "Start");
    await becomes(last, "started");
  });

  await t.step("a combo row that can be searched is chosen from", async () => {
    for (const choice of ["Licence D", "Licence M"]) {
      await json("set-value", "combo box:Licence", choice);
      await becomes(last, choice);
    }
  });
});
