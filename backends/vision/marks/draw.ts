import { area, type Box, centre, intersect, pad, type Point, type Size } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { boundsOf, type Colour, distance, fill, wordsOf } from "../pixels.ts";
import { drawLabel, labelSize } from "./digits.ts";

/** In the picture's pixels. */
export interface Mark {
  digits: string;
  box: Box;
}

/** Dark enough for white digits, and bright enough to show on a dark theme. Neighbours get different ones. */
const COLOURS: Colour[] = [0xd7191c, 0x0057e7, 0x00803c, 0xa21caf, 0xb45309, 0x007c8a];
/** Keeps an outline off the letters that it goes around. */
const CLEARANCE = 2;
/** How many labels' heights away from its box a label may go when all nearer places are taken. */
const MAX_RINGS = 4;

/** The places inside the box's corners and `gap` away from it, the clearest first. */
function placesAround(box: Box, size: Size, gap: number): Box[] {
  const [left, right] = [box.x, box.x + box.width - size.width];
  const [top, bottom] = [box.y, box.y + box.height - size.height];
  const [before, after] = [box.x - size.width - gap, box.x + box.width + gap];
  const [above, below] = [box.y - size.height - gap, box.y + box.height + gap];
  const outside = [[before, top], [left, above], [after, top], [right, above], [left, below], [right, below]];
  const corners = [[before, above], [after, above], [before, below], [after, below]];
  const inside = [[left, top], [right, top], [left, bottom], [right, bottom]];
  const isRoomy = box.width >= 2 * size.width && box.height > size.height + 2 * CLEARANCE;
  return [...isRoomy ? inside : [], ...outside, ...corners, ...isRoomy ? [] : inside].map(([x, y]) => ({
    x,
    y,
    ...size,
  }));
}

/** How many pixels of text or drawing a label there would hide. */
function inkUnder(pixels: Pixels, place: Box): number {
  const words = wordsOf(pixels);
  let ink = 0;
  for (let y = place.y; y < place.y + place.height; y++) {
    for (let at = y * pixels.width + place.x, end = at + place.width - 1; at < end; at++) {
      if (distance(words[at], words[at + 1]) > 40) ink++;
    }
  }
  return ink;
}

function shared(a: Box, b: Box): number {
  const both = intersect(a, b);
  return both ? area(both) : 0;
}

function placeLabel(pixels: Pixels, mark: Mark, marks: Mark[], taken: Box[]): Box | undefined {
  const size = labelSize(mark.digits);
  // A label that lies in a neighbour's box would be read as that neighbour's.
  const others = marks.filter(({ box }) => shared(box, mark.box) < area(mark.box));
  const isFree = (place: Box): boolean => {
    return shared(place, boundsOf(pixels)) === area(size) && !taken.some((label) => intersect(pad(label, 1), place));
  };
  const pushedIn = ({ x, y }: Point): Box => {
    return {
      x: Math.max(0, Math.min(x, pixels.width - size.width)),
      y: Math.max(0, Math.min(y, pixels.height - size.height)),
      ...size,
    };
  };
  const cost = (place: Box, rank: number): number => {
    return 4 * rank + 4 * inkUnder(pixels, pad(place, -1)) +
      others.reduce((sum, { box }) => sum + shared(box, place), 0) / 2;
  };
  for (let ring = 0; ring < MAX_RINGS; ring++) {
    const places = placesAround(pad(mark.box, CLEARANCE), size, ring * size.height).map(pushedIn).filter(isFree);
    const costs = places.map(cost);
    if (places.length > 0) return places[costs.indexOf(Math.min(...costs))];
  }
  return undefined;
}

function outline(pixels: Pixels, box: Box, colour: Colour): void {
  fill(pixels, { ...box, height: 1 }, colour);
  fill(pixels, { ...box, width: 1 }, colour);
  fill(pixels, { ...box, y: box.y + box.height - 1, height: 1 }, colour);
  fill(pixels, { ...box, x: box.x + box.width - 1, width: 1 }, colour);
}

/** Joins a label to the nearest point of its box. */
function leader(pixels: Pixels, from: Point, box: Box, colour: Colour): void {
  const dx = Math.min(Math.max(from.x, box.x), box.x + box.width - 1) - from.x;
  const dy = Math.min(Math.max(from.y, box.y), box.y + box.height - 1) - from.y;
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  for (let step = 0; step < steps; step++) {
    const [x, y] = [from.x + Math.round(dx * step / steps), from.y + Math.round(dy * step / steps)];
    fill(pixels, { x, y, width: 1, height: 1 }, colour);
  }
}

/** Outlines and numbers each box, in place. Returns each one's label, or undefined where there was no room for it. */
export function drawMarks(pixels: Pixels, marks: Mark[]): (Box | undefined)[] {
  const labels = new Map<Mark, Box>();
  // Small things have the fewest good places, so they choose first.
  for (const mark of marks.toSorted((a, b) => area(a.box) - area(b.box))) {
    const label = placeLabel(pixels, mark, marks, [...labels.values()]);
    if (label) labels.set(mark, label);
  }
  const placed = marks.flatMap((mark, index) => {
    const label = labels.get(mark);
    return label ? [{ ...mark, label, colour: COLOURS[index % COLOURS.length] }] : [];
  });
  for (const { box, label, colour } of placed) {
    outline(pixels, pad(box, CLEARANCE), colour);
    leader(pixels, centre(label), pad(box, CLEARANCE), colour);
  }
  for (const { digits, label, colour } of placed) drawLabel(pixels, label, digits, colour);
  return marks.map((mark) => labels.get(mark));
}
