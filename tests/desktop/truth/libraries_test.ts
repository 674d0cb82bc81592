import { assert, assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes } from "../../support/sandbox.ts";
import { openTitledPage } from "./titled.ts";

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(`the widgets of Select2, jQuery UI and CodeMirror in ${browser}`, async (t) => {
    await using screen = await startScreen();
    const { json, title } = await openTitledPage(screen, browser, "libraries_page.html");
    await json("expect", "--element", "combo box:Speed");

    await t.step("a read says that an editor draws only some lines, and one that scrolls has the rest", async () => {
      const { truncated, notes } = await json("read", "--element", "document:");
      assertEquals(truncated, true);
      assertMatch(notes.join(), /only the lines near its view/);
      const scrolled = await json("read", "--scroll", "--element", "document:");
      // Firefox gives the lines that are drawn as one text, in which none can be followed.
      if (browser === "firefox") {
        assertEquals(scrolled.truncated, true);
        const search = ["read", "--scroll", "--element", "document:", "--query", "step 500"];
        return assertMatch((await screen.fails(6, search)).message, /lines may be missing/);
      }
      const steps = scrolled.lines.map(({ text }: { text: string }) => text).filter((text: string) =>
        /^step/.test(text)
      );
      assertEquals(steps, Array.from({ length: 90 }, (_, line) => `step ${line + 1};`));
    });

    await t.step("a combo box with several choices tells them, and takes one more", async () => {
      const { element, notes } = await json("set-value", "Tags", "blue");
      assertEquals([element.value, notes], ["red, blue", ['It takes several choices, and keeps "red".']]);
      await becomes(title, "tags red,blue");
    });

    await t.step("a choice that must be searched for is taken", async () => {
      for (const name of ["Ann Lee", "Ann"]) {
        await json("set-value", "Owner", name);
        await becomes(title, `owner ${name}`);
      }
    });

    await t.step("a choice that is wrapped in its list is taken", async () => {
      assertEquals((await json("set-value", "Speed", "Fast")).element.value, "Fast");
      await becomes(title, "speed Fast");
    });

    await t.step("a choice that is not offered leaves no list open", async () => {
      const name = browser === "firefox" ? "Owner" : "Speed";
      await screen.fails(17, ["set-value", name, "Nope"]);
      await json("expect", "--element", `combo box:${name}`, "--is", "not-expanded");
    });

    await t.step("an editor whose field holds only its selection is read back", async () => {
      assertEquals((await json("set-value", "Script", "one\n  two\n")).verified, true);
      await becomes(title, "script one/ two/");
    });

    await t.step("a date whose marks are dropped is set back", async () => {
      assertEquals((await screen.fails(17, ["set-value", "Start", "2031-03-09"])).restored, true);
      await becomes(title, "start");
      await json("key", "Escape");
    });

    await t.step("a text that the page drops as its field is left is told of", async () => {
      await json("set-value", "City", "Rome");
      assertMatch(
        (await json("set-value", "Script", "x")).notes.join(),
        /"City" held "Rome" before this, and now holds ""/,
      );
    });

    await t.step("a reading that scrolls has what a box of the page has scrolled away", async () => {
      assertMatch(await screen.ok(["read", "--scroll", "--plain", "--element", "document:"]), /One[^]*Five/);
    });

    await t.step("a button under a dialog's label is said to lie behind it", async () => {
      await json("click-element", "Edit");
      await json("expect", "--element", "dialog:Profile");
      assert((await json("click-element", "Save")).notes.join().includes('behind the dialog "Profile"'));
    });
  });
}
