import type { Size } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { blank, wordsOf } from "./pixels.ts";

/** For each new pixel along one axis: the first old pixel that it covers, and `count` shares that add up to 256. */
interface Taps {
  count: number;
  first: Int32Array;
  shares: Int32Array;
}

function tapsFor(from: number, to: number): Taps {
  const count = Math.min(from, from % to === 0 ? from / to : Math.ceil(from / to) + 1);
  const first = new Int32Array(to);
  const shares = new Int32Array(to * count);
  for (let index = 0; index < to; index++) {
    first[index] = Math.min(Math.floor(index * from / to), from - count);
    for (let tap = 0, given = 0; tap < count; tap++) {
      const covered = ((first[index] + tap + 1) * to - index * from) / from;
      const total = Math.round(256 * Math.min(1, Math.max(0, covered)));
      shares[index * count + tap] = total - given;
      given = total;
    }
  }
  return { count, first, shares };
}

// Both passes keep red and blue in one number and green in another: with shares out of 256, neither overflows.
const RED_BLUE = 0xff00ff;
const GREEN = 0xff00;

function blend(words: Int32Array, at: number, step: number, shares: Int32Array, share: number, count: number): number {
  let redBlue = 0x800080, green = 0x8000;
  for (const end = share + count; share < end; share++, at += step) {
    redBlue = (redBlue + Math.imul(words[at] & RED_BLUE, shares[share])) | 0;
    green = (green + Math.imul(words[at] & GREEN, shares[share])) | 0;
  }
  return ((redBlue >>> 8) & RED_BLUE) | ((green >>> 8) & GREEN);
}

// Most of a screen is flat, and where all taps agree there is nothing to blend. Three taps serve down to half size.
function blendDown(words: Int32Array, taps: Taps, index: number, row: Int32Array): void {
  const { count, shares } = taps;
  const width = row.length, last = (count - 1) * width, middle = (count >> 1) * width;
  for (let x = 0, at = taps.first[index] * width; x < width; x++, at++) {
    const word = words[at];
    const isFlat = count <= 3 && word === words[at + middle] && word === words[at + last];
    row[x] = isFlat ? word : blend(words, at, width, shares, index * count, count);
  }
}

function blendAcross(row: Int32Array, { count, first, shares }: Taps, out: Int32Array, start: number): void {
  const last = count - 1, middle = count >> 1;
  for (let x = 0; x < first.length; x++) {
    const at = first[x], word = row[at];
    const isFlat = count <= 3 && word === row[at + middle] && word === row[at + last];
    out[start + x] = isFlat ? word : blend(row, at, 1, shares, x * count, count);
  }
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

/** Leaves the rows of `resized` that come only from `kept` rows as they are, and tells for each whether it did. */
export function blendInto(resized: Pixels, pixels: Pixels, kept?: boolean[], taps = tapsFor): boolean[] {
  const [words, out] = [wordsOf(pixels), wordsOf(resized)];
  const [across, down] = [taps(pixels.width, resized.width), taps(pixels.height, resized.height)];
  const row = new Int32Array(pixels.width);
  return Array.from(down.first, (first, y) => {
    if (kept?.slice(first, first + down.count).every(Boolean)) return true;
    blendDown(words, down, y, row);
    blendAcross(row, across, out, y * resized.width);
    return false;
  });
}

/** Each new pixel is the mean of the area that it covers, so thin lines survive shrinking and edges stay sharp when magnified. */
export function resize(pixels: Pixels, size: Size): Pixels {
  if (sameSize(size, pixels)) return pixels;
  const resized = blank(size);
  blendInto(resized, pixels);
  return resized;
}

/** Between the two nearest old pixels, by its distance from each. */
function smoothTaps(from: number, to: number): Taps {
  const [first, shares] = [new Int32Array(to), new Int32Array(2 * to)];
  for (let index = 0; index < to; index++) {
    const place = Math.max(0, Math.min(from - 1, (index + 0.5) * from / to - 0.5));
    first[index] = Math.min(Math.floor(place), from - 2);
    const share = Math.round(256 * (place - first[index]));
    shares.set([256 - share, share], 2 * index);
  }
  return { count: 2, first, shares };
}

/** As toolkits resize an icon: one that is magnified is blurred. */
export function stretch(pixels: Pixels, size: Size): Pixels {
  if (size.width <= pixels.width) return resize(pixels, size);
  const stretched = blank(size);
  blendInto(stretched, pixels, undefined, smoothTaps);
  return stretched;
}

export function scaledSize({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

const PATCH = 28;

/** About what a picture costs a model: one token for each patch of 28 px. */
export function tokensFor({ width, height }: Size): number {
  return Math.ceil(width / PATCH) * Math.ceil(height / PATCH);
}

/** The largest scale, up to `wanted`, at which a picture keeps within both limits. */
export function fittingScale(size: Size, wanted: number, maxEdge: number, maxTokens: number): number {
  const longest = Math.max(size.width, size.height);
  let scale = Math.min(wanted, maxEdge / longest, Math.sqrt(maxTokens * PATCH ** 2 / (size.width * size.height)));
  while (tokensFor(scaledSize(size, scale)) > maxTokens) scale -= 1 / longest;
  return scale;
}
