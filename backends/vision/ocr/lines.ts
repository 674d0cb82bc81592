// Joins shapes into lines of text. A line ends at a border or a wide gap, so each label of a row is a line of its own.
import { isInside, union } from "../../geometry.ts";
import type { Box, Pixels } from "../../types.ts";
import { BoxIndex, gapX, gapY } from "./box_index.ts";
import { splitLabels } from "./labels.ts";
import { findShapes, MIN_LETTER } from "./shapes.ts";

interface Run extends Box {
  glyphs: Box[];
  /** The height of its tallest glyph. */
  tallest: number;
  /** The run that this one has been joined to. */
  into?: Run;
}

const MIN_LINE = 5;
/** In line heights: wider than a space of a fixed-width font. `splitLabels` then parts what only stands close. */
const MAX_GAP = 1.3;
const MAX_ROUNDS = 8;

function runOf(glyphs: Box[]): Run {
  const { x, y, width, height } = glyphs.reduce(union);
  const tallest = glyphs.reduce((most, glyph) => Math.max(most, glyph.height), 0);
  return { x, y, width, height, glyphs, tallest, into: undefined };
}

function isWalledOff(a: Box, b: Box, walls: BoxIndex<Box>): boolean {
  const width = gapX(a, b);
  if (width < 0) return false;
  const lesser = a.height < b.height ? a : b;
  const between = { x: Math.max(a.x, b.x) - width, y: lesser.y + (lesser.height >> 1), width, height: 0 };
  return walls.near(between, 0, 0).length > 0;
}

function arePeers(a: Box, b: Box): boolean {
  const lesser = Math.min(a.height, b.height);
  return lesser >= MIN_LETTER && Math.max(a.height, b.height) <= 2.1 * lesser && -gapY(a, b) >= 0.6 * lesser;
}

/** How badly a dot, an accent, a comma or the hole of a letter fits a run; Infinity when it is no part of it. */
function misfit(mark: Run, host: Run): number {
  if (host.height < MIN_LETTER || mark.height > 0.6 * host.height && mark.height >= MIN_LETTER) return Infinity;
  const [dx, dy] = [gapX(mark, host), gapY(mark, host)];
  const isText = mark.height > MIN_LINE && mark.width > 1.5 * mark.height && mark.glyphs.length > 2;
  if (isText && (dx > -mark.width || dy > -mark.height)) return Infinity;
  // Or a stray shape would gather the short labels around it, and grow, and gather more.
  if (union(mark, host).height > 1.9 * host.tallest || mark.height > MIN_LINE && dx > host.tallest / 2) return Infinity;
  if (dy < 0) return Math.max(0, dx) / 100;
  if (mark.width > host.height) return Infinity;
  // Between two lines, an underscore belongs to the upper and an accent to the lower.
  const isFlat = mark.width >= 5 * mark.height;
  if (mark.y < host.y) return dx <= 2 && dy <= 0.35 * host.height ? dy + (isFlat ? 6 : 0.5) : Infinity;
  // Nothing as tall as a letter hangs below a line: it is a name under an icon.
  if (mark.height > MIN_LINE + 1) return Infinity;
  return dx <= 3 && dy <= 0.3 * host.height ? dy + 2 : Infinity;
}

function rootOf(run: Run): Run {
  let root = run;
  while (root.into) root = root.into;
  if (root !== run) run.into = root;
  return root;
}

function join(a: Run, b: Run): void {
  const [kept, joined] = [rootOf(a), rootOf(b)];
  if (kept !== joined) joined.into = kept;
}

function merged(runs: Run[]): Run[] {
  return [...Map.groupBy(runs, rootOf).values()].map((parts) =>
    parts.length === 1 ? parts[0] : runOf(parts.flatMap((part) => part.glyphs))
  );
}

function joinPeers(runs: Run[], walls: BoxIndex<Box>): Run[] {
  const letters = runs.filter((run) => run.height >= MIN_LETTER);
  const index = new BoxIndex(letters);
  for (const run of letters) {
    const peers = index.near(run, MAX_GAP * run.height, 0)
      .filter((other) => other !== run && other.height <= run.height && arePeers(run, other));
    // An icon beside two lines belongs to neither.
    const beside = peers.filter((peer) => gapX(run, peer) >= 0);
    if (beside.some((a) => beside.some((b) => gapY(a, b) >= 0))) continue;
    for (const peer of peers) if (!isWalledOff(run, peer, walls)) join(run, peer);
  }
  return merged(runs);
}

function joinMarks(runs: Run[], walls: BoxIndex<Box>): Run[] {
  const index = new BoxIndex(runs);
  const best = new Map<Run, { host: Run; misfit: number }>();
  for (const host of runs) {
    if (host.height < MIN_LETTER) continue;
    for (const mark of index.near(host, MAX_GAP * host.height, 0.35 * host.height)) {
      const fit = misfit(mark, host);
      if (fit < (best.get(mark)?.misfit ?? Infinity) && !isWalledOff(mark, host, walls)) {
        best.set(mark, { host, misfit: fit });
      }
    }
  }
  for (const [mark, { host }] of best) join(host, mark);
  return merged(runs);
}

/** Leaves out a shape with a word inside it, such as a round button or a speech bubble. A letter has fewer holes. */
function withoutContainers(glyphs: Box[]): Box[] {
  const index = new BoxIndex(glyphs.filter((glyph) => glyph.height > MIN_LINE));
  return glyphs.filter((outer) => {
    if (outer.height < 3 * MIN_LINE) return true;
    const inside = index.near(outer, 0, 0).filter((inner) => inner !== outer && isInside(inner, outer));
    const leftmost = inside.filter((inner) => !inside.some((other) => other.x < inner.x && gapX(other, inner) < 0));
    return new Set(leftmost.map((inner) => inner.x)).size < 3;
  });
}

/** The boxes that may hold a line of text, each tight around it. */
export function findLines(pixels: Pixels): Box[] {
  const shapes = findShapes(pixels);
  const walls = new BoxIndex(shapes.walls);
  let runs = withoutContainers(shapes.glyphs).map((glyph) => runOf([glyph]));
  // A run reaches further once it is taller, and across a dash once it holds it.
  for (let round = 0, before = Infinity; round < MAX_ROUNDS && runs.length < before; round++) {
    before = runs.length;
    runs = joinMarks(joinPeers(runs, walls), walls);
  }
  return runs.flatMap((run) => splitLabels(run.glyphs)).filter((box) => box.height >= MIN_LINE && box.width >= 3);
}
