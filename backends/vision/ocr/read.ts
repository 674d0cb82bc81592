import type { Box, Pixels } from "../../types.ts";
import { recall, remember } from "./cache.ts";
import { inkOf } from "./ink.ts";
import { withoutInverseVideo } from "./inverse.ts";
import { layoutOf } from "./layout.ts";
import { inReadingOrder } from "./order.ts";
import { readInk, type VotedWord } from "./readings.ts";
import { parseLanguages, requireTesseract, Tesseract } from "./tesseract.ts";

export interface OcrWord {
  text: string;
  box: Box;
  /** False where it may well have been misread. */
  sure: boolean;
}

/** One label, or one line of a paragraph. */
export interface OcrLine {
  text: string;
  box: Box;
  words: OcrWord[];
}

export interface OcrOptions {
  /** Such as `eng` or `eng+tur`. */
  languages: string;
  signal: AbortSignal;
  /** Which of the lines that were found to read. */
  only?(box: Box): boolean;
  /** Also give, without words, what looked like text and could not be read. */
  unread?: boolean;
}

let isFirstSearch = true;

function placed(words: VotedWord[], box: Box): OcrLine {
  return {
    text: words.map((word) => word.text).join(" "),
    box,
    words: words.map(({ text, left, right, sure }) => {
      return { text, sure, box: { ...box, x: box.x + left, width: right - left } };
    }),
  };
}

/** The text in a picture, in reading order, with boxes in its pixels. A line that was seen before costs no OCR. */
export async function readLines(pixels: Pixels, options: OcrOptions): Promise<OcrLine[]> {
  const languages = parseLanguages(options.languages);
  // Even one new line pays for a start of Tesseract, which is why that runs beside the search for lines.
  using tesseract = new Tesseract(requireTesseract(), languages, options.signal);
  let plain: Pixels | undefined;
  const plainly = (): Pixels => plain ??= withoutInverseVideo(pixels);
  const toSearch = (): Pixels => {
    // Later searches run compiled and are soon over, and in a wait most of them find no new line.
    if (isFirstSearch) tesseract.warmUp();
    isFirstSearch = false;
    return plainly();
  };
  const lines = (await layoutOf(pixels, toSearch)).filter(({ box }) => options.only?.(box) ?? true)
    .map(({ box, fingerprint }) => ({ box, key: `${languages} ${fingerprint}` }));
  const known = recall();
  const fresh = new Map(
    lines.filter(({ key }) => !known.has(key)).map(({ key, box }) => [key, inkOf(plainly(), box)!]),
  );
  if (fresh.size > 0) {
    const readings = await readInk([...fresh.values()], tesseract);
    [...fresh.keys()].forEach((key, index) => known.set(key, readings[index]));
    remember(new Map(lines.map(({ key }) => [key, known.get(key)!])));
  }
  const all = lines.map(({ key, box }) => placed(known.get(key)!, box));
  return inReadingOrder(all.filter(({ words }) => options.unread || words.length > 0));
}
