import { assertEquals } from "@std/assert";
import { startDesktop } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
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
