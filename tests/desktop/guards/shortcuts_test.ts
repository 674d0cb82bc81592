import { assertEquals, assertStringIncludes } from "@std/assert";
import { startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually, PYTHON } from "../../support/sandbox.ts";

const DIALOGS = {
  "GTK": `
import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
dialog = Gtk.Dialog(title="Bill")
menu = Gtk.Menu()
for label in ["_Buy", "_Mark"]:
    menu.append(item := Gtk.MenuItem(label=label, use_underline=True))
    item.connect("activate", lambda item: print(item.get_label()[1:], end=" ", flush=True))
dialog.get_content_area().add(Gtk.MenuBar(child=Gtk.MenuItem(label="_File", use_underline=True, submenu=menu)))
for name, field in {"Card": Gtk.Entry(activates_default=True), "Notes": Gtk.TextView(height_request=40)}.items():
    field.get_accessible().set_name(name)
    dialog.get_content_area().add(field)
dialog.add_buttons("_Cancel", 1, "_Pay now", 2)
dialog.set_default_response(2)
dialog.connect("response", lambda _, number: print("paid" if number == 2 else "cancelled", end=" ", flush=True))
dialog.show_all()
Gtk.main()`,
  "Qt": `
from PyQt5 import QtWidgets as Qt
app, dialog = Qt.QApplication([]), Qt.QDialog(windowTitle="Bill")
column = Qt.QVBoxLayout(dialog)
column.setMenuBar(bar := Qt.QMenuBar())
menu = bar.addMenu("&File")
for label in ["Buy", "Mark"]:
    menu.addAction("&" + label, lambda label=label: print(label, end=" ", flush=True))
column.addWidget(Qt.QLineEdit(accessibleName="Card"))
column.addWidget(Qt.QPlainTextEdit(accessibleName="Notes"))
column.addWidget(Qt.QPushButton("&Cancel", clicked=lambda: print("cancelled", end=" ", flush=True)))
column.addWidget(Qt.QPushButton("&Pay now", default=True, clicked=lambda: print("paid", end=" ", flush=True)))
dialog.show()
app.exec()`,
};

Deno.test("a sensitive button that does not have the focus", async (t) => {
  await using desktop = await startDesktop();
  const mcp = await startMcp(desktop, ["--yield-ms", "0"]);
  const focus = (name: string) => desktop.ok(["focus", name, "--window", "Bill", "--timeout", "60"]);

  await t.step("is not pressed by its mnemonic, and its neighbour is", async () => {
    const form = await startForm(desktop, { buttons: ["_Pay now", "_Edit"] });
    await mcp.fails(10, "press_key", { key: "alt+p" });
    await mcp.ok("press_key", { key: "alt+e" });
    await becomes(() => form.state().pressed, ["_Edit"]);
    await mcp.ok("click_element", { ref: "Name" });
    await mcp.ok("type_text", { text: "pay\n" });
    await becomes(() => form.state().name, "pay");
    await form.process.stop();
  });

  for (const [toolkit, script] of Object.entries(DIALOGS)) {
    await t.step(`is reached by no key in a ${toolkit} dialog or its menu without a yes`, async () => {
      const dialog = desktop.spawn([PYTHON, "-c", script]);
      await desktop.ok(["expect", "--window", "Bill", "--timeout", "60"]);
      const window = "Bill";
      await focus("Notes");
      await mcp.ok("type_text", { text: "pay\n", window });
      await focus("Card");
      await mcp.fails(10, "type_text", { text: "1 2\n", window });
      await mcp.fails(10, "press_key", { key: "Enter", window });
      await mcp.fails(10, "press_key", { key: "alt+p", window });
      await focus("Cancel");
      await mcp.ok("press_key", { key: "Enter", window });
      await becomes(dialog.output, "cancelled ");
      await mcp.ok("click_element", { ref: "File", window });
      await desktop.ok(["expect", "--element", "menu item:Buy", "--window", window, "--timeout", "60"]);
      assertStringIncludes(await mcp.fails(10, "type_text", { text: "b" }), "mnemonic");
      await mcp.ok("press_key", { key: "Down m" });
      await becomes(dialog.output, "cancelled Mark ");

      const questions: string[] = [];
      const approve = (message: string) => Promise.resolve(questions.push(message) > 0);
      const approved = await startMcp(desktop, ["--yield-ms", "0"], { approve });
      await focus("Card");
      await approved.ok("type_text", { text: "1 2\n", window });
      await becomes(dialog.output, "cancelled Mark paid ");
      assertEquals(questions.length, 1);
      assertStringIncludes(questions[0], 'press "Pay now" (if it is the default button) in "Bill"');
      await dialog.stop();
      await desktop.ok(["expect", "--window", window, "--gone", "--timeout", "60"]);
    });
  }

  await t.step("a Qt menu opens by its mnemonic while its tree is watched", async () => {
    desktop.spawn([PYTHON, "-c", DIALOGS.Qt]);
    await focus("Card");
    await eventually(async () => (await mcp.ok("press_key", { key: "alt+f", window: "Bill" })).includes('"Mark"'));
  });
});
