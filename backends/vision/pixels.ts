import { type Box, intersect, type Size } from "../geometry.ts";
import type { Pixels } from "../types.ts";

/** 0xRRGGBB. */
export type Colour = number;

/** Servers leave anything in a pixel's fourth byte, so every comparison masks it off. */
export const RGB_MASK = 0xffffff;

/** Something found in a picture, with a score from 0 to 1. */
export interface Match {
  box: Box;
  score: number;
}

/** The largest difference in red, green or blue. */
export function distance(a: Colour, b: Colour): number {
  if (a === b) return 0;
  return Math.max(
    Math.abs((a & 0xff) - (b & 0xff)),
    Math.abs(((a >> 8) & 0xff) - ((b >> 8) & 0xff)),
    Math.abs(((a >> 16) & 0xff) - ((b >> 16) & 0xff)),
  );
}

/** Black all over. */
export function blank({ width, height }: Size): Pixels {
  return { width, height, bgrx: new Uint8Array(width * height * 4) };
}

export function boundsOf({ width, height }: Size): Box {
  return { x: 0, y: 0, width, height };
}

/** The same memory as one 0x??RRGGBB number a pixel. */
export function wordsOf(pixels: Pixels): Int32Array {
  if (pixels.bgrx.byteOffset % 4 !== 0) pixels.bgrx = new Uint8Array(pixels.bgrx);
  return new Int32Array(pixels.bgrx.buffer, pixels.bgrx.byteOffset, pixels.width * pixels.height);
}

/** Draws `source` with its top left at x,y of `target`, leaving out what falls outside. */
export function paste(target: Pixels, source: Pixels, x: number, y: number): void {
  const shared = intersect(boundsOf(target), { x, y, width: source.width, height: source.height });
  if (!shared) return;
  for (let row = shared.y; row < shared.y + shared.height; row++) {
    const from = ((row - y) * source.width + shared.x - x) * 4;
    target.bgrx.set(source.bgrx.subarray(from, from + shared.width * 4), (row * target.width + shared.x) * 4);
  }
}

/** A copy of that box, given in the picture's own pixels. What lies outside the picture is black. */
export function crop(pixels: Pixels, box: Box): Pixels {
  const part = blank(box);
  paste(part, pixels, -box.x, -box.y);
  return part;
}

/** Paints a box, given in the picture's own pixels, in place. It may reach outside the picture. */
export function fill(pixels: Pixels, box: Box, colour: Colour): void {
  const shared = intersect(boundsOf(pixels), box);
  if (!shared) return;
  const words = wordsOf(pixels);
  for (let row = shared.y; row < shared.y + shared.height; row++) {
    const start = row * pixels.width + shared.x;
    words.fill(colour, start, start + shared.width);
  }
}

/** 16 hex digits that differ when the size or any colour does. Quick, and not made to resist forgery. */
export function digestOf(pixels: Pixels): string {
  const words = wordsOf(pixels);
  let low = Math.imul(pixels.width, 0x9e3779b1);
  let high = Math.imul(pixels.height, 0x85ebca6b);
  for (let index = 0; index < words.length; index++) {
    const colour = words[index] & RGB_MASK;
    low = Math.imul(low ^ colour, 0x2c1b3c6d);
    low ^= low >>> 15;
    high = Math.imul(high + colour + 1, 0x297a2d39);
    high ^= high >>> 13;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** A copy with 16 levels of each primary, which packs into far fewer bytes where there is a photograph. */
export function withFewerColours(pixels: Pixels): Pixels {
  const coarse = blank(pixels);
  const [words, out] = [wordsOf(pixels), wordsOf(coarse)];
  for (let index = 0; index < words.length; index++) {
    const upper = words[index] & 0xf0f0f0;
    out[index] = upper | (upper >>> 4);
  }
  return coarse;
}
