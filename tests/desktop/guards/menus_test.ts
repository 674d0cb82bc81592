import { assertEquals } from "@std/assert";
import { centre } from "../../../backends/geometry.ts";
import { startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually, PYTHON } from "../../support/sandbox.ts";

Deno.test("the guards see into an open menu", async (t) => {
  await using desktop = await startDesktop();
  const form = await startForm(desktop, { menu: ["Profile", "Delete account"] });
  const mcp = await startMcp(desktop, ["--yield-ms", "0"]);
  const openMenuOf = async (ref: string, item: string) => {
    await mcp.ok("click_element", { ref, button: "right" });
    const { elements } = await desktop.json(["tree", "--element", `menu item:${item}`]);
    return centre(elements[0].box);
  };

  await t.step("Paste reaches a password field by no way of choosing it", async () => {
    await desktop.ok(["clipboard", "set", "pasted"]);
    const point = await openMenuOf("Password", "Paste");
    await mcp.fails(10, "click", point);
    await mcp.fails(10, "click_text", { text: "Paste" });
    await mcp.fails(10, "click_element", { ref: "Paste" });
    await mcp.fails(10, "press_key", { key: "p" });
    await mcp.fails(10, "press_key", { key: "Down Enter" });
    assertEquals(form.state().password, "");
    await desktop.ok(["key", "Enter"]);
    await becomes(() => form.state().password, "pasted");
  });

  await t.step("a sensitive item is chosen neither by Enter nor by a drag, and its neighbour is", async () => {
    const { x, y } = await openMenuOf("Name", "Delete account");
    await mcp.fails(10, "press_key", { key: "Down Down Enter" });
    await mcp.fails(10, "press_key", { key: "space" });
    await mcp.fails(10, "drag", { from_x: x, from_y: y - 25, to_x: x, to_y: y });
    await mcp.ok("press_key", { key: "Up Enter" });
    await becomes(() => form.state().pressed, ["Profile"]);
  });

  await t.step("what a password manager has copied is a script's to read, and not an agent's", async () => {
    const owner = `
from PyQt5.QtCore import QMimeData
from PyQt5.QtGui import QGuiApplication
app, data = QGuiApplication([]), QMimeData()
data.setText("swordfish")
data.setData("x-kde-passwordManagerHint", b"secret")
app.clipboard().setMimeData(data)
app.exec()`;
    assertEquals(await mcp.ok("clipboard", { action: "get" }), "pasted");
    desktop.spawn([PYTHON, "-c", owner]);
    await eventually(async () => await desktop.ok(["clipboard", "get"]) === "swordfish");
    await mcp.fails(10, "clipboard", { action: "get" });
  });
});
