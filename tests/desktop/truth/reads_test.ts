import { assert, assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { eventually, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { PATIENCE } from "../tasks/task.ts";

Deno.test("a read is whole and in order, or says what it lacks", async (t) => {
  await using screen = await startScreen();
  const open = async (words: string) => {
    const [script, ...args] = words.split(" ");
    const app = screen.spawn([
      PYTHON,
      script === "qt" ? `${FIXTURES}/reads/qt.py` : `${FIXTURES}/reads/gtk.py`,
      ...args,
    ]);
    const texts: string[] = JSON.parse(await eventually(() => app.output().endsWith("\n") && app.output(), 60_000));
    const window = `title:${args.find((each) => /^[A-Z]/.test(each))}`;
    const read = async (...more: string[]) => {
      const { lines, ...rest } = await screen.json(["--timeout=120", "read", window, ...more]);
      return { ...rest, rows: lines.map(({ text }) => text).filter((text: string) => /^Row/.test(text)) };
    };
    return { texts, window, read, [Symbol.asyncDispose]: () => app.stop().then(() => {}) };
  };

  for (const view of ["gtk 4 ListView 260", "gtk 3 TreeView 80", "gtk 3 ListBox 40", "qt List 80 0 1"]) {
    await t.step(`--scroll gives every row of ${view}`, async () => {
      await using app = await open(view);
      const { rows, truncated } = await app.read("--scroll");
      assertEquals([rows, truncated], [app.texts, false]);
    });
  }

  for (const view of ["qt List 500 0 1", "qt List 5000 0 1", "gtk 3 TreeView 500"]) {
    await t.step(`a row of ${view} that is out of view has not gone`, async () => {
      await using app = await open(view);
      const row = (name: string) => ["expect", "--window", app.window, "--element", name];
      await screen.ok([PATIENCE, ...row("Row 1")]);
      await screen.fails(7, [...row("Row 100"), "--gone", "--timeout", 0]);
      await screen.ok([...row("Row none"), "--gone"]);
    });
  }

  await t.step("rows that no tree lists are not counted as none", async () => {
    await using app = await open("gtk 4 ListView 500");
    const row = (name: string) => ["expect", "--window", app.window, "--element", name];
    await screen.ok([PATIENCE, ...row("Row 1")]);
    await screen.fails(7, [...row("Row 400"), "--count", 0, "--timeout", 0]);
    await screen.ok([...row("slider:"), "--count", 0]);
    assertMatch((await screen.json([...row("Row 400"), "--gone"])).notes.join(), /not searched/);
  });

  await t.step("it stops at its query, and the next call goes on from there", async () => {
    await using app = await open("gtk 4 ListView 150");
    const found = await app.read("--scroll", "--query", "Row 60");
    assertEquals([found.rows, found.truncated], [["Row 60"], true]);
    const rest = await app.read("--scroll");
    assertEquals([rest.rows, rest.truncated], [app.texts.slice(app.texts.indexOf(rest.rows[0])), false]);
    assert(rest.rows.includes("Row 61"));
  });

  await t.step("what lies above is read in a terminal, and not passed over in silence in a list", async () => {
    await using app = await open("qt List 80 0.5 1");
    screen.spawn(["xterm", "-T", "Numbers", "-sl", "500", "-e", "sh", "-c", "seq 1000 1200; exec cat"]);
    await screen.ok([PATIENCE, "expect", "1200", "--window", "Numbers"]);
    const { truncated, notes } = await screen.json([PATIENCE, "read", app.window, "--scroll"]);
    assert(truncated);
    assertMatch(notes.join(), /lies above/);
    const { lines } = await screen.json([PATIENCE, "read", "Numbers", "--scroll"]);
    assertEquals([lines.length, lines[0].text, lines.at(-1).text], [201, "1000", "1200"]);
    await screen.ok(["window", "close", "Numbers"]);
  });

  await t.step("nor are rows that cannot be told apart", async () => {
    await using app = await open("gtk 4 ListView 70 0 35");
    const { rows, truncated } = await app.read("--scroll");
    assert(truncated || rows.join() === app.texts.join());
  });

  for (const holder of ["Box", "Grid", "ListBox", "FlowBox"]) {
    await t.step(`a ${holder} that is scrolled to its end keeps its tree, in order`, async () => {
      await using app = await open(`gtk 3 ${holder} 40 1`);
      assert((await screen.json([PATIENCE, "tree", app.window])).elements.some(({ name }) => name === "Row 39"));
      assertEquals((await app.read()).rows, app.texts);
    });
  }

  await t.step("a part that publishes nothing is named, and read by OCR, unless it is empty", async () => {
    await using painted = await open("qt Painted 4 0 1");
    const { unpublished, omitted } = await screen.json([PATIENCE, "tree", painted.window]);
    assertEquals(unpublished.length, 1);
    assertMatch(omitted.join(), /publishes nothing/);
    const { rows, source } = await painted.read();
    assertEquals([rows.slice(1), source], [painted.texts.slice(1), "tree+ocr"]);
    await using blank = await open("gtk 3 Blank");
    assertEquals((await screen.json([PATIENCE, "tree", blank.window])).unpublished, []);
  });
});
