// Finds a text among OCR lines, where one label may have been read as two and a sentence may wrap.
import { union } from "../../../backends/geometry.ts";
import { editDistance, fold } from "../../../backends/text.ts";
import type { Box } from "../../../backends/types.ts";
import { gapX, gapY } from "../../../backends/vision/ocr/box_index.ts";
import type { OcrLine, OcrWord } from "../../../backends/vision/ocr/read.ts";
import { findSpots, type Fit, type Spot } from "./match.ts";

export interface SeenLine extends OcrLine {
  /** Something lies over its beginning or its end, so it may be only a part of a label. */
  cut?: boolean;
}

export interface OcrMatch {
  /** The line that it is in, or starts in. */
  text: string;
  /** Of the matched words in that line. */
  box: Box;
  fit: Fit;
  /** Why it may not be what was asked for. Such a match is listed, and never clicked. */
  doubt?: string;
}

interface Placed {
  word: OcrWord;
  line: SeenLine;
  start: number;
}

const MIN_WORDS_TO_WRAP = 4;
/** Of a usual letter, in line heights. */
const LETTER_WIDTH = 0.6;

function placeWords(lines: SeenLine[]): Placed[] {
  let end = 0;
  return lines.flatMap((line) =>
    line.words.map((word) => {
      const start = end;
      end += word.text.length + 1;
      return { word, line, start };
    })
  );
}

/** A part of a word, such as "file" of "file.txt", gets its share of the word's width. */
function boxOf({ word, start }: Placed, spot: Spot): Box {
  const column = (offset: number) =>
    Math.round(Math.min(1, Math.max(0, (offset - start) / word.text.length)) * word.box.width);
  const [left, right] = [column(spot.start), column(spot.end)];
  return { ...word.box, x: word.box.x + left, width: Math.max(1, right - left) };
}

/** The matches that start in the first of these lines and end in the last. */
function matchAcross(lines: SeenLine[], wanted: string): OcrMatch[] {
  const [first, last] = [lines[0], lines[lines.length - 1]];
  return findSpots(lines.map((line) => line.text).join(" "), wanted).flatMap((spot) => {
    const words = placeWords(lines).filter(({ word, start }) =>
      start < spot.end && start + word.text.length > spot.start
    );
    if (words[0].line !== first || words[words.length - 1].line !== last) return [];
    const isPart = spot.fit === "part" || lines.some((line) => line.cut);
    const box = words.filter(({ line }) => line === first).map((word) => boxOf(word, spot)).reduce(union);
    const doubt = words.every(({ word }) => word.sure) ? undefined : "OCR is not sure of that reading";
    // Punctuation beside an OCR line is as often a misread icon as not, so it tells no two labels apart.
    return [{ text: lines.map((line) => line.text).join(" "), box, fit: isPart ? "part" : "whole", doubt }];
  });
}

function nextLine({ box, words }: SeenLine, later: SeenLine[]): SeenLine | undefined {
  const beside = ({ box: other }: SeenLine) =>
    other.x > box.x && gapX(box, other) <= 1.3 * box.height && -gapY(box, other) >= box.height / 2;
  const below = ({ box: other }: SeenLine) =>
    other.y > box.y + box.height / 2 && gapY(box, other) <= 1.2 * box.height && gapX(box, other) < 0;
  return later.find(beside) ?? (words.length >= MIN_WORDS_TO_WRAP ? later.find(below) : undefined);
}

/** Letters that OCR takes for each other, as one. */
export function shapeOf(text: string): string {
  return fold(text).replace(/[l1|!]/g, "i").replace(/[0ec]/g, "o").replaceAll("rn", "m").replaceAll(" ", "");
}

function mayBeMisread(line: SeenLine, wanted: string): boolean {
  if (line.words.length === 0) {
    const letters = line.box.width / line.box.height / LETTER_WIDTH;
    return letters >= 3 && letters >= wanted.length / 1.5 && letters <= wanted.length * 1.5;
  }
  if (Math.abs(line.text.length - wanted.length) > 3) return false;
  const allowed = line.words.every((word) => word.sure) ? 0 : 1;
  return editDistance(shapeOf(line.text), shapeOf(wanted)) <= allowed;
}

/** The lines are in reading order, and so are the matches. */
export function matchLines(all: SeenLine[], wanted: string): OcrMatch[] {
  const lines = all.filter(({ words }) => words.length > 0);
  const hasSeveralWords = /\S\s+\S/.test(wanted);
  const matches = lines.flatMap((line, index) => {
    const found = matchAcross([line], wanted);
    const chain = [line];
    // Until what follows the first line could hold all of the text.
    for (let length = 0; hasSeveralWords && length < wanted.length; length += chain[chain.length - 1].text.length) {
      const next = nextLine(chain[chain.length - 1], lines.slice(index + 1).filter((each) => !chain.includes(each)));
      if (!next) break;
      chain.push(next);
      found.push(...matchAcross(chain, wanted));
    }
    return found;
  });
  if (matches.some((match) => match.fit === "whole")) return matches;
  // Were the label "Save" misread or not read, a click would go to "Save As".
  const rival = all.find((line) => mayBeMisread(line, wanted) && !matches.some(({ text }) => text === line.text));
  const doubt = rival && `the label at ${rival.box.x},${rival.box.y} may be the whole text, misread`;
  return matches.map((match) => ({ ...match, doubt: match.doubt ?? doubt }));
}
