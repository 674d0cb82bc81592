import { assert, assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES, PYTHON } from "../../support/sandbox.ts";
import { openTitled } from "./titled.ts";

Deno.test("a GTK 3 dialog with more than fits", async (t) => {
  await using screen = await startScreen("--size", "1280x1000");
  const { json, title } = await openTitled(screen, PYTHON, `${FIXTURES}/settings_gtk.py`);

  await t.step("an item of a button's menu is chosen", async () => {
    await json("menu", "active", "More", "Properties");
    await becomes(title, "Properties");
  });

  await t.step("a submenu that the click leaves closed is opened", async () => {
    await json("menu", "active", "File", "Export", "As WAV");
    await becomes(title, "As WAV");
  });

  await t.step("an emptied combo box does not go by its last choice", async () => {
    assertMatch(await screen.ok(["tree"]), /combo box "Genre" .* = ""/);
  });

  await t.step("a calendar and widgets that draw themselves are read by OCR, and have not gone", async () => {
    assertMatch(
      await screen.ok(["read", "--plain", "active"]),
      /March[^]*27[^]*Pressure rising\nStopped at noon\n.*Last statement/,
    );
    assertEquals((await json("tree")).unpublished.length, 4);
    for (const text of ["Pressure", "Stopped", "Last statement"]) {
      await screen.fails(7, ["--timeout=0", "expect", text, "--gone"]);
    }
    await json("expect", "Falling", "--gone");
  });

  await t.step("a value for a cell does not go into a field that takes the focus from it", async () => {
    await screen.fails(17, ["set-value", "cell:Diaz", "Lopez"]);
    assert(!(await title()).startsWith("Searched"));
  });

  await t.step("a field that is heeded only on a key is heard, and one that drops its text is told of", async () => {
    await json("set-value", "Task", "Pack");
    await becomes(title, "Task Pack");
    assertMatch((await json("set-value", "Search", "x")).notes.join(), /held "Pack" before this, and now holds ""/);
  });

  await t.step("a tab that its bar has no room for is listed and chosen, and a hidden one is neither", async () => {
    const tree = await screen.ok(["tree", "--all"]);
    assertMatch(tree, /tab "References" \[offscreen\]/);
    assert(!/Secret|Last step/.test(tree), tree);
    assertEquals((await json("click-element", "tab:References")).outcome, "confirmed");
    await becomes(title, "References");
  });

  await t.step("a field on a page that has no tab is found by its label", async () => {
    await json("set-value", "Code of the first step", "7");
    await becomes(title, "Code 7");
  });

  await t.step("a field that is scrolled away is found by the label beside it", async () => {
    await json("set-value", "Limit 17", "5");
    await becomes(title, "Limit 17 is 5");
  });

  await t.step("a table tells of collapsed rows, and the ref of its check box can be set", async () => {
    const { refs, notes } = await json("table");
    assertMatch(notes.join(), /collapsed/);
    await json("set-value", refs[0][1], "true");
    await becomes(title, "Diaz True");
  });

  await t.step("a cell whose editor is a menu is chosen for, and left closed where that lacks the text", async () => {
    assertMatch((await screen.fails(17, ["set-value", "C1:C1", "Money"])).hint, /"Work", "Material"/);
    await json("set-value", "C1:C1", "Material");
    await becomes(title, "Material");
  });

  await t.step("a row is expanded where the app takes the key for that", async () => {
    await json("click-element", "Diaz", "--action", "expand");
    await becomes(title, "Expanded");
    assertEquals((await json("table")).notes, undefined);
  });
});

Deno.test("a Qt dialog at the foot of the screen", async (t) => {
  await using screen = await startScreen();
  const { json, title } = await openTitled(screen, PYTHON, `${FIXTURES}/settings_qt.py`);

  await t.step("a read says that a view which draws itself has more", async () => {
    const { truncated, notes } = await json("read", "active");
    assertEquals(truncated, true);
    assertMatch(notes.join(), /draws itself has more than is in view/);
  });

  await t.step("a table on another tab is not read, and one that is shown tells its ticks", async () => {
    await screen.fails(6, ["--timeout=0", "table"]);
    await json("click-element", "tab:Shortcuts");
    const { rows, notes } = await json("table");
    assertEquals(rows, [["Skip forward", "0%", "0%"]]);
    assertMatch(notes.join(), /ticked: A1\./);
  });

  await t.step("a cell is set where ctrl+a is a command of the app's", async () => {
    await json("set-value", "cell:Skip forward", "Next");
    await becomes(title, "Next, of 1");
  });

  await t.step("a range goes on after a cell that shows its number with a unit", async () => {
    await json("set-value", "B1:C1", "130,7");
    await becomes(title, "Size 2 is 7");
  });

  await t.step("a field that records a shortcut is given it as keys", async () => {
    await json("set-value", "Hotkey", "Shift+Ctrl+J");
    await becomes(title, "Ctrl+Shift+J");
  });

  await t.step("a group that has a check box is ticked", async () => {
    await json("set-value", "Master document", "true");
    await becomes(title, "Master True");
  });

  await t.step("an empty combo box does not hold its label", async () => {
    assertMatch(await screen.ok(["tree"]), /combo box "Style" .* = ""/);
  });

  await t.step("a number out of a total is set, with or without that", async () => {
    for (const [text, heard] of [["2 / 30", "Page 2"], ["14", "Page 14"]]) {
      await json("set-value", "Page", text);
      await becomes(title, heard);
    }
  });

  await t.step("the choice that comes up under the pointer is taken", async () => {
    await json("set-value", "Cache", "2048 MB");
    await becomes(title, "2048 MB");
  });
});

Deno.test("a Qt dialog with documents and a wide table", async (t) => {
  await using screen = await startScreen();
  const { json, title } = await openTitled(screen, PYTHON, `${FIXTURES}/documents_qt.py`);

  await t.step("a document that lies beneath another is not found, and its tab is", async () => {
    await screen.fails(6, ["--timeout=0", "click-element", "button:Search"]);
    assertMatch(await screen.ok(["read", "--plain", "active"]), /Memory[^]*Approve/);
    await json("click-text", "Memory");
    await json("click-element", "button:Search");
    await becomes(title, "Search");
  });

  await t.step("an empty cell is set, and no key goes astray in its row", async () => {
    await json("set-value", "C1:C1", "third");
    await becomes(title, "Cell third");
  });

  await t.step("a cell that is only a check box is unticked", async () => {
    await json("set-value", "B1:B1", "false");
    await becomes(title, "Cell 0");
  });

  await t.step("headers move with their cells", async () => {
    for (const range of ["E1:E1", "H1:H1"]) await json("set-value", range, range);
    await json("click-element", "column header:Reversed");
    await becomes(title, "Reversed");
  });

  await t.step("a number with a unit is set back without a second unit", async () => {
    await screen.fails(17, ["set-value", "Margin", "7 mm"]);
    await json("expect", "--element", "Margin", "--matches", "^40 pt$");
  });
});

Deno.test("the page of a web view that has been hidden is no longer found", async () => {
  await using screen = await startScreen();
  const { json } = await openTitled(screen, PYTHON, `${FIXTURES}/hidden_web_view.py`);
  await json("expect", "--element", "link:Birds");
  await json("click-element", "Search");
  await json("expect", "--element", "Result");
  await screen.fails(6, ["--timeout=0", "click-element", "link:Birds"]);
});
