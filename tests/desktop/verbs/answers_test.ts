import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { openTextPad } from "../../fixtures/pads.ts";
import { startScreen } from "../../support/desktop.ts";
import { startMcp } from "../../support/mcp.ts";
import { FIXTURES, PYTHON } from "../../support/sandbox.ts";

Deno.test("an agent's answers are worth their bytes", async (test) => {
  await using screen = await startScreen();
  const mcp = await startMcp(screen);
  const pad = await openTextPad(screen);

  await test.step("a long field's change is the part that changed, also past what a tree holds", async () => {
    await screen.ok(["set-value", "text field:", "word ".repeat(400)]);
    assertMatch(await mcp.ok("type_text", { text: "END" }), /= "…[a-z ]{30}END"/);
  });

  await test.step("a hint names arguments, and help shows a step", async () => {
    const text = await mcp.fails(6, "click_element", { ref: "Nothing", timeout: 0 });
    assertMatch(text, /with `timeout`/);
    assertNotMatch(text, /--/);
    assertMatch(await screen.ok(["help", "drag"]), /\{"tool": "drag", "from_x": X1, /);
  });

  await test.step("a ref that was never shown is not mentioned", async () => {
    screen.spawn([PYTHON, "-B", `${FIXTURES}/widgets/gtk.py`, "3"]);
    await screen.ok(["expect", "--window", "Witness", "--timeout", 60]);
    const changes = await mcp.ok("click_element", { ref: "tab:Advanced", window: "Witness" });
    assertMatch(changes, /^- label "General settings"/m);
    assertEquals(changes.match(/^- e\d+/m), null);
  });

  await test.step("a picture of a window that has closed no longer makes shot necessary", async () => {
    assert((await mcp.call("screenshot", { window: pad.id })).images.length > 0);
    await mcp.fails(1, "move", { x: 5, y: 5 });
    await pad.stop();
    await screen.ok(["expect", "--window", pad.id, "--gone"]);
    assertNotMatch((await mcp.call("move", { x: 5, y: 5 })).text, /must say which pixels/);
  });
});
