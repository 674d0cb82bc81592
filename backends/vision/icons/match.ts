import { area, type Box, intersect, type Point } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { blank, boundsOf, crop, fill, type Match, paste } from "../pixels.ts";
import { resize, scaledSize } from "../scale.ts";
import { candidatesFor, type Haystack, haystackOf } from "./candidates.ts";
import { likenessTo } from "./likeness.ts";
import {
  appearancesOf,
  bodyOf,
  nearestSizes,
  redrawn,
  rimColour,
  sideOfPicture,
  stretchedTo,
  type Template,
} from "./template.ts";

const [DEFAULT_THRESHOLD, SURE] = [0.95, 0.99];
/** In score. At a fractional scale the same icon is drawn a little differently from place to place. */
const MARGIN = { whole: 0.002, fractional: 0.01 };
/** Halved, a smaller icon is a few blurred pixels that look like many things. */
const MIN_SIDE_TO_HALVE = 24;
/** Bounds the pixels compared in full for one size, where an icon as plain as an edge fits nearly everywhere. */
const MAX_WORK = 1_000_000;
/** Tried only where no other size is sure, since they take 32 more searches. Each is a whole number of quarters. */
const [FRACTIONAL_SCALES, QUARTERS, MAX_AREA_TO_ENLARGE] = [[1.25, 1.5], 4, 128 * 128];
const FRAME = 2;

interface Scaled extends Match {
  scale: number;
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
  const shown = scale === 1 ? template : redrawn(template, (whole) => resize(whole, size));
  const looks = appearancesOf(shown);
  // Against another background, a pale icon's light and dark parts change places. Within it they keep their order.
  const lists = [
    ...looks.map((look) => candidatesFor(screen, look)),
    ...looks.slice(0, 1).map((look) => candidatesFor(screen, look, bodyOf(shown))),
  ];
  const points = lists.flatMap((list) => list.slice(0, Math.max(16, MAX_WORK / area(size))));
  return [...new Map(points.map((point) => [`${point.x},${point.y}`, point])).values()].map((point) => {
    const box = { ...point, ...size };
    return { box, score: likeness(resize(crop(screen.pixels, box), template.pixels)) };
  });
}

/** One icon is drawn alike wherever it has the same size and background, so a worse likeness there is another icon. */
function outdoes(better: Scaled, worse: Scaled, screen: Pixels): boolean {
  const [one, other] = [better, worse].map(({ box }) => rimColour(crop(screen, box)));
  // A picture of the screen has one fractional scale at most, so those count as one size.
  const isFractional = [better, worse].every(({ scale }) => FRACTIONAL_SCALES.includes(scale));
  const margin = isFractional ? MARGIN.fractional : MARGIN.whole;
  return (isFractional || better.scale === worse.scale) && one === other && worse.score < better.score - margin;
}

/** With the background around it, as a cut has. */
function framed(template: Template): Template {
  return redrawn(template, (whole, rim) => {
    const sheet = blank({ width: whole.width + 2 * FRAME, height: whole.height + 2 * FRAME });
    fill(sheet, boundsOf(sheet), rim);
    paste(sheet, whole, FRAME, FRAME);
    return sheet;
  });
}

/** With a fractional scale, an app may also draw at twice the size, for the compositor to shrink. */
function themed({ artwork = [] }: Template, scale: number): Template[] {
  const usable = artwork.filter(({ side }) => scale > 1 || side >= MIN_SIDE_TO_HALVE);
  return [...Map.groupBy(usable, ({ side }) => side)].flatMap(([side, icons]) => {
    const drawnAt = (to: number): Template[] =>
      [...new Set(icons.flatMap(({ sizes }) => nearestSizes(to, sizes, sideOfPicture)))].map((each) =>
        stretchedTo(each, to)
      );
    const own = drawnAt(Math.round(side * scale));
    if (!FRACTIONAL_SCALES.includes(scale)) return own;
    return [...own, ...drawnAt(2 * side).flatMap((source) => enlarged(source, scale / 2))];
  }).map(framed);
}

/** Where the icon is, at its own size, twice it or half of it, or else at 125% or 150%, in reading order. */
export function matchIcon(pixels: Pixels, template: Template, wanted?: number): Match[] {
  const screen = haystackOf(pixels);
  const { width, height } = template.pixels;
  const search = (looks: Template[]): Match[] => looks.flatMap((look) => scoreCandidates(screen, look, 1));
  // An exact match can come out a rounding error under 1.
  const isGood = ({ score }: Match): boolean => score >= (wanted ?? DEFAULT_THRESHOLD) - 1e-6;
  const at = (scale: number, own: Match[]): Scaled[] =>
    [...own, ...scale === 1 ? [] : search(themed(template, scale))].filter(isGood).map((match) => ({
      ...match,
      scale,
    }));
  // A cut of a doubled screen may begin in the middle of a single screen's pixel.
  const phases = Math.min(width, height) < MIN_SIDE_TO_HALVE ? [] : template.hasAlpha ? [0] : [0, 1, 2, 3];
  let found = [
    ...at(1, search([template])),
    ...at(2, scoreCandidates(screen, template, 2)),
    ...at(0.5, search(phases.map((phase) => halved(template, { x: phase & 1, y: phase >> 1 })))),
  ];
  const isSure = ({ score }: Match): boolean => score >= SURE;
  const isSettled = wanted === undefined ? found.some(isSure) : found.length > 0;
  if (!isSettled && width * height <= MAX_AREA_TO_ENLARGE) {
    const fractional = FRACTIONAL_SCALES.flatMap((scale) => at(scale, search(enlarged(template, scale))));
    // At 150%, a larger plus looks much like the small one at 200%.
    if (found.length === 0 || fractional.some(isSure)) found = fractional;
  }
  const matches: Scaled[] = [];
  for (const match of found.sort((a, b) => b.score - a.score)) {
    const isRival = (better: Scaled): boolean => wanted === undefined && outdoes(better, match, pixels);
    if (!matches.some((better) => overlaps(better.box, match.box) || isRival(better))) matches.push(match);
  }
  return matches.map(({ box, score }) => ({ box, score })).sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
}
