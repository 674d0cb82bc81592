import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes } from "../../support/sandbox.ts";
import { openTitledPage } from "./titled.ts";

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(`a shop's page in ${browser}`, async (t) => {
    await using screen = await startScreen();
    const { json, title } = await openTitledPage(screen, browser, "shop_page.html");

    await t.step("a grid that draws only some rows says so, and one that is whole does not", async () => {
      assertEquals((await json("table", "Orders")).truncated, true);
      const { rows, truncated } = await json("table", "Stock");
      assertEquals([rows, truncated], [[["Item", "Sold", "Size", "Count"], ["Egg", "true", "Large", "3"]], false]);
    });

    await t.step("the cells of a row are read apart", async () => {
      assertMatch(await screen.ok(["read", "--element", "table:Orders", "--plain"]), /Order 1\s+5 paid/);
    });

    await t.step("digits that are raised or struck out do not join their neighbours", async () => {
      const text = await screen.ok(["read", "--element", "document:", "--plain"]);
      assertStringIncludes(text, "Was 20 15, now $9 99 for the 1st of 123");
      assertMatch(text, /20 15\s+\$9 99/);
      assertEquals((await json("table", "Prices")).rows[1], ["20 15", "$9 99"]);
    });

    await t.step("a range is set in the controls that its cells hold", async () => {
      await json("set-value", "C2:D2", "Huge,8", "--within", "Stock");
      await becomes(async () => /^Huge .*8$/.test(await title()), true);
    });

    await t.step("a line break does not send a message", async () => {
      await json("set-value", "Message", "Dear Bob,\n\nsee you");
      await becomes(title, "Draft Dear Bob,//see you");
    });

    await t.step("a text that ends in a line break is read back as it is, and can be replaced", async () => {
      for (const text of ["one\n", "😀 two\n\n", "\n", "three"]) {
        assertEquals((await json("set-value", "Message", text)).element.value, text);
        await becomes(title, `Draft ${text.replaceAll("\n", "/")}`);
      }
    });

    await t.step("a search that fails puts the grid back", async () => {
      await screen.fails(6, ["--timeout=2", "click-element", "Order 9000"]);
      await json("expect", "--element", "Order 3", "--is", "visible");
    });

    await t.step("a cell that is first seen at the edge of that grid is not left behind", async () => {
      await json("click-element", "Order 10");
      await becomes(title, "Order 10");
    });

    await t.step("a cell far down that grid is found", async () => {
      await json("click-element", "Order 30");
      await becomes(async () => (await title()).split(",")[0], "Order 30");
    });

    await t.step("a number that a mask turns into another with the same digits is set back", async () => {
      assertEquals((await screen.fails(17, ["set-value", "Amount", "12.5"])).restored, true);
      await becomes(title, "Amount 0.00");
    });

    await t.step("a choice that is offered twice is owned up to", async () => {
      assertMatch((await json("set-value", "Store", "London")).notes.join(), /more than once/);
    });

    await t.step("the words of a search mean the row that they found, not their field", async () => {
      await json("set-value", "Search", "Paris");
      await json("click-text", "Paris");
      await becomes(title, "France");
    });

    await t.step("a button that is pressed behind a dialog says so", async () => {
      assertEquals((await json("click-element", "News")).notes, undefined);
      await json("expect", "--element", "dialog:Letter");
      assertMatch((await json("click-element", "Leave")).notes.join(), /behind the dialog "Letter"/);
      await becomes(title, "Left");
    });
  });
}
