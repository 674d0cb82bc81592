// Qt makes a new object each time that it is asked for a tree's cell or a header. The earlier ones stay, and follow their
// rows. So they are remembered, and stand in for the new ones: an element then keeps its id and its ref.
import { readState, writeState } from "../os/files.ts";
import { folder } from "../os/paths.ts";
import type { Frame } from "./frames.ts";
import { numbered, numberOf } from "./objects.ts";

/** Each costs two questions a look. Those in view are always kept. */
const MOST_OUT_OF_VIEW = 200;
const MOST_VIEWS = 30;

/** By the view's id, the numbers of its objects. Both have the latest first. */
type Remembered = Record<string, number[]>;

/** `fresh` are children of the view. Each is given as the first object that was made for it. */
export async function asFirstMade({ remote, idPrefix }: Frame, view: string, fresh: string[]): Promise<string[]> {
  if (!remote.app.toolkit.remakesCells || fresh.length === 0) return fresh;
  const [file, id] = [`${folder("runtime")}/cells-v1.json`, idPrefix + view];
  const known = (readState<Remembered>(file)?.[id] ?? []).map(numbered);
  // A row that is folded away has the index of a header.
  const placeOf = async (path: string): Promise<string | undefined> => {
    const [index, role] = await Promise.all([
      remote.ask<number>(path, "Accessible", "GetIndexInParent"),
      remote.role(path),
    ]);
    return index === undefined || index < 0 ? undefined : `${role} ${index}`;
  };
  const [were, are] = await Promise.all([known, fresh].map((paths) => Promise.all(paths.map(placeOf))));
  const earlier = new Map(known.map((path, at) => [were[at], path]));
  const paths = fresh.map((path, at) => are[at] && earlier.get(are[at]) || path);
  if (paths.some((path) => !known.includes(path))) {
    const kept = [...paths, ...known.filter((path) => !paths.includes(path)).slice(0, MOST_OUT_OF_VIEW)];
    const others = Object.entries(readState<Remembered>(file) ?? {}).filter(([other]) => other !== id);
    writeState(file, Object.fromEntries([[id, kept.map(numberOf)], ...others.slice(0, MOST_VIEWS - 1)]));
  }
  return paths;
}
