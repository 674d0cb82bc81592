// The rows that a long list has at this moment, which are more than a tree lists.
import { intersect } from "../geometry.ts";
import type { Row } from "../types.ts";
import type { Remote } from "./application.ts";
import type { Frame } from "./frames.ts";
import { inspect } from "./inspect.ts";
import { toScreen } from "./placement.ts";
import { roleOf } from "./roles.ts";

const [LEVELS, MOST_ROWS] = [4, 20_000];

async function wordsOf(remote: Remote, path: string, levels = LEVELS): Promise<string[]> {
  const name = await remote.name(path);
  // Such a toolkit names a part that has no name after its class.
  if (levels === 0 || name !== "" && !remote.app.toolkit.misnamesCells) return [name];
  const inside = await Promise.all((await remote.children(path)).map((child) => wordsOf(remote, child, levels - 1)));
  return [name, ...inside.flat()].filter(Boolean);
}

/** A page wraps its rows in boxes that give the list its height. */
async function rowsIn(remote: Remote, path: string): Promise<string[]> {
  const children = await remote.childCount(path) > MOST_ROWS ? [] : await remote.children(path);
  const isWrapper = children.length === 1 && /^(group|\(.*)$/.test(roleOf(await remote.role(children[0]) ?? 0));
  return isWrapper ? await rowsIn(remote, children[0]) : children;
}

export async function readRows(frame: Frame, id: string): Promise<Row[] | null> {
  const { remote, coordinates } = frame;
  const list = (await inspect(frame, id, { alone: true }))?.node;
  if (!list?.view) return null;
  const { view, placement, path } = list;
  return await Promise.all((await rowsIn(remote, path)).map(async (row) => {
    const [words, extents] = await Promise.all([wordsOf(remote, row), remote.extents(row, coordinates)]);
    const isPlaced = !!extents && intersect(toScreen(extents, placement), view) !== null;
    const sighting = { frame, path: row, role: "list item", extents, placement, parentBox: view } as const;
    return { words, isShown: isPlaced && !await remote.app.toolkit.isHidden?.({ ...sighting, states: [0, 0] }) };
  }));
}
