// What Qt publishes badly: widgets inside item views, a tree's rows, and a context menu.
import { assertEquals, assertMatch } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { startScreen } from "../support/desktop.ts";
import { becomes, FIXTURES, PYTHON, type Sandbox } from "../support/sandbox.ts";

async function startViews(screen: Sandbox, version: string, fixture = "qt_views") {
  const app = screen.spawn([PYTHON, "-B", `${FIXTURES}/widgets/${fixture}.py`, version]);
  const run = (...args: string[]) => screen.ok([PATIENCE, ...args]);
  await run("expect", "--window", "Witness", "--element", "Options");
  let seen = 0;
  /** The signals since the last time. */
  const hears = async (...expected: string[]) => {
    const lines = () =>
      app.output().split("\n").slice(seen, -1).map((line) => Object.values(JSON.parse(line)).join(" ").trim());
    await becomes(lines, expected);
    seen += expected.length;
  };
  return { run, hears };
}

for (const version of ["5", "6"]) {
  Deno.test(`item views and context menus of Qt ${version}`, async (t) => {
    await using screen = await startScreen();
    // As an earlier app would have, which leaves the service running when this one starts.
    const ask = ["dbus-send", "--session", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"];
    await screen.witness([...ask, "org.a11y.Bus.GetAddress"]);
    const { run, hears } = await startViews(screen, version);

    await t.step("widgets in cells, rows and headers are worked, in view or not", async () => {
      await run("click-element", "Remove", "--within", "Part 25");
      await run("set-value", "Paid", "true", "--within", "Part 12");
      await run("set-value", "C2:D2", "Large,x", "--within", "Orders");
      await run("click-element", "Clear");
      await run("click-element", "Add", "--within", "Onions");
      await run("click-element", "Pause", "--within", "Upload");
      await hears(
        "Part 25 clicked",
        "Part 12 paid true",
        "Part 2 size 1",
        "Part 2 note x",
        "Clear clicked",
        "Onions clicked",
        "Upload clicked",
      );
      const { rows } = await screen.json(["table", "Orders", "--range", "A2:E12"]);
      assertEquals([rows[0], rows[10]], [["Part 2", "false", "Large", "x", "Remove"], [
        "Part 12",
        "true",
        "Small",
        "",
        "Remove",
      ]]);
    });

    await t.step("a tree's rows keep their refs, and a ref in a window's place is that element", async () => {
      const look = async () => (await screen.json(["tree", "--element", "Menu"])).elements;
      const first = await look();
      assertEquals(await look(), first);
      const { ref } = first.find(({ name }) => name === "Olives");
      assertEquals(await run("read", ref, "--plain"), "Olives\n");
      assertEquals((await screen.json(["tree", first[0].ref])).elements, first);
      assertMatch((await screen.fails(6, ["activate", ref, "--timeout", "0"])).hint, /an element's ref/);
      await run("click-element", "Add", "--within", ref);
      await hears("Olives clicked");
    });

    await t.step("an item is named without its shortcut, and still answers to both", async () => {
      await run("click-element", "Options", "--button", "right");
      await run("expect", "--element", "Rename");
      const { elements } = await screen.json(["tree", "--query", "menu item"]);
      assertEquals(elements.map(({ name }) => name), ["Refresh", "Duplicate", "Send Ctrl+Alt+Del", "Rename"]);
      await run("expect", "--element", "Duplicate Ctrl+D");
      await run("click-text", "Duplicate Ctrl+D");
      await hears("Duplicate triggered");
    });
  });
}

Deno.test("on Wayland, the advice for an item beyond the screen's edge chooses it", async () => {
  await using screen = await startScreen("--server", "wayland");
  const { run, hears } = await startViews(screen, "5");
  await run("window", "move", "Witness", "--x", "650", "--y", "300");
  await run("click-element", "Options", "--button", "right");
  await run("expect", "--element", "Rename");
  const { hint } = await screen.fails(6, ["click-text", "Rename", "--timeout", "0"]);
  assertMatch(hint, /ccdesk click-element/);
  const [, item] = hint.match(/"(.*)"/);
  await run("click-element", item);
  await hears("Rename triggered");
});

for (const version of ["5", "6"]) {
  Deno.test(`cells of Qt ${version} that take more than a text`, async (t) => {
    await using screen = await startScreen();
    const { run, hears } = await startViews(screen, version, "qt_cells");

    await t.step("true ticks a box that the tree does not tell of, and is a text where none is drawn", async () => {
      await run("set-value", "Eggs", "false");
      await run("set-value", "Milk", "true");
      await run("click-element", "Eggs");
      await run("set-value", "Eggs", "true");
      await run("set-value", "OK", "true");
      await hears("Milk ticked", "Eggs ticked", "true set");
    });

    await t.step("a Tab that a list of suggestions takes is said", async () => {
      await run("click-element", "12");
      // Qt answers a ping before it has shown the list.
      await run("type", "8");
      await run("expect", "--element", "list item:880");
      assertMatch((await screen.json(["type", "8\tx\n"])).notes.join(), /took a Tab/);
      await hears("88x set");
    });

    await t.step("no text goes to a dialog that opens in place of an editor, nor a Space to a button", async () => {
      assertMatch((await screen.fails(17, ["set-value", "Fresh", "Stale"])).message, /opened .*"Remark"/);
      await run("click-element", "Cancel");
      await run("focus", "Options");
      assertMatch((await screen.fails(3, ["type", "two words"])).message, /next Space would press/);
      assertMatch((await screen.json(["type", "word"])).notes.join(), /went to the button "Options"/);
      await run("click-element", "Options");
      await hears("Options clicked");
    });
  });
}
