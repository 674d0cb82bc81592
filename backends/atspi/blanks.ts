// The parts of a window of which its tree says nothing, such as a view of icons or a page that the app draws itself.
import { area, type Box, isInside, sameBox, subtract } from "../geometry.ts";
import type { Frame } from "./frames.ts";
import { findNode, type Node } from "./node.ts";
import { has, roleSet } from "./roles.ts";
import { readBar, scrollBarOf } from "./scroll_bars.ts";

/** Listing one of these says nothing of what it shows. */
const HOLDERS = roleSet(
  "(box)",
  "(viewport)",
  "(window)",
  "group",
  "calendar",
  "canvas",
  "table",
  "tree",
  "list",
  "document",
);
const PAGES = roleSet("tab", "dialog", "alert", "tool bar", "status bar");
/** Less is a gap, a swatch or an icon. */
const LEAST = { width: 100, height: 60 };

const ROW_OF_TEXT = 30;

function isFocusableBox({ role, states }: Node): boolean {
  return (role === "(box)" || role === "group") && has(states, "focusable");
}

/** GTK 4's tree view is a box that takes the focus, with buttons along its top. */
function isTitle({ role, view }: Node, parent: Node): boolean {
  return role === "column header" ||
    role === "button" && isFocusableBox(parent) && view?.y === parent.view?.y;
}

/** Those of the blanks that are scrolled views with the keyboard, as lists and trees are. */
export function rowViewsAmong(blanks: Box[], root: Node): Box[] {
  const isView = ({ role, children: [inner] }: Node): boolean =>
    role === "(viewport)" && !!inner && isFocusableBox(inner);
  return blanks.filter((blank) => findNode([root], (node) => isView(node) && !!node.view && sameBox(node.view, blank)));
}

/** Whether one of the blanks is, or is made of, a view that has more than it shows. */
export async function hasScrolledBlank(frame: Frame, blanks: Box[], node: Node): Promise<boolean> {
  const { path, view, children } = node;
  const bar = view && blanks.some((blank) => isInside(view, blank)) && await scrollBarOf(frame, path, true);
  if (bar) {
    const [[, min, max], box] = await Promise.all([
      readBar(frame.remote, bar),
      frame.remote.extents(bar, frame.coordinates),
    ]);
    if (min < max && box?.height) return true;
  }
  return (await Promise.all(children.map((child) => hasScrolledBlank(frame, blanks, child)))).includes(true);
}

/** The stretches of a list where it has no row. GTK 4 leaves out some kinds of row altogether. */
function gapsIn({ role, view, children }: Node): Box[] {
  if (role !== "list" || !view) return [];
  const rows = children.flatMap((row) => row.view ?? []).sort((a, b) => a.y - b.y);
  let top = view.y;
  return [...rows, { y: view.y + view.height, height: 0 }].flatMap(({ y, height }) => {
    const gap = { ...view, y: top, height: y - top };
    top = Math.max(top, y + height);
    return gap.height >= ROW_OF_TEXT ? [gap] : [];
  });
}

/** Too wide for an icon alone, and yet it tells of no words. */
function isWordless(node: Node): boolean {
  const { role, view } = node;
  return (role === "button" || role === "combo box") && !!view && view.width > 1.5 * view.height &&
    !findNode([node], ({ name, label, hint, value }) => !!(name || label || hint || value));
}

/** `listed` has the keys of the nodes that became elements. With `omitsParts`, rows and words may be missing too. */
export function blanksIn(root: Node, listed: ReadonlySet<string>, omitsParts = false): Box[] {
  // Such as the veil behind a dialog. What is seen there is another's.
  const isLayer = (blank: Box, others: Node[]): boolean =>
    !!findNode(
      others,
      ({ key, view }) =>
        listed.has(key) && !!view && isInside(view, blank) && 2 * view.width * view.height > blank.width * blank.height,
    );
  const visit = (node: Node, inPage: boolean): { says: boolean; blanks: Box[] } => {
    const inside = node.children.map((child) => visit(child, inPage || node.isWebDocument));
    const says = listed.has(node.key) && (!HOLDERS.has(node.role) || !!node.text) ||
      inside.some(({ says }, at) => says && !isTitle(node.children[at], node));
    const { view } = node;
    // A page has many empty boxes, and draws for itself only on a canvas.
    const mayDraw = HOLDERS.has(node.role) && (!inPage || node.role === "canvas");
    const isBlank = !says && mayDraw && view && view.width >= LEAST.width && view.height >= LEAST.height;
    if (isBlank || omitsParts && view && isWordless(node)) return { says, blanks: [view] };
    const speakers = node.children.filter((_, at) => inside[at].says);
    const blanks = inside.flatMap(({ blanks }, at) =>
      blanks.filter((blank) => !isLayer(blank, speakers.filter((other) => other !== node.children[at])))
    );
    return { says, blanks: omitsParts && says && !inPage ? [...blanks, ...gapsIn(node)] : blanks };
  };
  return visit(root, false).blanks;
}

function hasRoomForWords({ width, height }: Box): boolean {
  return width >= 60 && height >= 14;
}

/**
 * A box with nothing in it that has room for some words; one that takes the keyboard, as a ledger with its editor does;
 * and an expander whose title is a widget, which GTK 3 leaves out.
 */
export function suspectsIn(node: Node, blanks: Box[]): Box[] {
  const { role, view, children, isWebDocument, floating } = node;
  // A control's words are in its name, whatever draws them.
  const isUntitled = role === "toggle button" && has(node.states, "expandable") && node.name === "";
  const isOpen = HOLDERS.has(role) || PAGES.has(role) || isUntitled;
  if (!isOpen || isWebDocument || floating || view && blanks.some((blank) => isInside(view, blank))) return [];
  const inside = children.flatMap((child) => suspectsIn(child, blanks));
  if (!view || !hasRoomForWords(view)) return inside;
  // The tabs of a window's documents are in no tree.
  const documents = children.flatMap((child) => child.role === "(window)" ? child.view ?? [] : []);
  if (role === "(box)" && documents.length > 0) {
    return [
      ...documents.reduce((rest, each) => rest.flatMap((part) => subtract(part, each)), [view]).filter(hasRoomForWords),
      ...inside,
    ];
  }
  const isEmpty = (role === "(box)" || role === "group" || role === "canvas") && children.length === 0;
  const isLedger = isFocusableBox(node) && inside.length === 0 &&
    !findNode(children, (each) => each.role === "tab" || !!each.view && 4 * area(each.view) > area(view));
  return isEmpty || isLedger || isUntitled ? [view] : inside;
}
