// Parts a row of glyphs into labels: at gaps wider than its spaces, and from the icons at their ends.
import { union } from "../../geometry.ts";
import type { Box } from "../../types.ts";
import { gapX } from "./box_index.ts";
import { MIN_LETTER } from "./shapes.ts";

/** In heights of a tall letter: more than any space of a proportional font. */
const MAX_SPACE = 0.85;

function bottomOf(box: Box): number {
  return box.y + box.height;
}

function isSquare(box: Box): boolean {
  return Math.abs(box.width - box.height) <= 1;
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** From left to right, where each piece is the glyphs that share columns. */
function piecesOf(glyphs: Box[]): Box[] {
  const pieces: Box[] = [];
  for (const glyph of glyphs.toSorted((a, b) => a.x - b.x)) {
    const last = pieces.at(-1);
    if (last && gapX(last, glyph) < 0) pieces[pieces.length - 1] = union(last, glyph);
    else pieces.push(glyph);
  }
  return pieces;
}

/** Whether the letters sit on an even grid, as in a terminal, where a space is as wide as a letter. */
function isFixedWidth(pieces: Box[], ascent: number): boolean {
  for (let pitch = 0.55 * ascent; pitch <= 1.15 * ascent; pitch *= 1.008) {
    let [cosines, sines] = [0, 0];
    for (const { x, width } of pieces) {
      const cells = Math.max(1, Math.round(width / pitch));
      const phase = 2 * Math.PI * ((x + width / 2) / pitch - cells / 2);
      cosines += Math.cos(phase);
      sines += Math.sin(phase);
    }
    if (Math.hypot(cosines, sines) > 0.78 * pieces.length) return true;
  }
  return false;
}

function splitAtGaps(pieces: Box[]): Box[][] {
  const baseline = quantile(pieces.map(bottomOf), 0.5);
  const ascent = Math.max(MIN_LETTER, baseline - quantile(pieces.map((piece) => piece.y), 0.1));
  const starts = [...pieces.keys()].filter((at) => at > 0 && gapX(pieces[at - 1], pieces[at]) > MAX_SPACE * ascent);
  if (starts.length === 0) return [pieces];
  const sample = Math.max(0, starts[0] - 8);
  if (pieces.length > 3 && isFixedWidth(pieces.slice(sample, sample + 20), ascent)) return [pieces];
  return [0, ...starts].map((start, index) => pieces.slice(start, starts[index]));
}

/** Whether the first or last piece of a label is a radio button, an icon or a caret: no letter hangs out like those. */
function standsOut(piece: Box, rest: Box[]): boolean {
  const letters = rest.filter((other) => other.height >= MIN_LETTER);
  if (letters.length === 0) return false;
  const text = rest.reduce(union);
  const baseline = quantile(letters.map(bottomOf), 0.3);
  const [above, below] = [text.y - piece.y, bottomOf(piece) - baseline];
  if (piece.width <= 2) return above >= 2 && below >= 2 && piece.height >= 1.3 * (baseline - text.y) + 1;
  const isIconSized = piece.height >= 10 && piece.width >= 0.7 * piece.height && piece.width <= 2 * piece.height;
  // A short word whose letters touch, such as "Try", hangs below the line too, but never above it.
  const hangsOut = above >= (isSquare(piece) ? 0 : 1) && below >= 1 && above + below >= 2;
  const isClearlyRound = isSquare(piece) && piece.height >= 1.4 * (baseline - text.y);
  return isIconSized && hangsOut && gapX(piece, text) >= (isClearlyRound ? 2 : 0.3 * piece.height);
}

/** The side of a button, where it was too faint to be known as one. A bracket stands closer to its text. */
function isBorder(piece: Box, inside: Box): boolean {
  return piece.height >= 1.6 * inside.height && piece.width < piece.height / 2 && piece.y < inside.y &&
    bottomOf(piece) > bottomOf(inside) && gapX(piece, inside) >= 0.17 * piece.height;
}

function withoutIcons(all: Box[]): Box[] {
  const inside = all.length > 2 ? all.slice(1, -1).reduce(union) : undefined;
  const pieces = all.filter((piece) => !inside || !isBorder(piece, inside));
  const apart: Box[] = [];
  while (standsOut(pieces[0], pieces.slice(1))) apart.push(...pieces.splice(0, 1));
  while (standsOut(pieces[pieces.length - 1], pieces.slice(0, -1))) apart.push(...pieces.splice(-1));
  // Unless it is a caret or square, what was taken for an icon is still read by itself, in case it is a word.
  return [pieces.reduce(union), ...apart.filter((piece) => piece.width > 2 && !isSquare(piece))];
}

export function splitLabels(glyphs: Box[]): Box[] {
  return splitAtGaps(piecesOf(glyphs)).flatMap(withoutIcons);
}
