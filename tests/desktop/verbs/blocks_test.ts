import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, eventually, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { startWitness } from "../../support/widgets.ts";
import { blankSheet } from "../tasks/calc.ts";
import { boldAndTableInWriter } from "../tasks/office.ts";
import { PATIENCE, runFromShell } from "../tasks/task.ts";
import { dragInThunar } from "../tasks/thunar.ts";

Deno.test("a block goes into Calc as it is given, and the clipboard stays as it was", async () => {
  await using screen = await startScreen();
  const { file, launch } = blankSheet(screen);
  const first = await screen.ok([PATIENCE, "--agent", "a", "launch", "--", ...launch]);
  assertMatch(first, /^.*\n.*\ne\d+ document .*tool bar "Standard": "/s);
  await screen.ok(["clipboard", "set", "--type", "text/html", "<i>mine</i>"]);
  const csv = '\ufeffApples,1.50,2031-03-09,=SUM(B1:B2)\r\nApp,007,14:30,"teh ""a"";b"\r\n\r\n\'=1+1,12.5%,Zoë 😀,\r\n';
  await screen.ok(["set-value", "D3", "old"]);
  assertEquals((await screen.json([PATIENCE, "set-value", "A1:D3", "-"], { stdin: csv })).cells, 12);
  assertEquals(await screen.witness(["xclip", "-o", "-selection", "clipboard", "-t", "text/html"]), "<i>mine</i>");

  const out = await screen.ok(["table", "--csv", "--range", "A1:D3"]);
  await screen.ok([PATIENCE, "set-value", "A5:D7", "-"], { stdin: out });
  assertEquals(await screen.ok(["table", "--csv", "--range", "A5:D7"]), out);
  assertMatch((await screen.fails(1, ["set-value", "A1:D4", "-"], { stdin: out })).hint, /A1:D3/);
  const changes = await screen.ok(["--agent", "a", "set-value", "B1", "4"]);
  assertEquals(changes.match(/^[-+] /m), null, changes);

  await screen.ok(["key", "ctrl+s"]);
  const saved = await eventually(() => Deno.readTextFileSync(file).match(/.*Apples.*<\/office:document>/s)?.[0]);
  const parts = [
    'date-value="2031-03-09"',
    "of:=SUM([.B1:.B2])",
    ">App<",
    ">007<",
    'time-value="PT14H30M00S"',
    ">teh &quot;a&quot;;b<",
    ">=1+1<",
    'value="0.125"',
    ">Zoë 😀<",
  ];
  for (const part of parts) assertStringIncludes(saved, part);
  assertEquals(saved.includes(">old<"), false);
});

Deno.test("Writer takes a block, and a phrase is selected on any page", async () => {
  await using screen = await startScreen();
  await runFromShell(screen, boldAndTableInWriter(screen));
  for (const [args, copied] of [[["88 ends. Note 89"], "88 ends.\nNote 89"], [["Note 2"], "Note 2"]] as const) {
    await screen.ok([PATIENCE, "select", ...args]);
    await screen.ok(["key", "ctrl+c"]);
    await becomes(() => screen.witness(["xclip", "-o", "-selection", "clipboard"]), copied);
  }
});

Deno.test("a Qt table takes a block, and a phrase is selected in a field", async () => {
  await using screen = await startScreen();
  const signals = await startWitness(screen, "qt6");
  await screen.ok([PATIENCE, "set-value", "Notes", "one 😀 two\nthree", "--window", "Witness"]);
  await screen.ok(["select", "two three", "--element", "Notes"]);
  await screen.ok(["key", "x"]);
  await becomes(() => signals().findLast(({ widget }) => widget === "Notes")?.value, "one 😀 x");
  await screen.ok(["click-element", "tab:Advanced"]);
  await screen.ok([PATIENCE, "set-value", "B1:B2", "8\n'=9"]);
  await becomes(
    () => signals().filter(({ widget }) => widget === "Parts").map(({ value }) => String(value).replace(/^\w+/, "")),
    ["=8", "==9"],
  );
});

Deno.test("a row that sorts itself away leaves the row in its place as it was", async () => {
  await using screen = await startScreen();
  const app = screen.spawn([PYTHON, `${FIXTURES}/sorted_table.py`]);
  const rows = () => JSON.parse(app.output().trim().split("\n").at(-1) || "[]");
  const { notes } = await screen.json([PATIENCE, "set-value", "cell:b", "z", "--window", "Sorted"]);
  assertMatch(notes.join(), /moved that row/);
  await becomes(rows, ["d2", "f3", "z1"]);
  assertEquals((await screen.fails(17, [PATIENCE, "set-value", "A1:B1", "y\t9"])).unset, ["B1"]);
  await becomes(rows, ["f3", "y2", "z1"]);
});

const SUGGESTING_TABLE = `
from PyQt5.QtWidgets import *
class Suggesting(QStyledItemDelegate):
    def createEditor(self, parent, *_):
        editor = QLineEdit(parent)
        editor.setCompleter(QCompleter(["pear", "plum"], editor))
        return editor
app, window, table = QApplication([]), QMainWindow(windowTitle="Fruit"), QTableWidget(1, 1)
table.setItem(0, 0, QTableWidgetItem("pear"))
table.setItemDelegate(Suggesting(table))
table.itemChanged.connect(lambda item: print(item.text(), flush=True))
window.setCentralWidget(table)
window.show()
app.exec()`;

for (const server of ["xvfb", "wayland"]) {
  Deno.test(`a cell whose editor makes suggestions takes the start of one, on ${server}`, async () => {
    await using screen = await startScreen("--server", server);
    const app = screen.spawn([PYTHON, "-c", SUGGESTING_TABLE]);
    await screen.ok([PATIENCE, "set-value", "cell:pear", "p", "--window", "Fruit"]);
    await becomes(app.output, "p\n");
  });
}

Deno.test("a phrase is selected in GTK 4", async () => {
  await using screen = await startScreen();
  const signals = await startWitness(screen, "gtk4");
  await screen.ok([PATIENCE, "set-value", "Notes", "one 😀 two\nthree", "--window", "Witness"]);
  await screen.ok(["select", "two", "--element", "Notes"]);
  await screen.ok(["key", "x"]);
  await becomes(() => signals().findLast(({ widget }) => widget === "Notes")?.value, "one 😀 x\nthree");
});

Deno.test("copied files are pasted in Thunar on Wayland", async () => {
  await using screen = await startScreen("--server", "wayland");
  Deno.mkdirSync(`${screen.dir}/inbox`);
  Deno.writeTextFileSync(`${screen.dir}/a b.txt`, "copied");
  await screen.ok([PATIENCE, "launch", "--", "thunar", `${screen.dir}/inbox`]);
  await screen.ok(["clipboard", "set", "--files", "a b.txt"]);
  await screen.ok(["key", "ctrl+v"]);
  await becomes(() => Deno.readTextFileSync(`${screen.dir}/inbox/a b.txt`), "copied");
});

Deno.test("three files are dragged into a folder in Thunar", async () => {
  await using screen = await startScreen();
  await runFromShell(screen, dragInThunar(screen));
});
