import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

Deno.test("no header or scroll bar of a Qt table takes the click on a cell that lies beneath it", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/scrolled_table.py`]);
  await screen.ok([PATIENCE, "expect", "--element", "r0 c0"]);
  // Down and up again, so that each next one is at an edge.
  const rows = [8, 9, 10, 11, 12, 13, 14, 7, 6, 5, 4, 3, 2, 1];
  const names = rows.map((row) => `r${row} c1`);
  for (const name of names) await screen.ok([PATIENCE, "click-element", name]);
  await becomes(() => app.output().split("\n").slice(0, -1), names);
});
