import { area, type Box, intersect, type Point } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { blank, crop, type Match } from "../pixels.ts";
import { resize, scaledSize } from "../scale.ts";
import { candidatesFor, type Haystack, haystackOf } from "./candidates.ts";
import { likenessTo } from "./likeness.ts";
import { appearancesOf, type Template } from "./template.ts";

const DEFAULT_THRESHOLD = 0.95;
/** Halved, a smaller icon is a few blurred pixels that look like many things. */
const MIN_SIDE_TO_HALVE = 24;
/** Bounds the pixels compared in full for one size, where an icon as plain as an edge fits nearly everywhere. */
const MAX_WORK = 1_000_000;

function halved(template: Template, from: Point): Template {
  const { pixels, clear } = template;
  const box = { ...from, width: (pixels.width - from.x) & ~1, height: (pixels.height - from.y) & ~1 };
  const shrink = (whole: Pixels): Pixels => resize(crop(whole, box), scaledSize(box, 0.5));
  const levels = blank(pixels);
  clear.forEach((level, at) => levels.bgrx[4 * at] = level);
  return { ...template, pixels: shrink(pixels), clear: shrink(levels).bgrx.filter((_, at) => at % 4 === 0) };
}

function overlaps(a: Box, b: Box): boolean {
  const shared = intersect(a, b);
  return shared !== null && area(shared) > Math.min(area(a), area(b)) / 2;
}

/**
 * The places where the screen shows it `scale` times as large. They are compared at the template's size, since an icon
 * drawn large and shrunk is close to the one drawn small, while the other way round it lacks the detail.
 */
function scoreCandidates(screen: Haystack, template: Template, scale: number): Match[] {
  const size = scaledSize(template.pixels, scale);
  const likeness = likenessTo(template);
  return appearancesOf(template).flatMap((appearance) => {
    return candidatesFor(screen, resize(appearance, size)).slice(0, Math.max(16, MAX_WORK / area(size))).map(
      (point) => {
        const box = { ...point, ...size };
        return { box, score: likeness(resize(crop(screen.pixels, box), template.pixels)) };
      },
    );
  });
}

/** Where the icon is, at its own size, twice it or half of it, in reading order. */
export function matchIcon(pixels: Pixels, template: Template, threshold = DEFAULT_THRESHOLD): Match[] {
  const screen = haystackOf(pixels);
  const { width, height } = template.pixels;
  // A cut of a doubled screen may begin in the middle of a single screen's pixel.
  const phases = Math.min(width, height) < MIN_SIDE_TO_HALVE ? [] : template.hasAlpha ? [0] : [0, 1, 2, 3];
  const scored = [
    ...scoreCandidates(screen, template, 1),
    ...scoreCandidates(screen, template, 2),
    ...phases.flatMap((phase) => scoreCandidates(screen, halved(template, { x: phase & 1, y: phase >> 1 }), 1)),
  ];
  const matches: Match[] = [];
  // An exact match can come out a rounding error under 1.
  for (const match of scored.filter(({ score }) => score >= threshold - 1e-6).sort((a, b) => b.score - a.score)) {
    if (!matches.some(({ box }) => overlaps(box, match.box))) matches.push(match);
  }
  return matches.sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
}
