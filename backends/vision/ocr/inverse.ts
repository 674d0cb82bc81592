// In inverse video the first and last letters touch the sides of their block, and would be taken for its border.
import { intersect } from "../../geometry.ts";
import type { Box, Pixels } from "../../types.ts";
import { wordsOf } from "../pixels.ts";
import { contrast } from "./edges.ts";

const MIN_HEIGHT = 10;
const MAX_HEIGHT = 64;
/** Width against height: three letters of a terminal. A bold Z is a flat-topped block too, but a narrower one. */
const MIN_SHAPE = 1.3;
const MIN_CONTRAST = 64;
/** A block with this many plain columns at each side is read as it is. */
const MARGIN = 2;

interface Block extends Box {
  fill: number;
  /** The colour around it, which its letters have too. */
  ground: number;
}

/** The block under a run of one colour, if there is one and it holds nothing but letters of the ground's colour. */
function blockUnder(colours: Int32Array, stride: number, start: number, width: number): Block | undefined {
  const [fill, ground] = [colours[start], colours[start - stride]];
  const full = contrast(fill, ground);
  if (full < MIN_CONTRAST) return undefined;
  let [height, filled, filledInLast, isTight] = [0, 0, 0, false];
  for (let row = start; row < colours.length && height <= MAX_HEIGHT; row += stride, height++) {
    let [inRow, touches] = [0, false];
    for (let x = 0; x < width; x++) {
      const colour = colours[row + x];
      const away = colour === fill ? 0 : contrast(colour, fill);
      if (away > 0 && away + contrast(colour, ground) > full + 4) return undefined;
      if (away < full / 4) inRow++;
      else touches ||= x < MARGIN || x >= width - MARGIN;
    }
    if (inRow < width / 10) break;
    [filled, filledInLast, isTight] = [filled + inRow, inRow, isTight || touches];
  }
  const last = start + (height - 1) * stride;
  const isBlock = height >= MIN_HEIGHT && height <= MAX_HEIGHT && width >= MIN_SHAPE * height &&
    filled > 0.6 * width * height && filledInLast > 0.7 * width &&
    // One with round corners is wider in its middle, and keeps its letters clear of its sides.
    [last, start + (height >> 1) * stride].every((row) => colours[row - 1] !== fill && colours[row + width] !== fill);
  return isBlock && isTight
    ? { x: start % stride, y: Math.floor(start / stride), width, height, fill, ground }
    : undefined;
}

// A function of its own, so that it is compiled after a few rows of a process's only picture.
function addBlocks(colours: Int32Array, stride: number, y: number, blocks: Block[]): void {
  for (let at = y * stride, end = at + stride; at < end;) {
    const start = at;
    const colour = colours[at++];
    while (at < end && colours[at] === colour) at++;
    if (at - start < MIN_SHAPE * MIN_HEIGHT) continue;
    const above = colours[start - stride];
    if (above === colour || above !== colours[at - 1 - stride]) continue;
    const block = blockUnder(colours, stride, start, at - start);
    if (block && !blocks.some((other) => intersect(other, block))) blocks.push(block);
  }
}

/** The picture with such blocks drawn as plain text. It is the same object where there is none. */
export function withoutInverseVideo(pixels: Pixels): Pixels {
  const colours = wordsOf(pixels);
  const blocks: Block[] = [];
  for (let y = 1; y <= pixels.height - MIN_HEIGHT; y++) addBlocks(colours, pixels.width, y, blocks);
  if (blocks.length === 0) return pixels;
  const bgrx = new Uint8Array(pixels.bgrx);
  const clamped = new Uint8ClampedArray(bgrx.buffer);
  for (const { x, y, width, height, fill, ground } of blocks) {
    const sums = [0, 8, 16].map((shift) => (fill >> shift & 255) + (ground >> shift & 255));
    for (let row = y; row < y + height; row++) {
      for (let at = 4 * (row * pixels.width + x), end = at + 4 * width; at < end; at += 4) {
        sums.forEach((sum, channel) => clamped[at + channel] = sum - bgrx[at + channel]);
      }
    }
  }
  return { ...pixels, bgrx };
}
