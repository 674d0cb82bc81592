// The toolkits that have no column: each gets its tree on a private screen, and hears what is set through it.
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes, FIXTURES, PYTHON, type Sandbox } from "../support/sandbox.ts";
import { servePage, TITLE } from "../support/widgets.ts";

const python = (screen: Sandbox, ...args: string[]) =>
  screen.spawn([PYTHON, "-B", `${FIXTURES}/widgets/others.py`, ...args]).output;

const APPS = {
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
};

for (const [toolkit, { start, values, menus = [] }] of Object.entries(APPS)) {
  Deno.test(`an app made with ${toolkit} is worked by name`, async () => {
    await using screen = await startScreen();
    const output = start(screen);
    const signals = () => (output().match(/\{.*\}/g) ?? []).map((line) => JSON.parse(line));
    const wanted = { Name: "Zoë K", Agree: true, ...values };
    for (const [name, value] of Object.entries(wanted)) {
      await screen.ok([PATIENCE, "set-value", name, String(value), "--window", TITLE]);
    }
    await screen.ok([PATIENCE, "click-element", "Done"]);
    await becomes(() => Object.fromEntries(signals().map(({ widget, value }) => [widget, value])), {
      ...wanted,
      Done: null,
    });

    const before = signals().length;
    for (const path of menus) await screen.ok([PATIENCE, "menu", TITLE, ...path]);
    await becomes(() => signals().slice(before).map(({ widget }) => widget), menus.map((path) => path[1]));
  });
}
