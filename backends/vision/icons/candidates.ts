// The few places worth a full comparison. Nearly all others fail on their first pixels.
import type { Point, Size } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { wordsOf } from "../pixels.ts";
import { MIN_CONTRAST } from "./template.ts";

const SPAN = 3;
const PAIRS = 24;
const MISSES_ALLOWED = 3;
const SAMPLES = 128;
/** A part has no outline to set it apart, and no background to blur it. */
const MIN_CORRELATION = { whole: 0.7, part: 0.8 };
/** In levels. A part that is flatter would seem to be everywhere. */
const MIN_DEVIATION = 6;
/** A place that samples this much worse than the one beside it may still be the true one. */
const NOISE = 0.02;

/** Pixels of the icon in its most telling primary: their levels, and their offsets in the screen's bytes. */
interface Probes {
  levels: number[];
  offsets: Int32Array;
}

function levelsOf({ bgrx }: Pixels, channel: number): Uint8Array {
  const levels = new Uint8Array(bgrx.length / 4);
  for (let at = 0; at < levels.length; at++) levels[at] = bgrx[4 * at + channel];
  return levels;
}

function meanOf(levels: Uint8Array | number[]): number {
  let sum = 0;
  for (const level of levels) sum += level;
  return sum / levels.length;
}

function spreadOf(levels: Uint8Array): number {
  const mean = meanOf(levels);
  return levels.reduce((sum, level) => sum + (level - mean) ** 2, 0);
}

/** Takes `count` items from all over a list, each far from the one before. */
function scattered(items: number[], count: number, phase: number): number[] {
  return Array.from({ length: count }, (_, index) => items[Math.floor((phase + index * 0.618034) % 1 * items.length)]);
}

/** The clearly light and the clearly dark pixels, judged without the few extremes that a highlight gives. */
function lightAndDark(levels: Uint8Array): [number[], number[]] {
  const mean = meanOf(levels);
  const [high, low] = [meanOf(levels.filter((level) => level > mean)), meanOf(levels.filter((level) => level <= mean))];
  const light: number[] = [], dark: number[] = [];
  const margin = (high - low) / 8;
  levels.forEach((level, at) => level >= high - margin ? light.push(at) : level <= low + margin && dark.push(at));
  return [light, dark];
}

/** A screen, and the pixels of it that differ from the one `SPAN` to their right: on most screens, one in twenty. */
export interface Haystack {
  pixels: Pixels;
  edges: Int32Array;
}

export function haystackOf(pixels: Pixels): Haystack {
  const words = wordsOf(pixels);
  const edges = new Int32Array(words.length);
  let count = 0;
  for (let at = 0; at < words.length - SPAN; at++) if (words[at] !== words[at + SPAN]) edges[count++] = at;
  return { pixels, edges: edges.subarray(0, count) };
}

/** The icon's firmest upright edge, which must lie on an edge of the screen. Undefined for level stripes. */
function anchorOf(levels: Uint8Array, width: number): Point | undefined {
  const stepAt = (at: number): number => Math.abs(levels[at] - levels[at + SPAN]);
  let anchor: Point | undefined, firmest = 3 * MIN_CONTRAST;
  for (let y = 0; y * width < levels.length; y++) {
    for (let x = 1, at = y * width + 1; x < width - SPAN - 1; x++, at++) {
      const firmness = stepAt(at - 1) + 2 * stepAt(at) + stepAt(at + 1);
      if (firmness > firmest) [anchor, firmest] = [{ x, y }, firmness];
    }
  }
  return anchor;
}

/** Whether nearly every light probe is lighter than its dark one, with the icon's top left at that byte. */
function pairsHold(bytes: Uint8Array, at: number, pairs: Int32Array): boolean {
  for (let pair = 0, misses = 0; pair < pairs.length; pair += 3) {
    if (bytes[at + pairs[pair]] - bytes[at + pairs[pair + 1]] < pairs[pair + 2] && ++misses > MISSES_ALLOWED) {
      return false;
    }
  }
  return true;
}

function scan({ pixels, edges }: Haystack, icon: Size, anchor: Point | undefined, pairs: Int32Array): number[] {
  const { width, height, bgrx } = pixels;
  const back = anchor ? anchor.y * width + anchor.x : 0;
  const last = (height - icon.height + 1) * width - icon.width;
  const found: number[] = [];
  for (let index = 0, count = anchor ? edges.length : last + 1; index < count; index++) {
    const at = anchor ? edges[index] - back : index;
    if (at >= 0 && at <= last && pairsHold(bgrx, 4 * at, pairs) && at % width + icon.width <= width) found.push(4 * at);
  }
  return found;
}

function correlation(bytes: Uint8Array, at: number, { levels, offsets }: Probes): number {
  let sumA = 0, sumB = 0, sumAA = 0, sumBB = 0, sumAB = 0;
  for (let index = 0; index < offsets.length; index++) {
    const a = levels[index], b = bytes[at + offsets[index]];
    sumA += a, sumB += b, sumAA += a * a, sumBB += b * b, sumAB += a * b;
  }
  const count = offsets.length;
  return (count * sumAB - sumA * sumB) / Math.sqrt((count * sumAA - sumA ** 2) * (count * sumBB - sumB ** 2)) || 0;
}

/** Where the top left of `icon` may be, likeliest first. With `only`, as judged by the pixels of those indexes. */
export function candidatesFor(haystack: Haystack, icon: Pixels, only?: number[]): Point[] {
  const screen = haystack.pixels;
  const planes = [0, 1, 2].map((channel) => levelsOf(icon, channel));
  const judged = planes.map((plane) => only ? Uint8Array.from(only, (at) => plane[at]) : plane);
  const spreads = judged.map(spreadOf);
  const channel = spreads.indexOf(Math.max(...spreads));
  if (!(spreads[channel] > (only ? only.length * MIN_DEVIATION ** 2 : 0))) return [];
  const levels = planes[channel];
  const probe = (indexes: number[]): Probes => ({
    levels: indexes.map((at) => levels[at]),
    offsets: Int32Array.from(
      indexes,
      (at) => 4 * (Math.floor(at / icon.width) * screen.width + at % icon.width) + channel,
    ),
  });
  const [light, dark] = lightAndDark(judged[channel]).map((part) => only ? part.map((at) => only[at]) : part);
  const [lights, darks] = [probe(scattered(light, PAIRS, 0.2)), probe(scattered(dark, PAIRS, 0.45))];
  const pairs = Int32Array.from(lights.levels.flatMap((level, index) => {
    return [lights.offsets[index], darks.offsets[index], Math.ceil((level - darks.levels[index]) / 4)];
  }));
  const samples = probe([...scattered(light, SAMPLES / 2, 0), ...scattered(dark, SAMPLES / 2, 0)]);

  const row = 4 * screen.width;
  const scores = new Map<number, number>();
  for (const at of scan(haystack, icon, anchorOf(levels, icon.width), pairs)) {
    const score = correlation(screen.bgrx, at, samples);
    if (score >= MIN_CORRELATION[only ? "part" : "whole"]) scores.set(at, score);
  }
  const neighbours = [-row - 4, -row, -row + 4, -4, 4, row - 4, row, row + 4];
  return [...scores].filter(([at, score]) => neighbours.every((step) => (scores.get(at + step) ?? 0) <= score + NOISE))
    .sort(([, a], [, b]) => b - a)
    .map(([at]) => ({ x: at % row / 4, y: Math.floor(at / row) }));
}
