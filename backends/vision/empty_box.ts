import type { Pixels } from "../types.ts";
import { blobsOf } from "./blobs.ts";
import { distance, wordsOf } from "./pixels.ts";

const [INK, LEAST_SIDE] = [24, 10];

/** Whether the leftmost thing in a table's cell is a square with nothing in it, as a check box that is not ticked is. */
export function beginsWithEmptyBox(cell: Pixels): boolean {
  const { width, height } = cell;
  const words = wordsOf(cell);
  const at = (x: number, y: number): number => words[y * width + x];
  const background = at(width >> 1, 0);
  const mask = Uint8Array.from(words, (colour) => Number(distance(colour, background) > INK));
  const [first] = blobsOf(mask, cell, ({ box }) => box.height < height && box.height >= LEAST_SIDE / 2)
    .map(({ box }) => box).sort((a, b) => a.x - b.x);
  if (!first || first.height < LEAST_SIDE || Math.abs(first.width - first.height) > 1) return false;
  const { x, y, width: side } = first;
  // Its corners may be round, and its inside shaded.
  const inset = Math.ceil(side / 5);
  const steps = Array.from({ length: side - 2 * inset }, (_, step) => inset + step);
  const middle = at(x + (side >> 1), y + (side >> 1));
  return steps.every((step) => mask[y * width + x + step] && mask[(y + step) * width + x]) &&
    steps.every((down) => steps.every((across) => distance(at(x + across, y + down), middle) <= INK));
}
