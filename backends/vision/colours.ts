import { area } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { blobsOf } from "./blobs.ts";
import { type Colour, distance, type Match, wordsOf } from "./pixels.ts";

/** Fewer are the soft edge of something else. */
const MIN_PIXELS = 4;

/**
 * The patches whose red, green and blue are each within `tolerance` of a colour's, largest first.
 * The score is the share of its box that a patch fills.
 */
export function matchColour(pixels: Pixels, colour: Colour, tolerance: number): Match[] {
  const words = wordsOf(pixels);
  const mask = new Uint8Array(words.length);
  for (let at = 0; at < words.length; at++) if (distance(words[at], colour) <= tolerance) mask[at] = 1;
  return blobsOf(mask, pixels, ({ count }) => count >= MIN_PIXELS)
    .sort((a, b) => b.count - a.count || a.box.y - b.box.y || a.box.x - b.box.x)
    .map(({ box, count }) => ({ box, score: count / area(box) }));
}
