// Finds words in a text. Case, spacing and diacritics do not count, and one word is never taken for another.
import { fold } from "../../../backends/text.ts";

/** From the best: all of a label; all but its punctuation, as "Name" is of "Name:"; some of its words. */
export const FITS = ["whole", "decorated", "part"] as const;
export type Fit = typeof FITS[number];

/** Offsets into the text that was searched. */
export interface Spot {
  start: number;
  end: number;
  fit: Fit;
}

/** One folded character, and where it came from. */
interface Unit {
  character: string;
  start: number;
  end: number;
  afterSpace: boolean;
}

const WORD = /[\p{L}\p{N}\p{M}_]/u;
const DIGIT = /\p{N}/u;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
/** In the languages that put it first, folded. */
const NEGATION = /^(don'?t|do not|never|no[nt]?|nicht|nie(t|mals)?|ne pas|nao|nunca|не) /;

export function squeezed(text: string): string {
  return fold(text).replaceAll(" ", "");
}

function unitsOf(text: string): Unit[] {
  const units: Unit[] = [];
  let [start, afterSpace] = [0, false];
  for (const original of text) {
    const end = start + original.length;
    if (/\s/.test(original)) afterSpace = true;
    for (const character of original > " " && original <= "~" ? original.toLowerCase() : squeezed(original)) {
      units.push({ character, start, end, afterSpace });
      afterSpace = false;
    }
    start = end;
  }
  return units;
}

/** Whether a word goes on across the start of the unit at `index`. "don't", "1.5" and "-5" are each one word. */
function isInsideWord(units: Unit[], index: number): boolean {
  const touches = (at: number, kind: RegExp) =>
    at >= 0 && at < units.length && kind.test(units[at].character) && !UNSPACED.test(units[at].character);
  const isTight = (at: number) => !units[at]?.afterSpace;
  const joins = (at: number) =>
    isTight(at) && isTight(at + 1) &&
    (touches(at, /'/) && touches(at - 1, WORD) && touches(at + 1, WORD) ||
      touches(at, /[.,:]/) && touches(at - 1, DIGIT) && touches(at + 1, DIGIT));
  const isSign = (at: number) =>
    touches(at, /[-−]/) && touches(at + 1, DIGIT) && (at === 0 || !isTight(at) || touches(at - 1, /[(:=\p{Sc}]/u));
  return isTight(index) && (touches(index - 1, WORD) || isSign(index - 1)) && touches(index, WORD) || joins(index) ||
    joins(index - 1);
}

/**
 * A whole label may be spaced in any way, unless that changes a number. Among other words a space between two
 * letters counts, or "notable" would be found in "no table".
 */
function spacingAgrees(units: Unit[], at: number, wanted: Unit[], fit: Fit): boolean {
  const kind = fit === "part" ? WORD : DIGIT;
  return wanted.every((unit, index) => {
    if (index === 0 || unit.afterSpace === units[at + index].afterSpace) return true;
    return !kind.test(unit.character) || !kind.test(wanted[index - 1].character) || UNSPACED.test(unit.character);
  });
}

/** Whether a text has anything that can be looked for. */
export function isSearchable(text: string): boolean {
  return squeezed(text) !== "";
}

export function findSpots(text: string, wantedText: string): Spot[] {
  // Most texts fail here, before any work is done a character at a time.
  if (!squeezed(text).includes(squeezed(wantedText))) return [];
  const [units, wanted] = [unitsOf(text), unitsOf(wantedText)];
  const isWord = (unit: Unit) => WORD.test(unit.character);
  const [firstLetter, lastLetter] = [units.findIndex(isWord), units.findLastIndex(isWord)];
  const spots: Spot[] = [];
  for (let at = 0; wanted.length > 0 && at + wanted.length <= units.length; at++) {
    const end = at + wanted.length;
    if (!wanted.every((unit, index) => unit.character === units[at + index].character)) continue;
    if (isInsideWord(units, at) || isInsideWord(units, end)) continue;
    const holdsAllLetters = firstLetter >= at && lastLetter < end;
    const fit = wanted.length === units.length ? "whole" : holdsAllLetters ? "decorated" : "part";
    if (!spacingAgrees(units, at, wanted, fit)) continue;
    spots.push({ start: units[at].start, end: units[end - 1].end, fit });
    at = end - 1;
  }
  return spots;
}

/** Whether a label is that text with a no in front of it, as "Don't save" is of "Save". */
export function isNegationOf(label: string, wanted: string): boolean {
  const rest = fold(label).replace(NEGATION, "");
  return rest !== fold(label) && /^\p{L}/u.test(rest) && findSpots(rest, wanted).some(({ start }) => start === 0);
}

/** Only those that fit best: a whole label hides every part of one. */
export function bestFitting<Match extends { fit: Fit }>(matches: Match[]): Match[] {
  const best = FITS.find((fit) => matches.some((match) => match.fit === fit));
  return matches.filter((match) => match.fit === best);
}
