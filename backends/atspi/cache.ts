// ATK's bulk answer: the role, name, states and parent of every widget of an app, in one call.
import type { Remote } from "./application.ts";
import type { Reference } from "./objects.ts";
import type { StateSet } from "./roles.ts";

export interface Cached {
  role: number;
  name: string;
  states: StateSet;
  childCount: number;
  /** Fewer than `childCount` where the answer leaves some out. */
  children: string[];
}

type Item = [
  self: Reference,
  app: Reference,
  parent: Reference,
  index: number,
  childCount: number,
  interfaces: string[],
  name: string,
  role: number,
  description: string,
  states: StateSet,
];

/** Past this, hidden widgets cost more in bulk than asking the shown ones one by one. */
const WORTHWHILE_ITEMS = 2500;

export async function readCache(remote: Remote): Promise<ReadonlyMap<string, Cached>> {
  const cache = new Map<string, Cached>();
  if (!remote.app.toolkit.hasWholeCache || remote.app.hasOversizedCache) return cache;
  const items = await remote.ask<Item[]>("/org/a11y/atspi/cache", "Cache", "GetItems") ?? [];
  if (items.length > WORTHWHILE_ITEMS) remote.app.hasOversizedCache = true;
  // Before at-spi2 2.20 an item had another shape.
  if (items[0]?.length !== 10) return cache;
  for (const [[, path], , , , childCount, , name, role, , states] of items) {
    // A table does not count its cells here.
    if (childCount >= 0) cache.set(path, { role, name, states, childCount, children: [] });
  }
  for (const [[, path], , [, parent], index] of items.sort((a, b) => a[3] - b[3])) {
    if (index >= 0) cache.get(parent)?.children.push(path);
  }
  return cache;
}
