// One element, read without the rest of its window.
import type { Frame } from "./frames.ts";
import { findNode, type Node, parseKey } from "./node.ts";
import { ROOT } from "./objects.ts";
import { has } from "./roles.ts";
import type { Known } from "./sight.ts";
import { Walk } from "./walk.ts";

/** Only a cycle in a broken app is deeper. */
const DEEPEST = 1000;

/** The object behind an id, if it is this app's. */
export async function objectOf({ remote, idPrefix }: Frame, id: string): Promise<string | undefined> {
  if (!id.startsWith(`${idPrefix}/`)) return undefined;
  const { path, cell } = parseKey(id.slice(idPrefix.length));
  return cell ? await remote.cellAt(path, cell.row, cell.column) : path;
}

/** Two round trips for the whole way down, where a walk takes two for each level. */
async function readAhead({ remote, coordinates }: Frame, downwards: string[]): Promise<Map<string, Known>> {
  const states = await Promise.all(downwards.map((path) => remote.states(path)));
  // An app may not survive being asked for the place of what is hidden or has gone.
  const end = states.findIndex((each) => !each || has(each, "defunct") || !has(each, "visible"));
  return new Map(
    await Promise.all(
      downwards.slice(0, end < 0 ? undefined : end).map(async (path, at): Promise<[string, Known]> => {
        const [role, extents] = await Promise.all([remote.role(path), remote.extents(path, coordinates)]);
        return [path, { states: states[at], role, extents }];
      }),
    ),
  );
}

export interface Inspected {
  node: Node;
  /** Outermost first. */
  ancestors: Node[];
}

/**
 * With its ancestors, which decide whether it is shown and where, and unless `alone` with what is inside it.
 * Undefined when it has gone or is hidden.
 */
export async function inspect(frame: Frame, id: string, { alone = false } = {}): Promise<Inspected | undefined> {
  const path = await objectOf(frame, id);
  if (!path) return undefined;
  const route = new Map<string, string>();
  if (alone) route.set(path, path);
  const { remote } = frame;
  const { parents, toolkit } = remote.app;
  if (toolkit.misnamesParents && parents.size === 0) await new Walk(frame, {}).from([frame.path]);
  let top = path;
  while (top !== frame.path && !frame.popups.includes(top)) {
    const parent = parents.get(top) ?? await remote.parent(top);
    if (!parent || route.size > DEEPEST) return undefined;
    if (parent === ROOT) break;
    route.set(parent, top);
    top = parent;
  }
  const known = await readAhead(frame, [...new Set([path, ...route.keys()])].reverse());
  const nodes = await new Walk(frame, { route, known }).from([top]);
  const node = findNode(nodes, (each) => each.path === path);
  if (!node) return undefined;
  const ancestors: Node[] = [];
  for (let [each] = nodes; each !== node; [each] = each.children) ancestors.push(each);
  node.key = id.slice(frame.idPrefix.length);
  return { node, ancestors };
}
