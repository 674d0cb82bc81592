import { assert, assertEquals, assertMatch } from "@std/assert";
import { openApplication, Remote } from "../../../backends/atspi/application.ts";
import { Directory } from "../../../backends/atspi/directory.ts";
import { NEVER_ABORTED as signal } from "../../../backends/os/wait.ts";
import { startDesktop } from "../../support/desktop.ts";
import { becomes, eventually, FIXTURES, PYTHON, type Sandbox } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

async function startWidgets(desktop: Sandbox, toolkit: string, env = {}, ...args: string[]) {
  const file = `${desktop.dir}/${crypto.randomUUID()}.json`;
  const app = desktop.spawn([PYTHON, `${FIXTURES}/widgets_${toolkit}.py`, file, ...args], {
    env: { GSK_RENDERER: "cairo", ...env },
  });
  const state = () => JSON.parse(Deno.readTextFileSync(file));
  await eventually(() => state().active, 60_000);
  return { app, state };
}

for (const toolkit of ["gtk3", "gtk4", "qt"]) {
  Deno.test(toolkit, async (t) => {
    await using desktop = await startDesktop({ size: "1400x1200" });
    const { app, state } = await startWidgets(desktop, toolkit);
    const json = (...args: string[]) => desktop.json([PATIENCE, ...args]);

    await t.step("has the same roles and names as the other toolkits, and no password", async () => {
      const tree = await json("tree");
      const lines = tree.elements.map(({ role, name, value }) => `${role}:${name}${value === null ? "" : `=${value}`}`);
      const common = ["text field:Name=", "password field:Password", "spin button:Count=0", "slider:Level=0"]
        .concat(
          "combo box:Colour=Red",
          "check box:Agree",
          "tab:First",
          "tab:Second",
          "button:On first",
          "button:Row 1",
        );
      assertEquals(common.filter((line) => !lines.includes(line)), [], lines.join("\n"));
      assert(!lines.includes("button:On second") && !lines.includes("button:Row 20"));
      assert(!(JSON.stringify(tree) + await desktop.ok([PATIENCE, "read"])).includes("hunter2"));
    });

    await t.step("takes a value in each kind of control", async () => {
      if (toolkit === "gtk3") await desktop.fails(17, [PATIENCE, "set-value", "Count", "2.5"]);
      const values = { Name: "Zoë 👩‍💻", Count: "7", Level: "33", Colour: "Blue", Agree: "yes" };
      for (const [name, text] of Object.entries(values)) assert((await json("set-value", name, text)).verified, name);
      assertEquals((await json("set-value", "Password", "new secret")).verified, false);
      assertEquals((await desktop.fails(17, [PATIENCE, "set-value", "Count", "100"])).value, "7");
      await desktop.fails(17, ["--timeout=10", "set-value", "Colour", "Mauve"]);
      const expected = { name: "Zoë 👩‍💻", password: "new secret", count: 7, level: 33, colour: "Blue", agree: true };
      await becomes(state, { ...expected, active: true, pressed: [] });
    });

    await t.step("presses only what is shown, scrolling to it first", async () => {
      const { ref } = (await json("tree", "--query", "On first")).elements[0];
      await json("click-element", "Second");
      await json("click-element", "On second");
      await desktop.fails(8, [PATIENCE, "click-element", ref]);
      assertEquals((await json("click-element", "Row 25")).route, "click");
      assertEquals((await json("menu", "Widgets", "File", "Export")).notes, undefined);
      await becomes(() => state().pressed, ["On second", "Row 25", "Export"]);
    });

    await t.step("while a menu is open nothing else is clicked, and a missing item closes it again", async () => {
      const before = state().pressed;
      await json("click-element", "File");
      await json("expect", "--element", "Export");
      await desktop.fails(3, [PATIENCE, "click-element", "On second", "--count", "2"]);
      await json("key", "Escape");
      await json("expect", "--element", "Export", "--gone");
      assertMatch((await desktop.fails(6, ["--timeout=2", "menu", "Widgets", "File", "Import"])).message, /Export/);
      await json("click-element", "On second");
      await becomes(() => state().pressed, [...before, "On second"]);
    });

    await t.step(
      "a button that is out of view is no item of a menu, and the field gets the keyboard back",
      async () => {
        const text = "long enough to reach past the middle of its field";
        await json("focus", "Name");
        await json("type", "--replace", text);
        await desktop.fails(6, ["menu", "Widgets", "File", "Row 12"]);
        await json("type", " too");
        await becomes(() => state().name, `${text} too`);
      },
    );

    if (toolkit === "qt") {
      await t.step("the keyboard comes back from a menu whose item ran its action", async () => {
        await json("type", "--replace", "a");
        await json("click-element", "File");
        await json("click-element", "Export", "--action", "Press");
        await json("type", "b");
        await becomes(() => state().name, "ab");
      });
    }

    await t.step("focus moves the keyboard", async () => {
      await json("focus", "Name");
      await json("type", "--replace", "typed");
      await becomes(() => state().name, "typed");
    });

    if (toolkit !== "gtk4") {
      await t.step("reads a table's far rows, whose refs can be clicked", async () => {
        const { headers, rows, refs } = await json("table", "--range", "A400:B401");
        assertEquals([headers, rows], [["Item", "Price"], [["Item 400", "=400"], ["Item 401", "=401"]]]);
        await json("click-element", refs[1][0], "--count", "2");
        await becomes(() => state().pressed.at(-1), "Item 401");
      });
    }

    await t.step("an action for a widget that has just gone does not count as done", async () => {
      using directory = await Directory.open(desktop.env, signal);
      const [name] = [...await directory.list(signal)].find(([, pid]) => pid === app.pid);
      const application = await openApplication(directory.bus, name, toolkit, signal);
      using _link = application.link === directory.bus ? undefined : application.link;
      const remote = new Remote(application, signal, 60_000);
      assertEquals(await remote.doAction("/org/a11y/atspi/accessible/999999", 0), false);
    });

    await t.step("at a scale factor of 2, clicks still land", async () => {
      await app.stop();
      const { state } = await startWidgets(desktop, toolkit, { GDK_SCALE: "2", QT_SCALE_FACTOR: "2" });
      assertEquals((await json("click-element", "Agree")).route, "click");
      assertEquals((await json("click-element", "Row 2")).route, "click");
      await json("set-value", "Colour", "Green");
      await becomes(() => [state().agree, state().pressed, state().colour], [true, ["Row 2"], "Green"]);
    });
  });
}

