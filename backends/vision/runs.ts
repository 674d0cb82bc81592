// Run-length packing, for pixels that must be put away within a millisecond or two.
import type { Size } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { blank, RGB_MASK, wordsOf } from "./pixels.ts";

/** One number for each run: its colour, and above that how often it repeats. Never larger than the pixels. */
export function packRuns(pixels: Pixels): Uint8Array {
  const words = wordsOf(pixels);
  const runs = new Int32Array(words.length);
  let count = 0;
  for (let start = 0; start < words.length;) {
    const end = endOfRun(words, start, Math.min(words.length, start + 256));
    runs[count++] = (words[start] & RGB_MASK) | ((end - start - 1) << 24);
    start = end;
  }
  return new Uint8Array(runs.buffer, 0, 4 * count);
}

function endOfRun(words: Int32Array, start: number, limit: number): number {
  const word = words[start];
  let end = start + 1;
  while (end < limit && words[end] === word) end++;
  return end;
}

/** Undefined when the runs do not add up to that size. */
export function unpackRuns(packed: Uint8Array, size: Size): Pixels | undefined {
  const pixels = blank(size);
  const words = wordsOf(pixels);
  let at = 0;
  for (const run of new Int32Array(new Uint8Array(packed).buffer, 0, packed.length >> 2)) {
    words.fill(run & RGB_MASK, at, at += (run >>> 24) + 1);
  }
  return at === words.length ? pixels : undefined;
}
