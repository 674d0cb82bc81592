// Scrolls an element into view.
import { centre } from "../geometry.ts";
import type { Handling, Scroller } from "../types.ts";
import type { Frame } from "./frames.ts";
import { bodyOf } from "./grid_body.ts";
import { rowAndColumnOf } from "./in_view.ts";
import { inspect } from "./inspect.ts";
import type { Node } from "./node.ts";
import { fromScreen } from "./placement.ts";
import { GRIDS, has } from "./roles.ts";
import { readBar, scrollBarOf } from "./scroll_bars.ts";

const SCROLL_ANYWHERE = 6;
const MOST_STEPS = 40;

/** Moves the bar that can bring the element nearer. False when there is none. */
async function scrollNearer(frame: Frame, id: string, bounds: Map<string, [number, number]>): Promise<boolean> {
  const { remote } = frame;
  const { node, ancestors = [] } = await inspect(frame, id, { alone: true }) ?? {};
  if (!node?.box) return false;
  // Qt scrolls to a row that its edge cuts when that is pressed, and so from under the pointer.
  const isCut = !!remote.app.toolkit.gridsHoldTheirEdges && !!node.view && node.view.height < node.box.height;
  if (!node.offscreen && !isCut) return false;
  const target = centre(node.box);
  for (const ancestor of ancestors.reverse()) {
    const { path, role } = ancestor;
    const hasEdges = GRIDS.has(role) && remote.app.toolkit.gridsHoldTheirEdges;
    const box = hasEdges && await bodyOf(frame, { ...ancestor, view: ancestor.box }) || ancestor.box;
    if (!box || isCut && !(hasEdges && 2 * node.box.height < box.height)) continue;
    const vertical = isCut || target.y < box.y || target.y >= box.y + box.height;
    if (!vertical && target.x >= box.x && target.x < box.x + box.width) continue;
    const bar = await scrollBarOf(frame, path, vertical);
    if (!bar) continue;
    const [now, min, max] = await readBar(remote, bar);
    const pixels = (vertical ? target.y - centre(box).y : target.x - centre(box).x) / frame.placement.scale;
    // Most bars count pixels, and the first guess is right. Those that count rows are bisected.
    const tried = bounds.get(bar);
    const [low, high] = pixels > 0 ? [now, tried?.[1] ?? max] : [tried?.[0] ?? min, now];
    bounds.set(bar, [low, high]);
    return low < high && remote.setNumber(bar, tried ? (low + high) / 2 : Math.min(high, Math.max(low, now + pixels)));
  }
  return false;
}

/** Tries each page of each view around the element, and puts back those in which it never shows. */
async function pageThrough(frame: Frame, { path }: Node, ancestors: Node[]): Promise<boolean> {
  const { remote, placement } = frame;
  for (const pane of ancestors.filter(({ role }) => role === "(viewport)").reverse()) {
    for (const vertical of [true, false]) {
      const bar = pane.box && await scrollBarOf(frame, pane.path, vertical);
      if (!bar || !pane.box) continue;
      const [before, min, max] = await readBar(remote, bar);
      const page = (vertical ? pane.box.height : pane.box.width) / placement.scale;
      for (let value = min; value < max + page; value += page) {
        await remote.setNumber(bar, Math.min(value, max));
        if (has(await remote.states(path) ?? [], "showing")) return true;
      }
      await remote.setNumber(bar, before);
    }
  }
  return false;
}

/** By the bars, since a request for the focus would also select its row. */
async function scrollToCell(frame: Frame, { path }: Node, ancestors: Node[]): Promise<boolean> {
  const { remote, coordinates, placement } = frame;
  const [table, pane] = ancestors.toReversed();
  if (!table.view || !pane) return false;
  const middle = fromScreen(centre(table.view), placement);
  const positionOf = async (cell: string | undefined, isVertical: boolean): Promise<number | undefined> =>
    cell ? (await rowAndColumnOf(remote, table.path, cell))[isVertical ? 0 : 1] : undefined;
  for (const isVertical of [true, false]) {
    const [bar, wanted] = await Promise.all([scrollBarOf(frame, pane.path, isVertical), positionOf(path, isVertical)]);
    if (!bar || wanted === undefined || await remote.extents(path, coordinates)) continue;
    let [now, low, high] = await readBar(remote, bar);
    for (let steps = 0; steps < MOST_STEPS && high - low > 1; steps++) {
      // Nothing is there beyond the last row.
      const at = await positionOf(await remote.objectAt(table.path, middle, coordinates), isVertical) ?? Infinity;
      if (at === wanted) break;
      [low, high] = at < wanted ? [now, high] : [low, now];
      await remote.setNumber(bar, now = (low + high) / 2);
    }
  }
  return !!await remote.extents(path, coordinates);
}

export async function readScroller(frame: Frame, id: string): Promise<Scroller | null> {
  const { node, ancestors = [] } = await inspect(frame, id, { alone: true }) ?? {};
  for (const { path, view } of node ? [node, ...ancestors.reverse()] : []) {
    const bar = view && await scrollBarOf(frame, path, true);
    if (!bar) continue;
    const [value, min, max] = await readBar(frame.remote, bar);
    const element = {
      id: frame.idPrefix + bar,
      role: "scroll bar",
      name: "",
      value: null,
      states: [],
      box: null,
      depth: 0,
    };
    if (min < max) return { bar: element, view, value, min, max };
  }
  return null;
}

export async function beyondView(frame: Frame, id: string): Promise<Handling["beyond"]> {
  const { node, ancestors = [] } = await inspect(frame, id, { alone: true }) ?? {};
  const view = ancestors.findLast((ancestor) => ancestor.view)?.view;
  if (!node?.offscreen || !node.box || !view) return null;
  return { view, dy: centre(node.box).y - centre(view).y, isCell: ancestors.at(-1)?.role === "table" };
}

export async function reveal(frame: Frame, id: string): Promise<boolean> {
  const { remote } = frame;
  const { node, ancestors = [] } = await inspect(frame, id, { alone: true }) ?? {};
  if (!node) return false;
  if (remote.app.toolkit.scrollsOnRequest) {
    return remote.request(node.path, "Component", "ScrollTo", "u", SCROLL_ANYWHERE);
  }
  // GTK 3 gives no place for what is out of view.
  if (!node.box && ancestors.at(-1)?.role === "table") return await scrollToCell(frame, node, ancestors);
  if (!node.box) return await pageThrough(frame, node, ancestors);
  const bounds = new Map<string, [number, number]>();
  let steps = 0;
  while (steps < MOST_STEPS && await scrollNearer(frame, id, bounds)) steps++;
  return steps > 0;
}
