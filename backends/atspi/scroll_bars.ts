import type { Remote } from "./application.ts";
import type { Frame } from "./frames.ts";
import { GRIDS, has, roleOf } from "./roles.ts";
import { partsOfView } from "./view_parts.ts";

async function mayHoldBars(frame: Frame, container: string): Promise<string[]> {
  const { remote } = frame;
  const isView = remote.app.toolkit.omitsPartsOfViews && GRIDS.has(roleOf(await remote.role(container) ?? 0));
  if (isView) return (await partsOfView(frame, container)).edges;
  return await remote.childCount(container) > 8 ? [] : await remote.children(container);
}

/** The object that holds the position of a container's scroll bar. It may be inside the bar. */
export async function scrollBarOf(
  frame: Frame,
  container: string,
  vertical: boolean,
  depth = 0,
): Promise<string | undefined> {
  const { remote, coordinates } = frame;
  // A bar is of use only where it can be set.
  if (remote.app.toolkit.writes?.number === "input") return undefined;
  const found = await Promise.all((await mayHoldBars(frame, container)).map(async (path) => {
    const [role, box] = await Promise.all([remote.role(path), remote.extents(path, coordinates)]);
    if (roleOf(role ?? 0) !== "(scroll bar)") {
      return depth === 0 && remote.app.toolkit.wrapsScrollBars ? scrollBarOf(frame, path, vertical, 1) : undefined;
    }
    const states = box ? undefined : await remote.states(path);
    if ((box ? box.height > box.width : states && has(states, "vertical")) !== vertical) return undefined;
    return (await remote.interfaces(path)).includes("Value") ? path : remote.childAt(path, 0);
  }));
  return found.find(Boolean);
}

/** Its value, its least and its most. */
export function readBar(remote: Remote, bar: string): Promise<number[]> {
  return Promise.all((["Current", "Minimum", "Maximum"] as const).map(async (it) => await remote.number(bar, it) ?? 0));
}

/** Whether the view around a list, or around the table that holds it, has more than it shows. */
export async function canScroll(frame: Frame, list: string): Promise<boolean> {
  const { remote, coordinates } = frame;
  const parent = remote.app.parents.get(list);
  const pane = parent && roleOf(await remote.role(parent) ?? 0) === "table" ? remote.app.parents.get(parent) : parent;
  const bar = pane && await scrollBarOf(frame, pane, true);
  if (!bar) return false;
  const [[, min, max], barBox, listBox] = await Promise.all([
    readBar(remote, bar),
    remote.extents(bar, coordinates),
    remote.extents(list, coordinates),
  ]);
  // GTK 4.8 counts the view itself into the range, and takes away a bar that has no work.
  return min < max && !(!barBox?.height && max - min === listBox?.height);
}
