import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { bestFitting, findSpots, isNegationOf } from "../../../../../commands/shared/text/match.ts";
import { matchLines } from "../../../../../commands/shared/text/ocr_match.ts";

const fitOf = (text, wanted) => findSpots(text, wanted)[0]?.fit;

Deno.test("case, spacing, diacritics and the shape of quotes do not count", () => {
  for (
    const [text, wanted] of [
      ["Save As…", "save  as..."],
      ["SaveAs", "Save As"],
      ["İNDİR", "indir"],
      ["Işık", "isik"],
      ["ISIK", "ışık"],
      ["Zoe\u0308", "Zoë"],
      ["Don’t save", "don't save"],
      ["\u200eﬁle\u00a0name", "file name"],
      ["ΟΔΟΣ", "οδος"],
      ["13\u200e∶50", "13:50"],
    ]
  ) assertEquals(fitOf(text, wanted), "whole", `${wanted} in ${text}`);
});

Deno.test("a dash between two things is no minus sign", () => {
  for (const text of ["3-5", "A-5", "10%-5", "- 5"]) assertEquals(findSpots(text, "5").length, 1, text);
});

Deno.test("one word or number is never taken for another", () => {
  for (
    const [text, wanted] of [
      ["Deleted", "Delete"],
      ["Undelete", "Delete"],
      ["Play", "Pay"],
      ["Payroll", "Pay"],
      ["There is no table here", "notable"],
      ["You can't", "can"],
      ["1.5", "5"],
      ["5,000", "5"],
      ["Balance -5.00", "5.00"],
      ["$−5", "5"],
      ["12:30", "12"],
      ["1 2", "12"],
      ["save_all", "save"],
      ["anything", ""],
    ]
  ) assertEquals(fitOf(text, wanted), undefined, `${wanted} in ${text}`);
});

Deno.test("a whole label beats one with punctuation, which beats a part", () => {
  const fits = ["Save As", "Save:", "Save"].map((text) => ({ text, fit: fitOf(text, "save") }));
  assertEquals([3, 2, 1].map((count) => bestFitting(fits.slice(0, count))[0].text), ["Save", "Save:", "Save As"]);
  assertEquals(fitOf("ファイルを保存する", "保存"), "part");
});

Deno.test("a word is found exactly where it stands as a word", () => {
  const word = fc.stringMatching(/^[abş]{1,3}$/);
  fc.assert(
    fc.property(fc.array(word, { minLength: 4, maxLength: 9 }), word, (words, wanted) => {
      const text = `😎 ${words.join(" ")}`;
      const found = findSpots(text, wanted.toUpperCase()).map(({ start, end }) => text.slice(start, end));
      assertEquals(found, words.filter((each) => each === wanted));
    }),
    { seed: 6, numRuns: 300 },
  );
});

/** Ten pixels a character. A word that ends in ~ is one that OCR is not sure of. */
function line(text, x, y, more = {}) {
  let left = x;
  const words = text.split(" ").map((given) => {
    const word = given.replace("~", "");
    const box = { x: left, y, width: 10 * word.length, height: 12 };
    left += box.width + 10;
    return { text: word, box, sure: word === given };
  });
  return { text: text.replaceAll("~", ""), box: { x, y, width: left - 10 - x, height: 12 }, words, ...more };
}

Deno.test("an OCR match has the box of its own words", () => {
  const [match] = matchLines([line("open notes.txt now", 100, 0)], "notes");
  assertEquals([match.fit, match.box], ["part", { x: 150, y: 0, width: 50, height: 12 }]);
});

Deno.test("a label read as two lines, or a sentence that wraps, is found; two menu items are not joined", () => {
  assertEquals(matchLines([line("Add", 0, 0), line("to", 42, 0), line("cart", 74, 0)], "add to cart")[0].fit, "whole");
  assertEquals(
    matchLines([line("please read the returns", 0, 0), line("policy now", 0, 18)], "returns policy")[0].box.x,
    160,
  );
  assertEquals(matchLines([line("Save", 0, 0), line("As", 0, 18)], "Save As"), []);
  assertEquals(matchLines([line("Save", 0, 0), line("As", 90, 0)], "Save As"), []);
});

Deno.test("an unsure reading, and a part beside what may be the whole misread, are in doubt", () => {
  const isDoubted = (...lines) => matchLines(lines, "Save")[0].doubt !== undefined;
  assertEquals(isDoubted(line("Save~", 0, 0)), true);
  assertEquals(isDoubted(line("Save As", 0, 0), line("Sove~", 0, 40)), true);
  assertEquals(isDoubted(line("Save As", 0, 0), line("Savc", 0, 40)), true);
  assertEquals(isDoubted(line("Save As", 0, 0), line("???", 0, 40, { text: "", words: [] })), true);
  assertEquals(isDoubted(line("Save As", 0, 0), line("Saved", 0, 40)), false);
  assertEquals(matchLines([line("Save", 0, 0, { cut: true })], "Save")[0].fit, "part");
});

Deno.test("a label is the negation of the words that follow its no", () => {
  const opposites = [["Don’t Save", "save"], ["Do not send it", "Send"], ["Nicht speichern", "Speichern"]]
    .concat([["Ne pas enregistrer", "Enregistrer"], ["Não salvar", "Salvar"], ["Не сохранять", "сохранять"]]);
  const others = [["Don't save", "Don't save"], ["No 123", "123"], ["Notes to save", "save"], ["No, save it", "save"]]
    .concat([["Do not ask before I save", "save"], ["No", "No"]]);
  assertEquals([...opposites, ...others].filter(([label, wanted]) => isNegationOf(label, wanted)), opposites);
});
