// The rows that a long list has at this moment, which are more than a tree lists.
import { centre, intersect } from "../geometry.ts";
import type { Row } from "../types.ts";
import type { Remote } from "./application.ts";
import type { Frame } from "./frames.ts";
import { inspect } from "./inspect.ts";
import type { Node } from "./node.ts";
import { fromScreen, toScreen } from "./placement.ts";
import { roleOf } from "./roles.ts";

const [LEVELS, MOST_ROWS, ROWS_AROUND] = [4, 600, 80];

async function wordsOf(remote: Remote, path: string, levels = LEVELS): Promise<string[]> {
  const name = await remote.name(path);
  const { className, misnamesCells, isBrowser } = remote.app.toolkit;
  const isNamedByCells = levels === LEVELS &&
    (misnamesCells || isBrowser && roleOf(await remote.role(path) ?? 0) === "row");
  if (levels === 0 || name !== "" && !isNamedByCells && !className?.test(name)) return [name];
  const inside = await Promise.all((await remote.children(path)).map((child) => wordsOf(remote, child, levels - 1)));
  return [name, ...inside.flat()].filter(Boolean);
}

/** Those around the view, of a list that has too many to read at once. */
async function rowsAround(
  { remote, coordinates }: Frame,
  { path, view, placement }: Node,
  count: number,
): Promise<string[]> {
  const hit = view && await remote.objectAt(path, fromScreen(centre(view), placement), coordinates);
  const middle = hit && await remote.ask<number>(hit, "Accessible", "GetIndexInParent") || 0;
  const first = Math.max(0, Math.min(middle - ROWS_AROUND / 2, count - ROWS_AROUND));
  const rows = await Promise.all(Array.from({ length: ROWS_AROUND }, (_, at) => remote.childAt(path, first + at)));
  return rows.filter((row) => row !== undefined);
}

/** A page wraps its rows in boxes that give the list its height. */
async function rowsIn(frame: Frame, list: Node): Promise<string[]> {
  const { remote } = frame;
  const count = await remote.childCount(list.path);
  if (count > MOST_ROWS) return await rowsAround(frame, list, count);
  const children = await remote.children(list.path);
  const isWrapper = children.length === 1 && /^(group|\(.*)$/.test(roleOf(await remote.role(children[0]) ?? 0));
  return isWrapper ? await rowsIn(frame, { ...list, path: children[0] }) : children;
}

export async function readRows(frame: Frame, id: string): Promise<Row[] | null> {
  const { remote, coordinates } = frame;
  const list = (await inspect(frame, id, { alone: true }))?.node;
  if (!list?.view) return null;
  const { view, placement } = list;
  const rows = await Promise.all((await rowsIn(frame, list)).map(async (row) => {
    const [words, extents] = await Promise.all([wordsOf(remote, row), remote.extents(row, coordinates)]);
    const isPlaced = !!extents && intersect(toScreen(extents, placement), view) !== null;
    const { isHidden } = remote.app.toolkit;
    const sighting = {
      frame,
      path: row,
      role: "list item",
      extents,
      placement,
      parentRole: list.role,
      parentBox: view,
    } as const;
    return {
      words,
      y: extents?.y,
      isShown: isPlaced && !(isHidden && await isHidden({ ...sighting, states: await remote.states(row) ?? [0, 0] })),
    };
  }));
  // A page uses its rows again, in any order.
  if (remote.app.toolkit.isBrowser) rows.sort((a, b) => (a.y ?? 0) - (b.y ?? 0));
  return rows.map(({ words, isShown }) => ({ words, isShown }));
}
