// The parts of a window that show something of which its tree says nothing.
import { passOver } from "../../../backends/errors.ts";
import { intersect, pad } from "../../../backends/geometry.ts";
import type { Box, Pixels, WindowInfo } from "../../../backends/types.ts";
import { boundsOf, distance, wordsOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import { obstructionOf } from "./panes.ts";

/** Leaves out a frame, and a scroll bar. */
const MARGIN_PX = 16;
/** A short word has more sharp changes than this along its rows, and shading or a dividing line has none. */
const [LEAST_EDGES, SHARP] = [40, 64];

function hasInk(pixels: Pixels): boolean {
  const [words, { width }] = [wordsOf(pixels), pixels];
  let edges = 0;
  for (let at = width + 1; at < words.length && edges < LEAST_EDGES; at++) {
    const isEdge = words[at] !== words[at - 1] && at % width !== 0 && distance(words[at], words[at - 1]) > SHARP;
    if (isEdge && words[at] !== words[at - width]) edges++;
  }
  return edges >= LEAST_EDGES;
}

/** Those of a tree's blanks that are not seen to be empty. */
export async function unpublishedParts(window: WindowInfo, blanks: Box[] = [], context: Context): Promise<Box[]> {
  if (blanks.length === 0) return [];
  const desk = await context.desk();
  const [stack, size] = await Promise.all([desk.stack(), desk.size()]);
  if (obstructionOf(window, stack)) return blanks;
  const parts: Box[] = [];
  for (const box of blanks) {
    const inner = intersect(pad(box, -Math.min(MARGIN_PX, box.height >> 2)), boundsOf(size));
    const pixels = inner && await desk.capture(inner).catch(passOver(context.signal));
    if (!pixels || hasInk(pixels)) parts.push(box);
  }
  return parts;
}
