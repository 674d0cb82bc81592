import { type Ink, inkedSpans } from "./ink.ts";
import type { Word } from "./tesseract.ts";

export interface PlacedWord extends Word {
  /** The column after its last. */
  right: number;
}

/** Tesseract tends to put a space before these, as in "report .pdf". */
const JOINING_MARK = /^[.,:;@_/]/;

/** Puts the break between two words in the gap of the ink that is nearest to where Tesseract saw it. */
export function placeWords(words: Word[], ink: Ink): PlacedWord[] {
  const spans = inkedSpans(ink, 96, 1);
  const gaps = spans.slice(1).map((span, index) => ({ from: spans[index].right, to: span.left }));
  const placed: PlacedWord[] = [];
  for (const word of words) {
    const last = placed.at(-1);
    if (!last) {
      placed.push({ ...word, left: 0, right: ink.width });
      continue;
    }
    const fit = ({ from, to }: typeof gaps[number]) => to - from - Math.max(0, from - word.left, word.left - to) / 2;
    const seen = Math.min(Math.max(Math.round(word.left), last.left + 1), ink.width - 1);
    const gap = gaps.filter(({ from, to }) => from > last.left && Math.abs(to - word.left) <= ink.height)
      .reduce((best, each) => fit(each) > fit(best) ? each : best, { from: seen, to: seen });
    if (JOINING_MARK.test(word.text) && gap.to - gap.from < 0.3 * ink.height) {
      last.text += word.text;
      last.confidence = Math.min(last.confidence, word.confidence);
    } else {
      last.right = gap.from;
      placed.push({ ...word, left: gap.to, right: ink.width });
    }
  }
  return placed;
}
