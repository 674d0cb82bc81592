import { assertEquals, assertMatch } from "@std/assert";
import { startDesktop } from "../../support/desktop.ts";
import { becomes, FIXTURES } from "../../support/sandbox.ts";

Deno.test("text in Chromium", async (t) => {
  await using desktop = await startDesktop();
  desktop.spawn([
    "chromium",
    ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
    ..."disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
      .split(" ").map((flag) => `--${flag}`),
    "--force-renderer-accessibility",
    "--window-size=800,700",
    `--user-data-dir=${desktop.dir}/chromium`,
    `--app=file://${FIXTURES}/text_page.html`,
  ]);
  await desktop.ok(["expect", "--element", "Gift wrap", "--window", "Page", "--timeout", "60"]);
  const title = () => desktop.witness(["xdotool", "getactivewindow", "getwindowname"]);
  const clicks = async (text, source, target) => {
    assertEquals((await desktop.json(["click-text", text, "--timeout", "30"])).source, source);
    await becomes(title, `Page ${target}`);
  };

  await t.step("a canvas is read by OCR though the page has a tree", async () => {
    for (const label of ["Start", "Options", "Restart"]) await clicks(label, "ocr", label);
  });

  await t.step("a link that wraps, a check box and a word of a paragraph are each hit", async () => {
    await clicks("returns policy", "ocr", "link");
    await clicks("gift wrap", "tree", "box");
    await clicks("withdraw", "ocr", "word");
  });

  await t.step("a button under a banner is no match", async () => {
    await desktop.fails(6, ["click-text", "Publish", "--timeout", "0"]);
    assertEquals(await title(), "Page word");
  });

  await t.step("what shows through a backdrop is not clicked, and its twin in the dialog is", async () => {
    await clicks("Checkout", "tree", "ask");
    await desktop.ok(["expect", "--element", "button:Checkout", "--nth", 2]);
    for (const text of ["Gift wrap", "withdraw"]) {
      assertMatch((await desktop.fails(6, ["click-text", text, "--timeout", "0"])).message, /backdrop/);
    }
    await desktop.fails(3, ["click-element", "Gift wrap", "--count", 2]);
    assertEquals(await title(), "Page ask");
    await clicks("Checkout", "tree", "confirm");
  });

  await t.step("read --scroll gathers a list that only ever holds the rows in view", async () => {
    const { lines } = await desktop.json(["read", "--element", "list:Feed", "--scroll"]);
    const rows = Array.from({ length: 40 }, (_, index) => [`Entry ${index + 1}`, "Open"]).flat();
    assertEquals(lines.map(({ text }) => text), rows);
  });
});
