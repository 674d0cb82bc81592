import { area, type Box, union } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { RGB_MASK, wordsOf } from "./pixels.ts";

/** `end` where they agree up to there. */
export function firstDifference(a: Int32Array, b: Int32Array, start: number, end: number): number {
  while (start < end && ((a[start] ^ b[start]) & RGB_MASK) === 0) start++;
  return start;
}

/** Changes that are further apart than this count as separate things. */
const GAP = 8;

/**
 * The boxes in which two pictures of one size differ, in their own pixels. Changes that lie apart get a box each, so
 * that a caret here and a clock there do not add up to the large area between them.
 */
export function differences(before: Pixels, after: Pixels): Box[] {
  const { width, height } = after;
  const [a, b] = [wordsOf(before), wordsOf(after)];
  const done: Box[] = [];
  let open: Box[] = [];
  for (let y = 0; y < height; y++) {
    const start = y * width, end = start + width;
    for (let at = firstDifference(a, b, start, end); at < end; at = firstDifference(a, b, at, end)) {
      const first = at;
      let last = at;
      for (; at < end && at - last <= GAP; at++) if ((a[at] ^ b[at]) & RGB_MASK) last = at;
      let left = first - start, right = last - start + 1, top = y;
      open = open.filter((box) => {
        if (y - box.y - box.height >= GAP) done.push(box);
        else if (box.x - right >= GAP || left - box.x - box.width >= GAP) return true;
        else [left, right, top] = [Math.min(left, box.x), Math.max(right, box.x + box.width), Math.min(top, box.y)];
        return false;
      });
      open.push({ x: left, y: top, width: right - left, height: y + 1 - top });
    }
  }
  return [...done, ...open];
}

function shareThatDiffers(before: Pixels, after: Pixels, box: Box): number {
  const [a, b] = [wordsOf(before), wordsOf(after)];
  let count = 0;
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let at = y * after.width + box.x, end = at + box.width; at < end; at++) {
      if ((a[at] ^ b[at]) & RGB_MASK) count++;
    }
  }
  return count / area(box);
}

/** A caret is a solid bar, underline or terminal cell. A glyph of the same size leaves most of its box as it was. */
function isCaret(before: Pixels, after: Pixels, box: Box): boolean {
  const { width, height } = box;
  const isBar = width <= 4 && height >= 3 * width && height <= 100;
  const isUnderline = height <= 3 && width >= 5 && width <= 24;
  const isCell = height <= 48 && height >= 1.6 * width && height <= 3 * width;
  return (isBar || isUnderline || isCell) && shareThatDiffers(before, after, box) >= 0.8;
}

/** The box around all that changed, or null when that is only a caret's blink or spots under `minArea` each. */
export function changedArea(before: Pixels, after: Pixels, minArea = 0): Box | null {
  const boxes = differences(before, after).filter((box) => area(box) >= minArea);
  // Two carets are one that has moved.
  if (boxes.length === 0 || (boxes.length === 1 && isCaret(before, after, boxes[0]))) return null;
  return boxes.reduce(union);
}

/** What differs, where that is a caret which has blinked or moved. */
export function caretsIn(before: Pixels, after: Pixels): Box[] {
  const bars = differences(before, after).filter((box) => box.width <= 4 && isCaret(before, after, box));
  return bars.length <= 2 ? bars : [];
}
