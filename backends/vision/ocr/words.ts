import { baselineOf, type Columns, columnsOf, type Ink, inkedSpans } from "./ink.ts";
import type { Word } from "./tesseract.ts";

export interface PlacedWord extends Word, Columns {}

/** Tesseract tends to put a space before these, as in "report .pdf". */
const JOINING_MARK = /^[.,:;@_/]/;

/** Tesseract reads the word "I" as a bar, but a bar hangs below the line. */
function standsOnBaseline(line: Ink, columns: Columns): boolean {
  const { levels, width } = columnsOf(line, columns);
  return levels.subarray(baselineOf(line) * width).every((level) => level < 96);
}

/** Puts the break between two words in the gap of the ink that is nearest to where Tesseract saw it. */
export function placeWords(words: Word[], ink: Ink, { left, right }: Columns): PlacedWord[] {
  const spans = inkedSpans(ink, 96, 1).filter((span) => span.right > left && span.left < right);
  // A lone letter that looks the same in both cases comes back twice, as "Oo".
  if (
    words.length === 1 && spans.length === 1 && right - left < 1.4 * ink.height && /^(\p{L})\1$/iu.test(words[0].text)
  ) {
    return [{ ...words[0], text: words[0].text[0], left, right }];
  }
  const gaps = spans.slice(1).map((span, index) => ({ from: spans[index].right, to: span.left }));
  const placed: PlacedWord[] = [];
  for (const word of words) {
    const last = placed.at(-1);
    if (!last) {
      placed.push({ ...word, left, right });
      continue;
    }
    const fit = ({ from, to }: typeof gaps[number]) => to - from - Math.max(0, from - word.left, word.left - to) / 2;
    const seen = Math.min(Math.max(Math.round(word.left), last.left + 1), right - 1);
    const gap = gaps.filter(({ from, to }) => from > last.left && Math.abs(to - word.left) <= ink.height)
      .reduce((best, each) => fit(each) > fit(best) ? each : best, { from: seen, to: seen });
    if (JOINING_MARK.test(word.text) && gap.to - gap.from < 0.3 * ink.height) {
      last.text += word.text;
      last.confidence = Math.min(last.confidence, word.confidence);
    } else {
      last.right = gap.from;
      placed.push({ ...word, left: gap.to, right });
    }
  }
  return placed.map((word) => word.text === "|" && standsOnBaseline(ink, word) ? { ...word, text: "I" } : word);
}
