// Qt's documents inside one window are all called shown, also one that lies beneath another.
import type { Box } from "../geometry.ts";
import type { Frame } from "./frames.ts";
import { type Placement, toScreen } from "./placement.ts";
import { FRAME, has } from "./roles.ts";

const MOST_DOCUMENTS = 100;

/** The box of the one in front, unless that is this one. It has the focus, or is the only one that is maximized. */
export async function coverOf(
  { remote, coordinates }: Frame,
  path: string,
  placement: Placement,
): Promise<Box | undefined> {
  const area = remote.app.parents.get(path) ?? await remote.parent(path);
  const siblings = area ? (await remote.children(area)).slice(0, MOST_DOCUMENTS) : [];
  if (siblings.length < 2) return undefined;
  const documents = (await Promise.all(siblings.map(async (each) => {
    const [role, states] = await Promise.all([remote.role(each), remote.states(each)]);
    return role === FRAME && states && has(states, "showing") ? [{ path: each, states }] : [];
  }))).flat();
  const [maximized, another] = documents.filter(({ states }) => !has(states, "resizable"));
  const front = documents.find(({ states }) => has(states, "focused")) ?? (another ? undefined : maximized);
  const extents = front && front.path !== path && await remote.extents(front.path, coordinates);
  return extents ? toScreen(extents, placement) : undefined;
}
