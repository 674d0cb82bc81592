// Which of an app's popup windows an item is in, and whether that still takes clicks.
import { area, intersect, isInside, pad, union } from "../../../backends/geometry.ts";
import type { Element, WindowInfo } from "../../../backends/types.ts";
import type { Handle } from "./handle.ts";

/** An item may reach a little past its popup, or be scrolled partly out of it. */
const POPUP_SLACK = 16;

/** Another popup may lie over an item and take it in as well. Its own is the one that best fits it and its siblings. */
export function popupHolding(item: Element, tree: Element[], popups: WindowInfo[]): WindowInfo | undefined {
  const { box } = item;
  if (!box) return undefined;
  const at = tree.findIndex(({ id }) => id === item.id);
  const isOutside = ({ floating, depth }: Element): boolean => !floating || depth < item.depth;
  const run = tree.slice(tree.slice(0, Math.max(0, at)).findLastIndex(isOutside) + 1);
  const siblings = run.slice(0, run.some(isOutside) ? run.findIndex(isOutside) : undefined)
    .flatMap(({ role, depth, box }) => role === item.role && depth === item.depth && box ? [box] : []);
  const all = siblings.reduce(union, box);
  const fit = ({ buffer }: WindowInfo): number => {
    const shared = intersect(all, buffer);
    return shared ? area(shared) / area(union(all, buffer)) : 0;
  };
  return popups.filter(({ buffer }) => isInside(box, pad(buffer, POPUP_SLACK))).sort((a, b) => fit(b) - fit(a))[0];
}

/** To another popup than a submenu, which passes a click on. */
export async function hasLostGrab(
  menu: WindowInfo,
  { desk, tree, element }: Handle,
  popups: WindowInfo[],
): Promise<boolean> {
  const holder = (await desk.focused())?.popup;
  if (!holder || holder.id === menu.id) return false;
  const items = tree.filter(({ floating, depth }) => floating && depth > element.depth);
  return !items.some((item) => popupHolding(item, tree, popups)?.id === holder.id);
}
