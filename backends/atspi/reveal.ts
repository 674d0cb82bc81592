// Scrolls an element into view.
import { centre } from "../geometry.ts";
import { isBrowser, type Remote } from "./application.ts";
import type { Frame } from "./frames.ts";
import { inspect } from "./inspect.ts";
import { has, roleOf } from "./roles.ts";

const SCROLL_ANYWHERE = 6;
const MOST_STEPS = 40;

/** The object that holds the position of a container's scroll bar. Qt and GTK 4 each put it one level down. */
async function scrollBarOf(
  remote: Remote,
  container: string,
  vertical: boolean,
  depth = 0,
): Promise<string | undefined> {
  if (await remote.childCount(container) > 8) return undefined;
  const found = await Promise.all((await remote.children(container)).map(async (path) => {
    const [role, box] = await Promise.all([remote.role(path), remote.extents(path, 1)]);
    if (roleOf(role ?? 0) !== "(scroll bar)") {
      return depth === 0 && remote.app.toolkit === "qt" ? scrollBarOf(remote, path, vertical, 1) : undefined;
    }
    const states = box ? undefined : await remote.states(path);
    if ((box ? box.height > box.width : states && has(states, "vertical")) !== vertical) return undefined;
    return (await remote.interfaces(path)).includes("Value") ? path : remote.childAt(path, 0);
  }));
  return found.find(Boolean);
}

/** Moves the bar that can bring the element nearer. False when there is none. */
async function scrollNearer(frame: Frame, id: string, bounds: Map<string, [number, number]>): Promise<boolean> {
  const { remote } = frame;
  const { node, ancestors = [] } = await inspect(frame, id, { alone: true }) ?? {};
  if (!node?.offscreen || !node.box) return false;
  const target = centre(node.box);
  for (const { path, box } of ancestors.reverse()) {
    if (!box) continue;
    const vertical = target.y < box.y || target.y >= box.y + box.height;
    if (!vertical && target.x >= box.x && target.x < box.x + box.width) continue;
    const bar = await scrollBarOf(remote, path, vertical);
    if (!bar) continue;
    const [now = 0, min = 0, max = 0] = await Promise.all(
      ["Current", "Minimum", "Maximum"].map((name) => remote.get<number>(bar, "Value", `${name}Value`)),
    );
    const pixels = (vertical ? target.y - centre(box).y : target.x - centre(box).x) / frame.placement.scale;
    // Most bars count pixels, and the first guess is right. Those that count rows are bisected.
    const tried = bounds.get(bar);
    const [low, high] = pixels > 0 ? [now, tried?.[1] ?? max] : [tried?.[0] ?? min, now];
    bounds.set(bar, [low, high]);
    return low < high && remote.setNumber(bar, tried ? (low + high) / 2 : Math.min(high, Math.max(low, now + pixels)));
  }
  return false;
}

export async function reveal(frame: Frame, id: string): Promise<boolean> {
  const { remote } = frame;
  const node = (await inspect(frame, id, { alone: true }))?.node;
  if (!node) return false;
  if (isBrowser(remote.app)) {
    return await remote.ask<boolean>(node.path, "Component", "ScrollTo", "u", SCROLL_ANYWHERE) === true;
  }
  // A cell that is out of view has no place to scroll to, but its table follows the focus.
  if (!node.box) return await remote.ask<boolean>(node.path, "Component", "GrabFocus") === true;
  const bounds = new Map<string, [number, number]>();
  let steps = 0;
  while (steps < MOST_STEPS && await scrollNearer(frame, id, bounds)) steps++;
  return steps > 0;
}
