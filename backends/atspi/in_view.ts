// Which children of a very large container are in view, found without looking at the others.
import { parseCell } from "../cell_ranges.ts";
import { type Box, centre, intersect } from "../geometry.ts";
import type { Frame } from "./frames.ts";
import type { Objects } from "./objects.ts";
import { fromScreen, type Placement, toScreen } from "./placement.ts";

const [PROBES, MOST_COLUMNS] = [16, 64];
/** What is pinned to the view, such as a banner, usually comes first or last. */
const AT_EACH_END = 4;
/** Smaller than any row or column that can be read. */
const [ROW_STEP, COLUMN_STEP] = [7, 12];

interface InView {
  rows: number[];
  columns: number[];
}

export interface Viewport {
  view: Box;
  placement: Placement;
}

interface Probed {
  path?: string;
  side: "before" | "inside" | "after" | "nowhere";
}

/** Takes the parts of a container to be laid out in order, or in a few runs that are. */
async function probeParts(
  frame: Frame,
  path: string,
  count: number,
  port: Viewport,
  partAt: (index: number) => Promise<string | undefined>,
): Promise<[number, Probed][]> {
  const { remote, coordinates } = frame;
  const { view, placement } = port;
  const probed = new Map<number, Probed>();
  const probe = async (index: number): Promise<void> => {
    const child = await partAt(index);
    const extents = child && await remote.extents(child, coordinates);
    const box = extents ? toScreen(extents, placement) : undefined;
    const isBefore = box && (box.y + box.height <= view.y || box.y < view.y + view.height && box.x < view.x);
    const side = !box ? "nowhere" : intersect(box, view) ? "inside" : isBefore ? "before" : "after";
    probed.set(index, { path: child, side });
  };
  const search = async (first: number, last: number): Promise<void> => {
    const steps = Math.min(PROBES, last - first);
    const marks = Array.from({ length: steps + 1 }, (_, step) => first + Math.round((last - first) * step / steps));
    await Promise.all(marks.filter((index) => !probed.has(index)).map(probe));
    await Promise.all(
      marks.slice(1).map((end, step) => {
        const [a, b] = [probed.get(marks[step])?.side, probed.get(end)?.side];
        return end - marks[step] > 1 && (a !== b || a === "inside") ? search(marks[step], end) : undefined;
      }),
    );
  };
  await search(0, count - 1);
  // Where only what is in view has a place, the search needs one of those to start from.
  const hit = [...probed.values()].some(({ side }) => side === "inside")
    ? undefined
    : await remote.objectAt(path, fromScreen(centre(view), placement), coordinates);
  const seed = hit && await remote.ask<number>(hit, "Accessible", "GetIndexInParent") || 0;
  if (seed > 0 && seed < count - 1) await Promise.all([search(0, seed), search(seed, count - 1)]);
  const ends = Array.from({ length: AT_EACH_END }, (_, index) => [index, count - 1 - index]).flat();
  await Promise.all(ends.filter((index) => !probed.has(index)).map(probe));
  return [...probed].sort(([a], [b]) => a - b);
}

/** The children that may be in view. */
export async function childrenInView(frame: Frame, path: string, count: number, port: Viewport): Promise<string[]> {
  const probed = await probeParts(frame, path, count, port, (index) => frame.remote.childAt(path, index));
  const isAtEnd = (index: number): boolean => index < AT_EACH_END || index >= count - AT_EACH_END;
  return probed.flatMap(([index, { path, side }]) => path && (side === "inside" || isAtEnd(index)) ? [path] : []);
}

function distinct(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** As `gridInView`, by the items' own boxes. Icons have gaps between them, and stand in other rows than their table's. */
export async function itemsInView(frame: Frame, list: string, port: Viewport): Promise<InView> {
  const { remote, coordinates } = frame;
  const [rowCount = 0, columnCount = 0] = await Promise.all(
    ["NRows", "NColumns"].map((count) => remote.get<number>(list, "Table", count)),
  );
  const hasPlace = await Promise.all(Array.from({ length: Math.min(columnCount, MOST_COLUMNS) }, async (_, column) => {
    const cell = await remote.cellAt(list, 0, column);
    return !!cell && !!await remote.extents(cell, coordinates);
  }));
  const columns = hasPlace.flatMap((isPlaced, column) => isPlaced ? [column] : []);
  if (rowCount * columns.length <= 2 * AT_EACH_END) return await gridInView(frame, list, false, port);
  const rowOf = (index: number): number => Math.floor(index / columns.length);
  const itemAt = (index: number): Promise<string | undefined> =>
    remote.cellAt(list, rowOf(index), columns[index % columns.length]);
  const probed = await probeParts(frame, list, rowCount * columns.length, port, itemAt);
  return { rows: distinct(probed.flatMap(([index, { side }]) => side === "inside" ? [rowOf(index)] : [])), columns };
}

function stepsAlong(start: number, length: number, step: number): number[] {
  return Array.from({ length: Math.ceil((length - 2) / step) }, (_, index) => start + 2 + index * step);
}

export async function rowAndColumnOf(remote: Objects, table: string, cell: string): Promise<(number | undefined)[]> {
  const index = await remote.ask<number>(cell, "Accessible", "GetIndexInParent");
  if (index === undefined || index < 0) return [];
  return await Promise.all(
    ["Row", "Column"].map((axis) => remote.ask<number>(table, "Table", `Get${axis}AtIndex`, "i", index)),
  );
}

/** The rows and columns of a grid that are in view. Cells out of view have no place, so it is asked what lies where. */
export async function gridInView(
  { remote, coordinates }: Frame,
  table: string,
  isSheet: boolean,
  { view, placement }: Viewport,
): Promise<InView> {
  const positionOf = async (cell: string): Promise<(number | undefined)[] | undefined> => {
    // A sheet's indexes overflow 32 bits.
    if (isSheet) {
      const address = parseCell((await remote.name(cell)).split(" ").at(-1) ?? "");
      return address && [address.row, address.column];
    }
    return await rowAndColumnOf(remote, table, cell);
  };
  const positions = new Map<string, ReturnType<typeof positionOf>>();
  const positionAt = async (x: number, y: number): Promise<{ y: number; row: number; column: number }[]> => {
    const cell = await remote.objectAt(table, fromScreen({ x, y }, placement), coordinates);
    if (!cell || cell === table) return [];
    if (!positions.has(cell)) positions.set(cell, positionOf(cell));
    const [row = -1, column = -1] = await positions.get(cell) ?? [];
    return row >= 0 && column >= 0 ? [{ y, row, column }] : [];
  };
  // The left edge may hold row headers, and the middle may lie past the last column.
  for (const x of [view.x + 4, view.x + Math.min(80, view.width >> 1)]) {
    const down = (await Promise.all(stepsAlong(view.y, view.height, ROW_STEP).map((y) => positionAt(x, y)))).flat();
    if (down.length === 0) continue;
    const { y } = down[down.length >> 1];
    const across = await Promise.all(stepsAlong(view.x, view.width, COLUMN_STEP).map((x) => positionAt(x, y)));
    return { rows: distinct(down.map(({ row }) => row)), columns: distinct(across.flat().map(({ column }) => column)) };
  }
  return { rows: [], columns: [] };
}
