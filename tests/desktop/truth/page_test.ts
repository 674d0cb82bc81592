import { assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes } from "../../support/sandbox.ts";
import { openTitledPage } from "./titled.ts";

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(`a plain page in ${browser}`, async (t) => {
    await using screen = await startScreen();
    const { json, title } = await openTitledPage(screen, browser, "plain_page.html");

    await t.step("a button that listens only for the pointer is pressed", async () => {
      await json("click-element", "Pointer");
      await becomes(title, "Pointed");
      await json("click-element", "button:Options");
      await becomes(title, "Opened");
    });

    await t.step("a label that says the opposite is not clicked", async () => {
      assertMatch((await screen.fails(6, ["--timeout=0", "click-text", "Save"])).message, /opposite/);
      assertEquals(await title(), "Opened");
    });

    await t.step("a field does not keep the focus that the address bar has taken", async () => {
      await json("focus", "Town");
      await json("key", "ctrl+l");
      await json("expect", "--element", "Town", "--is", "not-focused");
      assertEquals((await json("type", "--replace", "--verify", "zzz")).holds, "zzz");
      await json("key", "Escape");
      await json("set-value", "Town", "Rome");
      await becomes(title, "Town Rome");
    });

    await t.step("a read-only field takes nothing, not even what it holds", async () => {
      await json("focus", "Locked");
      await json("key", "ctrl+a");
      const { verified, focus_moved } = await screen.fails(17, ["type", "keep", "--verify"]);
      assertEquals([verified, focus_moved], [false, undefined]);
    });

    await t.step("a value that Enter corrects is owned up to", async () => {
      assertMatch((await json("set-value", "Price", "600", "--submit")).notes.join(), /it holds "100"/);
    });

    await t.step("a row that was pointed at while its list was disabled is clicked once that is enabled", async () => {
      for (const [verb, town] of [["click-element", "Oslo"], ["click-text", "Quito"]]) {
        await json("move", "--element", town);
        await json("expect", "--element", "Lima", "--is", "disabled");
        await screen.fails(6, ["--timeout=0", verb, town]);
        await json("click-element", "Unlock");
        await json("expect", "--element", "Lima", "--is", "enabled");
        await screen.ok(["--timeout=2", verb, town]);
        await becomes(title, town);
      }
    });

    await t.step("a row that is disabled itself is refused, and the focus stays", async () => {
      await json("focus", "Town");
      await screen.fails(6, ["--timeout=0", "click-element", "Parma"]);
      await json("type", "--replace", "Bern");
      await becomes(title, "Town Bern");
    });

    await t.step("a click by OCR on a disabled button says so", async () => {
      assertMatch((await json("click-text", "--ocr", "Ship")).notes.join(), /is disabled/);
    });

    await t.step(
      "a click that a veil outside the tree takes is owned up to, and one without it has no note",
      async () => {
        await json("click-element", "Load");
        const veiled = await screen.run(["--timeout=0", "click-text", "Don't save"]);
        assertMatch(veiled.stdout + veiled.stderr, /lies over it/);
        if (veiled.code !== 0) await json("click", "300", "600");
        await becomes(title, "Veil");
        assertEquals((await json("click-text", "Don't save")).notes, undefined);
        await becomes(title, "Dropped");
      },
    );

    await t.step("a click after which another button has the focus names that one", async () => {
      await json("focus", "Town");
      assertMatch((await json("click-text", "Pass on")).notes.join(), /Don’t save" has the focus/);
    });

    await t.step("a list with a long run of like rows is read whole", async () => {
      const { lines, truncated } = await json("read", "--element", "list:Log", "--scroll");
      const rows = Array.from({ length: 45 }, (_, row) => row >= 10 && row < 35 ? "retrying" : `line ${row}`);
      assertEquals([lines.map(({ text }) => text).filter((text) => text !== "Log"), truncated], [rows, false]);
    });
  });
}
