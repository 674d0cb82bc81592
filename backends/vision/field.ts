// The entry field that belongs to a label, in a picture of an app that publishes no tree.
import { area, type Box, centre, contains, type Point } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { boundsOf, type Colour, distance, RGB_MASK, wordsOf } from "./pixels.ts";

const SAME_COLOUR = 6;
const WIDEST_BORDER = 6;
/** In heights of the label's letters. */
const [REACH_RIGHT, REACH_BELOW, TALLEST] = [30, 3, 4];

function colourAt(pixels: Pixels, { x, y }: Point): Colour {
  return wordsOf(pixels)[y * pixels.width + x] & RGB_MASK;
}

/** The box around all of that colour that is joined to the point, unless that is only a line or a frame. */
function patchAt(pixels: Pixels, seed: Point): Box | undefined {
  const [words, { width }, colour] = [wordsOf(pixels), pixels, colourAt(pixels, seed)];
  const reached = new Set([seed.y * width + seed.x]);
  let [left, right, top, bottom] = [seed.x, seed.x, seed.y, seed.y];
  for (const at of reached) {
    const [x, y] = [at % width, Math.floor(at / width)];
    [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x), Math.min(top, y), Math.max(bottom, y)];
    for (const next of [x > 0 ? at - 1 : at, x < width - 1 ? at + 1 : at, at - width, at + width]) {
      if (next >= 0 && next < words.length && (words[next] & RGB_MASK) === colour) reached.add(next);
    }
  }
  const box = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  return reached.size > area(box) / 2 ? box : undefined;
}

/** The columns of a box that hold something else than its colour, a corner's width from its edges. */
function inkedColumns(pixels: Pixels, box: Box, colour: Colour): number[] {
  const along = (length: number): number[] => Array.from({ length: length - 4 }, (_, at) => at + 2);
  const rows = along(box.height);
  return along(box.width).filter((x) =>
    rows.some((y) => distance(colourAt(pixels, { x: box.x + x, y: box.y + y }), colour) > SAME_COLOUR)
  );
}

function fieldAt(pixels: Pixels, seed: Point, letters: number): Box | undefined {
  const box = patchAt(pixels, seed);
  if (!box) return undefined;
  // A taller one may be a list, and a shorter one a check box. A click would change either.
  if (box.height < Math.max(5, letters) || box.height > TALLEST * letters || box.width < 1.5 * box.height) {
    return undefined;
  }
  const ink = inkedColumns(pixels, box, colourAt(pixels, seed));
  // Words that keep away from both ends are a button's.
  const isCentred = ink.length > 0 && Math.min(ink[0], box.width - ink[ink.length - 1]) > box.height / 2;
  return isCentred ? undefined : box;
}

/**
 * Inside its border. The first thing to the right of the label, or else below it, if that is a box of one line in a colour of its own.
 * One in the window's colour cannot be told from a button.
 */
export function fieldBeside(pixels: Pixels, label: Box): Box | undefined {
  const { x, y, width, height } = label;
  const isInside = (point: Point): boolean => contains(boundsOf(pixels), point);
  const behind = colourAt(pixels, { x, y: Math.max(0, y - 2) });
  const standsOut = (point: Point): boolean =>
    isInside(point) && distance(colourAt(pixels, point), behind) > SAME_COLOUR;
  const right = Array.from(
    { length: REACH_RIGHT * height },
    (_, at) => ({ x: x + width + 2 + at, y: centre(label).y }),
  );
  const below = Array.from({ length: REACH_BELOW * height }, (_, at) => ({ x: x + height, y: y + height + 2 + at }));
  for (const path of [right, below]) {
    const edge = path.findIndex(standsOut);
    for (const seed of edge < 0 ? [] : path.slice(edge, edge + WIDEST_BORDER).filter(standsOut)) {
      const field = fieldAt(pixels, seed, height);
      if (field) return field;
    }
  }
}
