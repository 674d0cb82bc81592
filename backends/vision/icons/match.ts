import { area, type Box, intersect, type Point } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { blank, boundsOf, crop, fill, type Match, paste } from "../pixels.ts";
import { resize, scaledSize } from "../scale.ts";
import { candidatesFor, type Haystack, haystackOf } from "./candidates.ts";
import { likenessTo } from "./likeness.ts";
import { appearancesOf, rimColour, type Template } from "./template.ts";

const DEFAULT_THRESHOLD = 0.95;
/** In score. At a fractional scale the same icon is drawn a little differently from place to place. */
const MARGIN = { whole: 0.002, fractional: 0.01 };
/** Halved, a smaller icon is a few blurred pixels that look like many things. */
const MIN_SIDE_TO_HALVE = 24;
/** Bounds the pixels compared in full for one size, where an icon as plain as an edge fits nearly everywhere. */
const MAX_WORK = 1_000_000;
/** Tried only where no other size is found, since they take 32 more searches. Each is a whole number of quarters. */
const [FRACTIONAL_SCALES, QUARTERS, MAX_AREA_TO_ENLARGE] = [[1.25, 1.5], 4, 128 * 128];

function redrawn(template: Template, draw: (whole: Pixels, rim: number) => Pixels): Template {
  const { pixels, clear, background } = template;
  const levels = blank(pixels);
  clear.forEach((level, at) => levels.bgrx[4 * at] = level);
  return {
    ...template,
    pixels: draw(pixels, background),
    clear: draw(levels, 255).bgrx.filter((_, at) => at % 4 === 0),
  };
}

function halved(template: Template, from: Point): Template {
  const { width, height } = template.pixels;
  const box = { ...from, width: (width - from.x) & ~1, height: (height - from.y) & ~1 };
  return redrawn(template, (whole) => resize(crop(whole, box), scaledSize(box, 0.5)));
}

/** As a screen of that scale draws it, for each place within one of its pixels where the icon can begin. */
function enlarged(template: Template, scale: number): Template[] {
  const starts = [0, 1, 2, 3];
  const fine = scaledSize(template.pixels, QUARTERS * scale);
  const size = { width: Math.ceil((fine.width + 3) / QUARTERS), height: Math.ceil((fine.height + 3) / QUARTERS) };
  return starts.flatMap((x) =>
    starts.map((y) =>
      redrawn(template, (whole, rim) => {
        const sheet = blank(scaledSize(size, QUARTERS));
        fill(sheet, boundsOf(sheet), rim);
        paste(sheet, resize(whole, fine), x, y);
        return resize(sheet, size);
      })
    )
  );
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

/** One icon is drawn alike wherever it has the same size and background, so a worse likeness there is another icon. */
function outdoes(better: Match, worse: Match, screen: Pixels, isFractional: boolean): boolean {
  const [one, other] = [better, worse].map(({ box }) => rimColour(crop(screen, box)));
  const margin = isFractional ? MARGIN.fractional : MARGIN.whole;
  return better.box.width === worse.box.width && one === other && worse.score < better.score - margin;
}

/** Where the icon is, at its own size, twice it or half of it, or else at 125% or 150%, in reading order. */
export function matchIcon(pixels: Pixels, template: Template, wanted?: number): Match[] {
  const screen = haystackOf(pixels);
  const { width, height } = template.pixels;
  // A cut of a doubled screen may begin in the middle of a single screen's pixel.
  const phases = Math.min(width, height) < MIN_SIDE_TO_HALVE ? [] : template.hasAlpha ? [0] : [0, 1, 2, 3];
  const scored = [
    ...scoreCandidates(screen, template, 1),
    ...scoreCandidates(screen, template, 2),
    ...phases.flatMap((phase) => scoreCandidates(screen, halved(template, { x: phase & 1, y: phase >> 1 }), 1)),
  ];
  // An exact match can come out a rounding error under 1.
  const isGood = ({ score }: Match): boolean => score >= (wanted ?? DEFAULT_THRESHOLD) - 1e-6;
  const between = scored.some(isGood) || width * height > MAX_AREA_TO_ENLARGE
    ? []
    : FRACTIONAL_SCALES.flatMap((scale) => enlarged(template, scale));
  scored.push(...between.flatMap((each) => scoreCandidates(screen, each, 1)));
  const matches: Match[] = [];
  for (const match of scored.filter(isGood).sort((a, b) => b.score - a.score)) {
    const isRival = (better: Match): boolean =>
      wanted === undefined && outdoes(better, match, pixels, between.length > 0);
    if (!matches.some((better) => overlaps(better.box, match.box) || isRival(better))) matches.push(match);
  }
  return matches.sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
}
