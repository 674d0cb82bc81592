import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes, eventually, PYTHON } from "../support/sandbox.ts";

// It goes by what `exec` returns, as many apps do, and so hears nothing of an item's own action.
const APP = `
from PyQt5.QtCore import Qt
from PyQt5.QtWidgets import *
app, window, button = QApplication([]), QMainWindow(windowTitle="Menus"), QPushButton("Thing")
def ask(point):
    menu = QMenu(button)
    menu.addAction("Copy")
    menu.addAction("Cut").setEnabled(False)
    menu.addAction("Erase")
    more = menu.addMenu("More")
    for name in ["Deep", "Deeper"]: more.addAction(name)
    chosen = menu.exec(button.mapToGlobal(point))
    print(chosen and chosen.text(), flush=True)
button.setContextMenuPolicy(Qt.CustomContextMenu)
button.customContextMenuRequested.connect(ask)
window.setCentralWidget(button)
bar = window.menuBar().addMenu("File")
for name in ["Open", "Export"]: bar.addAction(name)
bar.triggered.connect(lambda action: print(action.text(), flush=True))
window.resize(400, 300)
window.show()
app.exec()`;

Deno.test("Qt's menus are chosen from on Wayland, where no popup is listed", async () => {
  await using screen = await startScreen("--server", "wayland");
  const app = screen.spawn([PYTHON, "-c", APP], { env: { QT_QPA_PLATFORM: "wayland" } });
  const press = (...args: string[]) => screen.ok([PATIENCE, "click-element", ...args, "--window", "Menus"]);
  for (const path of [["Erase"], ["More", "Deeper"]]) {
    await press("Thing", "--button", "right");
    for (const item of path) await press(item);
    await eventually(() => app.output().endsWith(`${path.at(-1)}\n`));
  }
  await screen.ok([PATIENCE, "menu", "Menus", "File", "Export"]);
  await becomes(app.output, "Erase\nDeeper\nExport\n");
});
