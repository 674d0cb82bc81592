import { assertEquals, assertStringIncludes } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

Deno.test("a Qt window with parts of its own making", async (t) => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/focus_proxy.py`]);
  await screen.ok([PATIENCE, "expect", "--element", "text field:", "--is", "focused", "--window", "Proxy"]);

  await t.step("words go to the editor, though a button that passes the focus on to it is called focused", async () => {
    assertEquals((await screen.json(["type", "--verify", "one two"])).holds, "one two");
    await becomes(() => app.output().trimEnd().split("\n").at(-1), "one two");
  });

  await t.step("a display that is only a named frame is read", async () => {
    assertStringIncludes(await screen.ok(["read", "Proxy", "--plain"]), "56");
  });
});
