import { assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { eventually } from "../../support/sandbox.ts";
import { officeCommand } from "../tasks/calc.ts";
import { PATIENCE } from "../tasks/task.ts";

const SPACES = ["office", "text", "table", "drawing"].map((name) =>
  `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`
).join(" ");
const flatFile = (kind: string, body: string) =>
  `<?xml version="1.0"?><office:document ${SPACES} office:version="1.2" ` +
  `office:mimetype="application/vnd.oasis.opendocument.${kind}"><office:body><office:${kind}>${body}` +
  `</office:${kind}></office:body></office:document>`;
const row = (...texts: string[]) =>
  `<table:table-row>${
    texts.map((text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`).join("")
  }</table:table-row>`;

Deno.test("LibreOffice, with libreoffice-writer and libreoffice-impress", async (t) => {
  await using screen = await startScreen();
  const json = (...args: (string | number)[]) => screen.json([PATIENCE, ...args]);
  const office = officeCommand(screen);
  // A drop is carried out a moment after the button is let go, so the first save may come too early.
  const saved = (path: string, pattern: RegExp) =>
    eventually(async () => {
      await json("key", "ctrl+s");
      return await eventually(() => pattern.test(Deno.readTextFileSync(path)), 4000);
    });

  await t.step("Writer: a table's cells are their text, and what it corrects is said", async () => {
    const columns = '<table:table-column table:number-columns-repeated="2"/>';
    const table = `<table:table table:name="Sums">${columns}${row("11", "22")}${row("", "44")}</table:table><text:p/>`;
    const path = screen.write("letter.fodt", flatFile("text", `<text:p>Dear Ada</text:p>${table}`));
    await json("launch", "--", ...office, path);
    assertEquals((await json("table", "--window", "letter")).rows, [["11", "22"], ["", "44"]]);
    const { lines, notes } = await json("read", "letter", "--element", "document:");
    assertMatch(notes.join(), /part of the document that is in view/);
    assertEquals(lines.map(({ text }) => text), ["Dear Ada", "11", "22", "44"]);

    await json("click-element", "document:");
    await json("key", "ctrl+End");
    assertEquals((await json("type", "One two\n\nThree four\n")).verified, true);
    const { verified, holds } = await json("type", "So teh a--b ");
    assertEquals([verified, holds], [false, "So the a—b "]);
    await json("menu", "letter", "Format", "Align Text", "Centered");
    await saved(path, /text-align="center"[^]*Three four[^]*So the a—b/);
  });

  await t.step("Calc opens in the running office, and a completed entry is said", async () => {
    const { window } = await json("launch", "--", ...office, "--calc");
    assertMatch(window.title, /Calc/);
    await json("expect", "--element", "A1");
    const { verified, holds } = await json("type", "Northwest\nNorth\n");
    assertEquals([verified, holds], [false, "Northwest"]);

    const { elements } = await json("tree", "--element", "tool bar:Formula Tool Bar");
    await json("set-value", elements.find(({ role }) => role === "text field").ref, "C7");
    await json("key", "Enter");
    await json("expect", "--element", "C7", "--state", "focused");
  });

  await t.step(
    "an agent's text is followed from cell to cell, also down to the column where its Tabs began",
    async () => {
      const path = screen.write(
        "stock.fods",
        flatFile("spreadsheet", `<table:table>${row("", "", "Plums")}</table:table>`),
      );
      await json("launch", "--", ...office, path);
      await json("click-element", "B2", "--window", "stock");
      const typed = (text: string) => json("type", text, "--agent", "clerk", "--window", "stock");
      assertEquals((await typed("Ada\tFig\t3\nBob\tNut\t4\n")).verified, true);
      const { verified, holds } = await typed("Cy\tPl\t5\n");
      assertEquals([verified, holds], [false, "Plums"]);
      await saved(path, /Ada[^]*Fig[^]*>3<[^]*<table:table-row[^]*Bob[^]*Nut[^]*>4<[^]*Cy[^]*Plums[^]*>5</);
    },
  );

  await t.step("Impress: a slide is dragged straight down", async () => {
    const slides = ["First", "Second"].map((name) => `<drawing:page drawing:name="${name}"/>`).join("");
    const path = screen.write("talk.fodp", flatFile("presentation", slides));
    await json("launch", "--", ...office, path);
    await json("expect", "--element", "group:Second", "--window", "talk");
    // Its panes move as its tool bars come.
    await json("wait-idle");
    const { elements } = await json("tree", "talk", "--element", "document:Slides View");
    const [first, second] = elements.slice(1).map(({ box }) => box);
    const x = first.x + (first.width >> 1);
    await json("drag", x, first.y + (first.height >> 1), x, second.y + second.height + 10);
    await saved(path, /name="Second"[^]*name="First"/);
  });
});
