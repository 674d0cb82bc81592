// Things that look like icons, in a window that does not say what it holds.
import { area, type Box, intersect, pad } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { type Blob, blobsOf } from "../blobs.ts";
import { boundsOf, distance, wordsOf } from "../pixels.ts";

const EDGE_CONTRAST = 32;
const MIN_SIDE = 8;
const MAX_SIDE = 96;
/** Strokes within twice this of each other are one drawing. */
const REACH = 2;

/** Clears the runs of ones that are too long for an icon, along lines that are `lineStep` apart. */
function dropRules(mask: Uint8Array, lines: number, lineStep: number, length: number, step: number): void {
  for (let line = 0; line < lines; line++) {
    for (let index = 0, at = line * lineStep, run = 0; index <= length; index++, at += step) {
      if (index < length && mask[at]) run++;
      else {
        if (run > MAX_SIDE) { for (let back = 1; back <= run; back++) mask[at - back * step] = 0; }
        run = 0;
      }
    }
  }
}

/** The edges, without those of text, frames and rules, and thickened so that a drawing's strokes join. */
function inkOf(pixels: Pixels, text: Box[]): Uint8Array {
  const { width, height } = pixels;
  const words = wordsOf(pixels);
  const [upright, level, ink] = [0, 1, 2].map(() => new Uint8Array(words.length));
  for (let at = width; at < words.length; at++) {
    if (distance(words[at], words[at - 1]) > EDGE_CONTRAST && at % width > 0) upright[at] = 1;
    if (distance(words[at], words[at - width]) > EDGE_CONTRAST) level[at] = 1;
  }
  dropRules(upright, width, 1, height, width);
  dropRules(level, height, width, width, 1);
  for (
    const { x, y, width: length, height: rows } of text.flatMap((box) =>
      intersect(pad(box, REACH), boundsOf(pixels)) ?? []
    )
  ) {
    for (let start = y * width + x, row = 0; row < rows; row++, start += width) {
      for (const mask of [upright, level]) mask.fill(0, start, start + length);
    }
  }
  for (let at = 0; at < words.length; at++) {
    if (!upright[at] && !level[at]) continue;
    const x = at % width, y = (at - x) / width;
    for (let row = Math.max(0, y - REACH); row < Math.min(height, y + REACH); row++) {
      ink.fill(1, row * width + Math.max(0, x - REACH), row * width + Math.min(width, x + REACH));
    }
  }
  return ink;
}

function isIconLike({ box, count }: Blob): boolean {
  const [short, long] = [box.width, box.height].map((side) => side - 2 * REACH).sort((a, b) => a - b);
  const isMinus = box.width > box.height && long <= 2 * MIN_SIDE && short >= 2;
  return long >= MIN_SIDE && long <= MAX_SIDE && (long <= 2.6 * short || isMinus) && count >= 0.15 * area(box);
}

function liesMostlyIn(box: Box, other: Box): boolean {
  const shared = intersect(box, other);
  return shared !== null && area(shared) > area(box) / 2;
}

/** Small, compact drawings in reading order, other than the letters of `text` and the frames around it or each other. */
export function findShapes(pixels: Pixels, text: Box[]): Box[] {
  const boxes = blobsOf(inkOf(pixels, text), pixels, isIconLike)
    .map(({ box }) => intersect(pad(box, -REACH), boundsOf(pixels)) ?? box)
    .filter((box) => !text.some((line) => intersect(box, line)));
  return boxes.filter((box) => !boxes.some((inner) => area(inner) < area(box) && liesMostlyIn(inner, box)))
    .sort((a, b) => a.y - b.y || a.x - b.x);
}
