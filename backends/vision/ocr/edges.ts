// An edge runs between two pixels that differ, so it is the same for dark on light as for light on dark, and a gap
// of one pixel keeps two shapes apart.
import type { Pixels } from "../../types.ts";
import { wordsOf } from "../pixels.ts";

/** Under the contrast of a dimmed 9 px letter, and over the steps of a gradient or a shadow. */
const MIN_CONTRAST = 22;

// What is known of the top left corner of a pixel.
export const ACROSS = 1;
export const DOWN = 2;
export const ON_RULE = 4;
export const NEAR_RULE = 8;
export const VISITED = 16;

export interface Edges {
  corners: Uint8Array;
  stride: number;
  /** The corners that an edge starts from, in reading order. */
  starts: number[];
}

/** How different two colours look, from 0 to 255. */
export function contrast(a: number, b: number): number {
  const red = Math.abs((a >> 16 & 255) - (b >> 16 & 255));
  const green = Math.abs((a >> 8 & 255) - (b >> 8 & 255));
  return 2 * red + 5 * green + Math.abs((a & 255) - (b & 255)) >> 3;
}

export function findEdges(pixels: Pixels): Edges {
  const { width, height } = pixels;
  const colours = wordsOf(pixels);
  const stride = width + 1;
  const corners = new Uint8Array(stride * (height + 1));
  const starts: number[] = [];
  for (let y = 0; y < height; y++) addRow(colours, y, width, corners, starts);
  return { corners, stride, starts };
}

// A function of its own, so that it is compiled after a few rows of a process's only picture.
function addRow(colours: Int32Array, y: number, width: number, corners: Uint8Array, starts: number[]): void {
  const up = y === 0 ? 0 : width;
  let left = colours[y * width];
  for (let at = y * width, end = at + width; at < end; at++) {
    const colour = colours[at];
    const above = colours[at - up];
    if (colour === left && colour === above) continue;
    const edge = (contrast(colour, above) > MIN_CONTRAST ? ACROSS : 0) |
      (contrast(colour, left) > MIN_CONTRAST ? DOWN : 0);
    left = colour;
    if (edge === 0) continue;
    corners[at + y] = edge;
    starts.push(at + y);
  }
}

/** How far an edge runs from a corner with an even colour on both of its sides. */
export function straightRun({ corners, stride }: Edges, from: number, direction: number): number {
  const [step, side, crossing] = direction === ACROSS ? [1, stride, DOWN] : [stride, 1, ACROSS];
  let length = 0;
  for (let at = from; corners[at] & direction; at += step) {
    if (length > 0 && (corners[at] | corners[at - side]) & crossing) break;
    length++;
  }
  return length;
}
