// Follows the edges of a picture round its shapes, and tells what may be text from borders and frames.
import type { Box, Pixels } from "../../types.ts";
import { ACROSS, DOWN, type Edges, findEdges, NEAR_RULE, ON_RULE, straightRun, VISITED } from "./edges.ts";
import { removeRules } from "./rules.ts";

export interface Shapes {
  /** What may be a letter, several touching letters, an accent or an icon. */
  glyphs: Box[];
  /** Upright borders. No line of text runs across one. */
  walls: Box[];
}

/** The height of the small letters of 9 px text. */
export const MIN_LETTER = 4;
const MAX_GLYPH_HEIGHT = 140;
/** More than an ellipsis has. */
const MIN_DOTS = 5;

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

/** A check box, a terminal's cursor, or a button too short for its borders to count as rules. */
function isFrame(edges: Edges, { x, y, width, height }: Box): boolean {
  if (width < 4 || height < 10) return false;
  const corner = (right: number, down: number) => (y + down) * edges.stride + x + right;
  const level = (margin: number) =>
    [0, height].every((down) => straightRun(edges, corner(margin, down), ACROSS) >= width - 2 * margin);
  const upright = (margin: number) =>
    [0, width].every((right) => straightRun(edges, corner(right, margin), DOWN) >= height - 2 * margin);
  // The stem of a letter is a rectangle too, but a slimmer one.
  if (height <= 2.9 * width && level(0) && upright(0)) return true;
  if (width >= 10 && level(Math.ceil(width / 5)) && upright(Math.ceil(height / 5))) return true;
  const isRounded = !(edges.corners[corner(0, 0)] & ACROSS) && !(edges.corners[corner(0, height)] & ACROSS);
  const hasLevelStretch = (down: number) => {
    const starts = Array.from({ length: width >> 2 }, (_, index) => corner(4 * index, down));
    return starts.some((from) => straightRun(edges, from, ACROSS) >= Math.min(24, width / 3));
  };
  return isRounded && width >= Math.max(24, 1.3 * height) && hasLevelStretch(0) && hasLevelStretch(height);
}

/** What is left of a cell's or a tab's border once its long sides have gone. */
function isBorderPiece(edges: Edges, { box, touchesRule, ruleSpan }: Outline): boolean {
  if (ruleSpan >= 8 && ruleSpan >= 0.8 * box.height && box.width <= 2 * box.height) return true;
  const isLevel = (y: number) => straightRun(edges, y * edges.stride + box.x + (box.width >> 2), ACROSS) >= 16;
  return touchesRule &&
    (box.width <= Math.max(1, box.height / 8) || isLevel(box.y) || box.height >= 20 && isLevel(box.y + box.height));
}

/** A focus ring is a row of dots, along which its button's border and label would join into one shape. */
function withoutDottedLines(glyphs: Box[]): Box[] {
  const dots = glyphs.filter(({ width, height }) => Math.min(width, height) <= 2 && Math.max(width, height) <= 4);
  const dotted = new Set<Box>();
  for (const [along, across, length] of [["x", "y", "width"], ["y", "x", "height"]] as const) {
    for (const row of Map.groupBy(dots, (dot) => dot[across]).values()) {
      row.sort((a, b) => a[along] - b[along]);
      for (let start = 0, end = 1; end <= row.length; end++) {
        if (end < row.length && row[end][along] - row[end - 1][along] - row[end - 1][length] <= 2) continue;
        if (end - start >= MIN_DOTS) row.slice(start, end).forEach((dot) => dotted.add(dot));
        start = end;
      }
    }
  }
  return glyphs.filter((glyph) => !dotted.has(glyph));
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
  return { glyphs: withoutDottedLines(glyphs), walls };
}
