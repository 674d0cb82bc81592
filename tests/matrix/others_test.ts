import { FIXTURES, PYTHON, type Sandbox } from "../support/sandbox.ts";
import { servePage } from "../support/widgets.ts";
import { testOthers } from "./others.ts";

const python = (screen: Sandbox, ...args: string[]) =>
  screen.spawn([PYTHON, "-B", `${FIXTURES}/widgets/others.py`, ...args]).output;

testOthers({
  "wxWidgets": { start: (screen) => python(screen, "wx"), values: { Colour: "Blue" } },
  "GTK 2": {
    start: (screen) => python(screen, "gtk2"),
    values: {},
    menus: [["File", "Export"], ["Edit", "Erase"], ["File", "Export"]],
  },
  "QML": {
    start: (screen) => screen.spawn(["qmlscene", "-qt5", `${FIXTURES}/widgets/quick.qml`]).errors,
    values: { Colour: "Blue", Level: 37, Count: 7 },
  },
  "WebKitGTK": {
    start(screen) {
      const { url, output } = servePage(screen);
      return python(screen, "webkit", url) && output;
    },
    values: { Colour: "Blue", Level: 37, Count: 42 },
  },
});
