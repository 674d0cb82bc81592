// The scrolled boxes of a page that draw only what is near their view, as a code editor does, and leave room for the rest.
import { type Box, union } from "../geometry.ts";
import type { Node } from "./node.ts";
import { has } from "./roles.ts";

/** In heights of the view. An editor lets its last line be scrolled to the top. */
const LEAST_ROOM = 2;

interface Reach {
  all?: Box;
  /** Of the innermost elements. */
  filled?: Box;
}

function spanOf(boxes: (Box | null | undefined)[]): Box | undefined {
  const placed = boxes.filter((box) => !!box);
  return placed.length > 0 ? placed.reduce(union) : undefined;
}

/** `root` has been read with all that is out of view. `listed` has the keys of the nodes that became elements. */
export function windowedViewsIn(root: Node, listed: ReadonlySet<string>): Box[] {
  const views: Box[] = [];
  const visit = ({ key, role, states, box, view, children, isWebDocument }: Node, inPage: boolean): Reach => {
    const inside = children.map((child) => visit(child, inPage || isWebDocument));
    const all = spanOf([box, ...inside.map(({ all }) => all)]);
    const filled = spanOf(inside.map(({ filled }) => filled)) ?? spanOf([listed.has(key) ? box : null]);
    // Browsers let the keyboard reach a box that scrolls.
    if (!inPage || role !== "(block)" || !has(states, "focusable") || !box || !all || !filled) return { all, filled };
    if (view && all.height - filled.height > LEAST_ROOM * box.height) views.push(view);
    return { all: box, filled: box };
  };
  visit(root, false);
  return views;
}
