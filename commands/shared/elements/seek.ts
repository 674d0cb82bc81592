// Finds a row that no tree lists until it is scrolled to.
import { stretched } from "../../../backends/os/crowding.ts";
import { until } from "../../../backends/os/wait.ts";
import type { Element, Grid, Row, WindowElements, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { type Mover, moverOf } from "../input/movers.ts";
import { withName } from "./names.ts";
import type { Sought } from "./not_found.ts";

export interface Quest {
  window: WindowInfo;
  elements: WindowElements;
  name: string;
  /** As `performance.now()` counts. */
  deadline: number;
}

const CELLS_AT_ONCE = 500;
const [TRIAL_MS, DRAWING_MS, RETURN_MS] = [300, 1000, 3500];
/** A view whose least move is long, or uneven, can be sent to and fro without end. */
const [MOST_LEAPS, MOST_SIGHTINGS] = [40, 3];
const [FEWEST_IN_ORDER, LONGEST_LEAP, LONGEST_RUN] = [4, 1000, 3];
/** Of the rows that a list has at one time, so that some are there both before and after a move. */
const STRIDE = 0.7;

function isWanted(text: string, { name }: Quest): boolean {
  return withName([text], name, (each) => each).length > 0;
}

/** A table answers for any cell, so nothing is scrolled. */
async function inGrid(grid: Grid, quest: Quest, { signal }: Context): Promise<Element | undefined> {
  const batch = Math.ceil(CELLS_AT_ONCE / grid.columns);
  for (let row = 0; row < grid.rows && performance.now() < quest.deadline; row += batch) {
    const id = await grid.find(row, Math.min(batch, grid.rows - row), (text) => isWanted(text, quest), signal);
    if (id) return await quest.elements.refresh(id, signal) ?? undefined;
  }
}

/** How many rows the view has gone down, by those that are there both times. A focused row stays wherever the view is. */
function rowsMoved(before: Row[], after: Row[]): number | undefined {
  const placesIn = (rows: Row[]): Map<string, number> => {
    const top = rows.findIndex(({ isShown }) => isShown);
    return new Map(rows.map(({ words }, at) => [words.join(), at - top]));
  };
  const [earlier, now] = [placesIn(before), placesIn(after)];
  const shifts = [...now].flatMap(([key, place]) => earlier.has(key) ? [earlier.get(key)! - place] : []);
  return shifts.length > Math.min(2, before.length / 8) ? shifts.sort((a, b) => a - b)[shifts.length >> 1] : undefined;
}

function areSame(rows: Row[], others: Row[] | undefined): boolean {
  return JSON.stringify(rows) === JSON.stringify(others);
}

/** A page draws its rows some time after its view has moved. */
async function rowsOf(list: Element, { elements }: Quest, { signal }: Context, before?: Row[]): Promise<Row[]> {
  let rows: Row[] = [];
  const areDrawn = async (): Promise<true | undefined> => {
    const earlier = rows;
    rows = await elements.rows(list.id, signal) ?? [];
    return rows.some(({ isShown }) => isShown) && areSame(rows, earlier) && !areSame(rows, before) || undefined;
  };
  await until(areDrawn, { limitMs: DRAWING_MS, signal, everyMs: 10 });
  return rows;
}

const { compare } = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** What the rows in view are in order by: their last words, or else their first cell. `order` is -1 for falling. */
function sortKeys(rows: Row[]): { keys: string[]; order: number } | undefined {
  const shown = rows.filter(({ isShown }) => isShown);
  const candidates = [
    shown.map(({ words }) => words.findLast(Boolean) ?? ""),
    shown.map(({ words }) => words[1] ?? ""),
  ];
  for (const keys of shown.length < FEWEST_IN_ORDER ? [] : candidates) {
    const [order, other] = new Set(keys.slice(1).map((key, at) => Math.sign(compare(key, keys[at]))));
    if (order !== 0 && other === undefined) return { keys, order };
  }
}

/** Where a list that is in order would have the name: 1 below its rows, -1 above them, else 0. */
function wayTo(rows: Row[], { name }: Quest): number {
  const { keys = [""], order = 0 } = sortKeys(rows) ?? {};
  return order * compare(name, keys[keys.length - 1]) > 0 ? 1 : order * compare(name, keys[0]) < 0 ? -1 : 0;
}

/** Bisects a list whose rows are in order. True where that has brought up the row. */
async function leapTo(list: Element, rows: Row[], mover: Mover, quest: Quest, context: Context): Promise<boolean> {
  const read = (before?: Row[]): Promise<Row[]> => rowsOf(list, quest, context, before);
  const hasIt = (rows: Row[]): boolean => rows.some(({ words }) => words.some((text) => isWanted(text, quest)));
  let [steps, way, growth, run] = [16, wayTo(rows, quest), 4, 0];
  for (let leaps = 0; leaps < MOST_LEAPS && way !== 0 && !hasIt(rows) && performance.now() < quest.deadline; leaps++) {
    const before = rows;
    if (!await mover.move(way * steps, [], TRIAL_MS) || areSame(rows = await read(before), before)) break;
    const next = wayTo(rows, quest);
    // Not by strict halves: Chromium merges turns of the wheel as they come, and goes at most a screen for each lot.
    run = next === way ? run + 1 : 0;
    growth = run === 0 ? 1 : run > LONGEST_RUN ? Math.max(growth, 2) : growth;
    steps = next === way ? Math.min(growth * steps, LONGEST_LEAP) : Math.ceil(steps / 3);
    way = next;
  }
  return hasIt(rows);
}

/** True once the row is in view. It leaves the view where it gave up. */
async function scrollTo(list: Element, mover: Mover, way: number, quest: Quest, context: Context): Promise<boolean> {
  const read = (before?: Row[]): Promise<Row[]> => rowsOf(list, quest, context, before);
  let [rows, steps, rowsPerStep] = [await read(), way, 0];
  let sightings = 0;
  while (performance.now() < quest.deadline) {
    const at = rows.findIndex(({ words }) => words.some((text) => isWanted(text, quest)));
    const [top, bottom] = [rows.findIndex(({ isShown }) => isShown), rows.findLastIndex(({ isShown }) => isShown)];
    const off = at < 0 ? way * STRIDE * rows.length : at - (top + bottom) / 2;
    // One at the edge may show only a sliver, which a last move mends where the list goes on.
    if (at >= 0 && rows[at].isShown && (at > top && at < bottom || Math.abs(off) < rowsPerStep)) return true;
    if (at >= 0 && rows[at].isShown && ++sightings === MOST_SIGHTINGS) return true;
    // If a move towards it loses it, it has been passed.
    if (at >= 0) way = -Math.sign(off) || way;
    // A move that is rounded to whole rows says little of a much longer one.
    const most = 8 * Math.abs(steps);
    steps = Math.sign(off) *
      (rowsPerStep > 0 ? Math.max(1, Math.min(most, Math.floor(Math.abs(off) / rowsPerStep))) : 2 * Math.abs(steps));
    if (!await mover.move(steps, [], TRIAL_MS)) return at >= 0 && rows[at].isShown;
    let now = await read(rows);
    while (rowsMoved(rows, now) === undefined && Math.abs(steps) > 1) {
      const back = Math.trunc(steps / 2);
      await mover.move(-back, [], TRIAL_MS);
      [steps, now] = [steps - back, await read()];
    }
    const moved = Math.abs(rowsMoved(rows, now) ?? rows.length);
    // Only a scroll bar or a glow has changed.
    if (moved === 0 && (rowsPerStep * Math.abs(steps) >= 2 || Math.abs(steps) > 16)) return at >= 0 && rows[at].isShown;
    [rows, rowsPerStep] = [now, moved / Math.abs(steps) || rowsPerStep];
  }
  return false;
}

/** The wheel goes back by count, and a browser drops some of a burst. */
async function returnTo(start: Row[], list: Element, mover: Mover, quest: Quest, context: Context): Promise<void> {
  const rows = await rowsOf(list, quest, context);
  const shown = rows.filter(({ isShown }) => isShown);
  const middle = start.length >> 1;
  const name = sortKeys(start)?.keys[middle] ?? start[middle]?.words.find(Boolean);
  if (!name || areSame(shown, start)) return;
  // The call itself is ended soon after its deadline.
  const back = { ...quest, name, deadline: Math.min(performance.now(), quest.deadline) + stretched(RETURN_MS) };
  await leapTo(list, rows, mover, back, context);
  await scrollTo(list, mover, -1, back, context);
}

/** Searches those of the lists that need no scrolling, and gives the others as `unsearched`. */
export async function seekInGrids(
  lists: Element[],
  quest: Quest,
  context: Context,
): Promise<{ row?: Element; unsearched: Element[] }> {
  const unsearched: Element[] = [];
  for (const list of lists) {
    const grid = await quest.elements.grid(list.id, context.signal);
    const row = grid && await inGrid(grid, quest, context);
    if (row) return { row, unsearched };
    if (!grid || grid.isPartial) unsearched.push(list);
  }
  return { unsearched };
}

/** The row, or true when it has been scrolled into view, or else how much was searched. A list that lacks it is put back. */
export async function seek(lists: Element[], quest: Quest, context: Context): Promise<Element | true | Sought> {
  const { row, unsearched } = await seekInGrids(lists, quest, context);
  if (row) return row;
  for (const list of unsearched.filter(({ box }) => box)) {
    const mover = await moverOf({ window: quest.window, box: list.box!, anchor: list }, context);
    const rows = await rowsOf(list, quest, context);
    if (await leapTo(list, rows, mover, quest, context) && await scrollTo(list, mover, 1, quest, context)) return true;
    await mover.restore();
    for (const way of mover.isAtTop ? [1] : [1, -1]) {
      if (await scrollTo(list, mover, way, quest, context)) return true;
      await mover.restore();
    }
    await returnTo(rows.filter(({ isShown }) => isShown), list, mover, quest, context);
  }
  return performance.now() < quest.deadline && unsearched.every(({ box }) => box) ? "all" : "some";
}
