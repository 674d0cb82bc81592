// What a press has put on show, for a menu or a drop-down whose items are not inside it in the tree.
import { contains } from "../../../backends/geometry.ts";
import { encloses } from "../../../backends/subtree.ts";
import type { Element, Point } from "../../../backends/types.ts";
import { isControl } from "./names.ts";

/**
 * Narrows a tree to what was not in `before`. A search that goes out of view also brings up all that the window had
 * scrolled away, so such an element counts only in a popup, or next to new ones that are in view.
 */
export function newSince(before: Element[]): (elements: Element[]) => Element[] {
  const known = new Set(before.map(({ id }) => id));
  return (elements) => {
    const runs: Element[][] = [[]];
    for (const element of elements) {
      if (known.has(element.id)) runs.push([]);
      else runs[runs.length - 1].push(element);
    }
    return runs.flatMap((run) => {
      const isInView = run.some(({ floating, states }) => !floating && !states.includes("offscreen"));
      return isInView ? run : run.filter(({ floating }) => floating);
    });
  };
}

/** Whether something new lies over that point of an element. A modal dialog takes all else out of a page's tree. */
export function hasComeOver(element: Element, point: Point, before: Element[], now: Element[]): boolean {
  const isStillThere = now.some(({ id }) => id === element.id);
  return newSince(before)(now).some((other) => {
    const isDialog = other.role === "dialog" || other.role === "alert";
    if (!isStillThere) return isDialog && !element.floating;
    return (isDialog || isControl(other)) && !!other.box && contains(other.box, point) &&
      !encloses(now, element, other);
  });
}

/** Whether a tree has a menu, a list or a popover that takes its window's input. A tooltip holds only a label. */
export function showsMenu(tree: Element[], mayHavePopup: boolean): boolean {
  return tree.some(({ floating, role }) => {
    return floating === "inset" || floating && mayHavePopup && role !== "label" && role !== "tooltip";
  });
}
