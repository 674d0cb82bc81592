// The boxes between an app's own objects and another process's, such as a web view's, are neither `visible` nor hidden.
import { area } from "../geometry.ts";
import type { Frame } from "./frames.ts";
import { isEmbedded } from "./objects.ts";
import { has, isEnabled, roleOf, type StateSet } from "./roles.ts";

/** A view that has been hidden keeps its size, and what stands beside it has taken its room. */
async function isCrowdedOut({ remote, coordinates }: Frame, path: string, content: string): Promise<boolean> {
  const areaOf = async (each: string): Promise<number> => {
    const extents = await remote.extents(each, coordinates);
    return extents ? area(extents) : 0;
  };
  const parent = remote.app.parents.get(path) ?? await remote.parent(path);
  if (!parent) return false;
  const siblings = (await remote.children(parent)).filter((each) => each !== path);
  const [room, needed, ...taken] = await Promise.all([
    areaOf(parent),
    areaOf(content),
    ...siblings.map(async (each) => has(await remote.states(each) ?? [], "showing") ? await areaOf(each) : 0),
  ]);
  return room > 0 && taken.reduce((left, each) => left - each, room) < Math.min(room, needed) / 2;
}

export async function isShownSeam(frame: Frame, path: string, states: StateSet): Promise<boolean> {
  const { remote } = frame;
  if (isEmbedded(path)) return roleOf(await remote.role(path) ?? 0).startsWith("(");
  const content = !has(states, "visible") && !isEnabled(states) && await remote.childAt(path, 0);
  return !!content && isEmbedded(content) && !await isCrowdedOut(frame, path, content);
}
