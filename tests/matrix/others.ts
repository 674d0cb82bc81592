// A toolkit that has no column gets its tree on a private screen, and hears what is set through it.
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes } from "../support/sandbox.ts";
import { TITLE } from "../support/widgets.ts";

export function testOthers(apps) {
  for (const [toolkit, { start, values, menus = [] }] of Object.entries(apps)) {
    Deno.test(`an app made with ${toolkit} is worked by name`, async () => {
      await using screen = await startScreen();
      const output = await start(screen);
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
}
