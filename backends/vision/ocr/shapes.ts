// Finds the outlines in a picture. An outline runs between pixels that differ, so it is the same for dark on light
// and light on dark, and a gap of one pixel keeps two shapes apart.
import type { Box, Pixels } from "../../types.ts";
import { wordsOf } from "../pixels.ts";

export interface Shapes {
  /** What may be a letter, several touching letters, an accent or an icon. */
  glyphs: Box[];
  /** Upright borders. No line of text runs across one. */
  walls: Box[];
}

/** The height of the small letters of 9 px text. */
export const MIN_LETTER = 4;
/** Under the contrast of a dimmed 9 px letter, and over the steps of a gradient or a shadow. */
const MIN_CONTRAST = 22;
/** Longer than any straight stroke of a letter. */
const RULE_WIDTH = 48;
const RULE_HEIGHT = 72;
const MAX_RULE_BREAK = 12;
const MAX_GLYPH_HEIGHT = 140;

// What is known of the top left corner of a pixel.
const ACROSS = 1;
const DOWN = 2;
const ON_RULE = 4;
const NEAR_RULE = 8;
const VISITED = 16;

interface Edges {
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

function findEdges(pixels: Pixels): Edges {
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
function straightRun({ corners, stride }: Edges, from: number, direction: number): number {
  const [step, side, crossing] = direction === ACROSS ? [1, stride, DOWN] : [stride, 1, ACROSS];
  let length = 0;
  for (let at = from; corners[at] & direction; at += step) {
    if (length > 0 && (corners[at] | corners[at - side]) & crossing) break;
    length++;
  }
  return length;
}

interface Rule {
  from: number;
  length: number;
  direction: number;
}

/** The short pieces that a level rule goes on in, after grid lines or the tails of letters have broken it. */
function continuations(edges: Edges, from: number, length: number): Rule[] {
  const { corners, stride } = edges;
  const isPlain = (at: number) => corners[at] & ACROSS && !((corners[at] | corners[at - stride]) & DOWN);
  const pieces: Rule[] = [];
  for (const [start, step] of [[from - 1, -1], [from + length, 1]]) {
    for (let at = start, gap = 0, run = 0; gap <= MAX_RULE_BREAK && run < RULE_WIDTH; at += step) {
      if (isPlain(at)) {
        run++;
        continue;
      }
      if (run >= 3) pieces.push({ from: (step > 0 ? at - run : at + 1) - 1, length: run + 1, direction: ACROSS });
      [gap, run] = [run >= 3 ? 1 : gap + run + 1, 0];
    }
  }
  return pieces;
}

/** Takes borders, grid lines and underlines out, so that the text they touch stands alone. Gives the upright ones. */
function removeRules(edges: Edges): Box[] {
  const { corners, stride, starts } = edges;
  const rules: Rule[] = [];
  for (const from of starts) {
    const edge = corners[from];
    if (edge & ACROSS && (!(corners[from - 1] & ACROSS) || (edge | corners[from - stride]) & DOWN)) {
      const length = straightRun(edges, from, ACROSS);
      if (length >= RULE_WIDTH) rules.push({ from, length, direction: ACROSS }, ...continuations(edges, from, length));
    }
    if (edge & DOWN && (!(corners[from - stride] & DOWN) || (edge | corners[from - 1]) & ACROSS)) {
      const length = straightRun(edges, from, DOWN);
      if (length >= RULE_HEIGHT) rules.push({ from, length, direction: DOWN });
    }
  }
  const walls: Box[] = [];
  for (const { from, length, direction } of rules) {
    if (direction === DOWN) {
      for (let step = 0; step < length; step++) corners[from + step * stride] &= ~DOWN;
      walls.push({ x: from % stride, y: Math.floor(from / stride), width: 0, height: length });
    } else {
      for (let at = from; at < from + length; at++) corners[at] = corners[at] & ~ACROSS | ON_RULE | NEAR_RULE;
      corners[from + length] |= ON_RULE;
      // The outline of a faint rounded corner may stop short of the rule that it continues.
      for (let near = 0; near < 25; near++) {
        const offset = (near % 5 - 2) * stride + Math.floor(near / 5) - 2;
        corners[from + offset] |= NEAR_RULE;
        corners[from + length + offset] |= NEAR_RULE;
      }
    }
  }
  return walls;
}

interface Outline {
  box: Box;
  touchesRule: boolean;
  /** How far apart the highest and the lowest rule beside it are. */
  ruleSpan: number;
}

function trace({ corners, stride }: Edges, start: number, pending: number[]): Outline {
  let seen = 0;
  let left = stride, right = 0, top = corners.length, bottom = 0, firstRule = corners.length, lastRule = -1;
  for (let at: number | undefined = start; at !== undefined; at = pending.pop()) {
    const corner = corners[at];
    if (corner & VISITED) continue;
    corners[at] = corner | VISITED;
    const y = at / stride | 0;
    const x = at - y * stride;
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < top) top = y;
    if (y > bottom) bottom = y;
    seen |= corner;
    if (corner & NEAR_RULE) {
      firstRule = Math.min(firstRule, y);
      lastRule = Math.max(lastRule, y);
    }
    if (corner & ACROSS) pending.push(at + 1);
    if (corner & DOWN) pending.push(at + stride);
    if (x > 0 && corners[at - 1] & ACROSS) pending.push(at - 1);
    if (y > 0 && corners[at - stride] & DOWN) pending.push(at - stride);
  }
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  return { box, touchesRule: (seen & ON_RULE) !== 0, ruleSpan: lastRule - firstRule };
}

/** A check box, or a button too short for its borders to count as rules. */
function isFrame(edges: Edges, { x, y, width, height }: Box): boolean {
  if (width < 10 || height < 10) return false;
  const corner = (right: number, down: number) => (y + down) * edges.stride + x + right;
  const level = (margin: number) =>
    [0, height].every((down) => straightRun(edges, corner(margin, down), ACROSS) >= width - 2 * margin);
  const upright = (margin: number) =>
    [0, width].every((right) => straightRun(edges, corner(right, margin), DOWN) >= height - 2 * margin);
  if (level(Math.ceil(width / 5)) && upright(Math.ceil(height / 5))) return true;
  const isRounded = !(edges.corners[corner(0, 0)] & ACROSS) && !(edges.corners[corner(0, height)] & ACROSS);
  return isRounded && width >= 24 && width > height && level(Math.ceil(width / 3));
}

/** What is left of a cell's or a tab's border once its long sides have gone. */
function isBorderPiece(edges: Edges, { box, touchesRule, ruleSpan }: Outline): boolean {
  if (ruleSpan >= 8 && ruleSpan >= 0.8 * box.height && box.width <= 2 * box.height) return true;
  const isLevel = (y: number) => straightRun(edges, y * edges.stride + box.x + (box.width >> 2), ACROSS) >= 16;
  return touchesRule && (box.width <= 1 || isLevel(box.y) || box.height >= 20 && isLevel(box.y + box.height));
}

export function findShapes(pixels: Pixels): Shapes {
  const edges = findEdges(pixels);
  const walls = removeRules(edges);
  const glyphs: Box[] = [];
  const pending: number[] = [];
  for (const start of edges.starts) {
    if (edges.corners[start] & VISITED || !(edges.corners[start] & (ACROSS | DOWN))) continue;
    const outline = trace(edges, start, pending);
    const { box, touchesRule } = outline;
    if (box.height > MAX_GLYPH_HEIGHT || touchesRule && box.height <= MIN_LETTER) continue;
    if (isBorderPiece(edges, outline) || isFrame(edges, box)) {
      walls.push({ ...box, width: 0 }, { ...box, x: box.x + box.width, width: 0 });
    } else if (box.width > 0 && box.height > 0) {
      glyphs.push(box);
    }
  }
  return { glyphs, walls };
}
