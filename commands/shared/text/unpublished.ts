// The parts of a window that show something of which its tree says nothing.
import { passOver } from "../../../backends/errors.ts";
import { intersect, isInside, pad, sameBox, union } from "../../../backends/geometry.ts";
import type { Box, Pixels } from "../../../backends/types.ts";
import { boundsOf, crop, distance, fill, wordsOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import { obstructionOf, type Pane } from "./panes.ts";

/** Leaves out a frame, and a scroll bar. */
const MARGIN_PX = 16;
/** An element draws its focus and its shadow outside its box. */
const GLOW_PX = 3;
const BLACK = 0;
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

/** Whether the box shows something beside those elements. `shot` is a picture of `area`. */
function showsMore(box: Box, margin: number, elements: Box[], shot: Pixels, area: Box): boolean {
  const inner = intersect(pad(box, -Math.min(margin, box.height >> 2)), area);
  if (!inner) return true;
  const pixels = crop(shot, { ...inner, x: inner.x - area.x, y: inner.y - area.y });
  for (const each of elements) fill(pixels, pad({ ...each, x: each.x - inner.x, y: each.y - inner.y }, GLOW_PX), BLACK);
  return hasInk(pixels);
}

/** Those of a tree's blanks that are not seen to be empty, and those of its suspects that are seen not to be. */
export async function unpublishedParts(
  { window, tree = [], blanks = [], suspects = [] }: Pick<Pane, "window" | "tree" | "blanks" | "suspects">,
  context: Context,
): Promise<Box[]> {
  if (blanks.length + suspects.length === 0) return [];
  const desk = await context.desk();
  const [stack, size] = await Promise.all([desk.stack(), desk.size()]);
  const area = !obstructionOf(window, stack) && intersect([...blanks, ...suspects].reduce(union), boundsOf(size));
  const shot = area && await desk.capture(area).catch(passOver(context.signal));
  if (!area || !shot) return blanks;
  const above = stack.slice(0, stack.findIndex(({ id }) => id === window.id)).map(({ frame }) => frame);
  const listed = tree.flatMap(({ box, role, name }) =>
    box && role !== "group" && (role !== "toggle button" || name) ? [box] : []
  );
  const titles = tree.flatMap(({ box, role }) => box && role.endsWith("header") ? [box] : []);
  const known = (suspect: Box): Box[] =>
    [...above, ...blanks, ...listed.filter((box) => !isInside(suspect, box) || sameBox(suspect, box))].filter((box) =>
      intersect(box, suspect)
    );
  return [
    ...blanks.filter((box) => showsMore(box, MARGIN_PX, titles, shot, area)),
    ...suspects.filter((box) => intersect(box, area) && showsMore(box, GLOW_PX, known(box), shot, area)),
  ];
}
