// The parts of a window of which its tree says nothing, such as a view of icons or a page that the app draws itself.
import { type Box, sameBox } from "../geometry.ts";
import { findNode, type Node } from "./node.ts";
import { has, roleSet } from "./roles.ts";

/** Listing one of these says nothing of what it shows. */
const HOLDERS = roleSet("(box)", "(viewport)", "(window)", "group", "canvas", "table", "tree", "list", "document");
/** Less is a gap, a swatch or an icon. */
const LEAST = { width: 100, height: 60 };

/** GTK 4's tree view is a box that takes the focus, with buttons along its top. */
function isTitle({ role, view }: Node, parent: Node): boolean {
  return role === "column header" ||
    role === "button" && parent.role === "(box)" && has(parent.states, "focusable") && view?.y === parent.view?.y;
}

/** Those of the blanks that are scrolled views with the keyboard, as lists and trees are. */
export function rowViewsAmong(blanks: Box[], root: Node): Box[] {
  const isView = ({ role, children: [inner] }: Node): boolean =>
    role === "(viewport)" && inner?.role === "(box)" && has(inner.states, "focusable");
  return blanks.filter((blank) => findNode([root], (node) => isView(node) && !!node.view && sameBox(node.view, blank)));
}

/** `listed` has the keys of the nodes that became elements. */
export function blanksIn(root: Node, listed: ReadonlySet<string>): Box[] {
  const visit = (node: Node, inPage: boolean): { says: boolean; blanks: Box[] } => {
    const inside = node.children.map((child) => visit(child, inPage || node.isWebDocument));
    const says = listed.has(node.key) && (!HOLDERS.has(node.role) || !!node.text) ||
      inside.some(({ says }, at) => says && !isTitle(node.children[at], node));
    const { view } = node;
    // A page has many empty boxes, and draws for itself only on a canvas.
    const mayDraw = HOLDERS.has(node.role) && (!inPage || node.role === "canvas");
    const isBlank = !says && mayDraw && view && view.width >= LEAST.width && view.height >= LEAST.height;
    return { says, blanks: isBlank ? [view] : inside.flatMap(({ blanks }) => blanks) };
  };
  return visit(root, false).blanks;
}