Deno.test("of a list of 100,000 rows, tree gives those in view and says what it left out", async () => {
  await using desktop = await startDesktop();
  await startWidgets(desktop, "gtk3", {}, "100000");
  const [[last]] = (await desktop.json([PATIENCE, "table", "--range", "A100000"])).refs;
  await desktop.ok([PATIENCE, "click-element", last]);
  const { elements, omitted } = await desktop.json([PATIENCE, "tree", "--element", "table:"]);
  const names = elements.map(({ name }) => name);
  assert(names.includes("Item 100000") && names.length < 16, names.join());
  assertMatch(omitted.join(), /100000 rows.*to 100000\).*ccdesk table/);
});

Deno.test("after a menu that lacks the item, GNOME Text Editor has its caret where it was", async () => {
  await using desktop = await startDesktop();
  const file = desktop.write("letters/draft.txt", "one three\n");
  const ok = (...args: string[]) => desktop.ok([PATIENCE, ...args]);
  await ok("launch", "--", "env", "GSK_RENDERER=cairo", "gnome-text-editor", "--standalone", file);
  await ok("expect", "--element", "text field:", "--value", "one three", "--state", "focused");
  await ok("key", "ctrl+Home", "Right", "Right", "Right");
  await desktop.fails(6, ["menu", "Text Editor", "Menu", "Import"]);
  await ok("type", " two");
  await ok("key", "ctrl+s");
  await becomes(() => Deno.readTextFileSync(file), "one two three\n");
});

Deno.test("a long GTK 4 cell is read whole, without the text that its entry hides", async () => {
  await using desktop = await startDesktop();
  desktop.spawn([PYTHON, `${FIXTURES}/key_table.py`], { env: { GSK_RENDERER: "cairo" } });
  const shown = `${"note ".repeat(400)}end`;
  await desktop.ok([PATIENCE, "expect", "--window", "Keys", "--element", "cell:", "--value", shown]);
  const read = await desktop.ok([PATIENCE, "read"]);
  assert(read.includes("end") && !read.includes("hunter2"), read);
});
