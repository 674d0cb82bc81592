// The dialogs that keep input from all else.
import { contains, isInside, union } from "../../../backends/geometry.ts";
import { encloses, subtreeOf } from "../../../backends/subtree.ts";
import type { Element, Point, WindowInfo } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import { describeWindow, isDialogOf } from "../windows/find.ts";
import { describeElement } from "./describe.ts";
import { isControl } from "./names.ts";

interface Surroundings {
  window: WindowInfo;
  windows: WindowInfo[];
  tree: Element[];
  /** The titles of the windows that its app calls modal. */
  modals: string[] | undefined;
}

function modalOver({ window, windows, modals = [] }: Surroundings): WindowInfo | undefined {
  return windows.find((other) => {
    if (other.id === window.id || !other.shown || isDialogOf(window, other, windows)) return false;
    const isTold = other.client === window.client && modals.includes(other.title);
    return (isTold || other.states.includes("modal")) && isDialogOf(other, window, windows);
  });
}

/** A dialog that is drawn inside its window, as libadwaita's are, with a veil over all of that. */
function veilIn(tree: Element[], window: WindowInfo): Element | undefined {
  const coversAll = ({ box, depth }: Element): boolean =>
    !!box && tree.every((other) => other.depth > depth || !other.box || other.floating || isInside(other.box, box));
  return isBrowser(window) ? undefined : tree.findLast((each) => /^(dialog|alert)$/.test(each.role) && coversAll(each));
}

export function veilOver(element: Element, tree: Element[], window: WindowInfo): Element | undefined {
  const veil = element.floating ? undefined : veilIn(tree, window);
  // One that is not in this tree may be the dialog's own.
  if (!veil || !tree.some(({ id }) => id === element.id)) return undefined;
  const isApart = !encloses(tree, veil, element) && !encloses(tree, element, veil);
  return isApart && isInside(element.box ?? veil.box!, veil.box!) ? veil : undefined;
}

/** Pixels can be read through it. */
function veilAt(point: Point, tree: Element[], window: WindowInfo): Element | undefined {
  const veil = veilIn(tree, window);
  const own = veil ? subtreeOf(tree, veil.id).slice(1).flatMap(({ box }) => box ?? []) : [];
  if (own.length === 0 || contains(own.reduce(union), point)) return undefined;
  const under = tree.find((each) => isControl(each) && each.box && contains(each.box, point));
  return under && veilOver(under, tree, window);
}

/** What to call the dialog that keeps input from an element, or from what is seen at a point. */
export function dialogOver(target: Element | Point, around: Surroundings): string | undefined {
  const [{ tree, window }, modal] = [around, modalOver(around)];
  if (modal) return `dialog ${describeWindow(modal)}`;
  const veil = "id" in target ? veilOver(target, tree, window) : veilAt(target, tree, window);
  return veil && describeElement(veil);
}
