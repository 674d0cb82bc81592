// Reading order and field names, from where things are. Toolkits give children in any order, and often no relation.
import { type Box, centre, union } from "../geometry.ts";
import { subtreeOf } from "../subtree.ts";
import type { Element } from "../types.ts";
import type { Node } from "./node.ts";
import { FIELDS, type Role } from "./roles.ts";

/** In heights of the label, so that they hold at any scale. */
const [REACH_LEFT, REACH_ABOVE] = [30, 2.5];
const LONGEST_LABEL = 80;

function outline(node: Node): Box | null {
  if (node.box) return node.box;
  const boxes = node.children.flatMap((child) => outline(child) ?? []);
  return boxes.length > 0 ? boxes.reduce(union) : null;
}

function sharesRow(a: Box, b: Box): boolean {
  const [short, tall] = a.height < b.height ? [a, b] : [b, a];
  return centre(short).y >= tall.y && centre(short).y < tall.y + tall.height;
}

/** Row by row, and from the left within a row. What has no place stays after the sibling that it follows. */
export function inReadingOrder(nodes: Node[]): Node[] {
  if (nodes.length < 2) return nodes;
  const placed = nodes.flatMap((node) => {
    const box = outline(node);
    return box ? [{ node, box }] : [];
  }).sort((a, b) => a.box.y - b.box.y);
  const rows: (typeof placed)[] = [];
  for (const item of placed) {
    const row = rows.at(-1);
    if (row?.every(({ box }) => sharesRow(box, item.box))) row.push(item);
    else rows.push([item]);
  }
  const ordered = rows.flatMap((row) => row.sort((a, b) => a.box.x - b.box.x).map(({ node }) => node));
  if (ordered.length === nodes.length) return ordered;
  const followers = new Map<Node | undefined, Node[]>([undefined, ...ordered].map((node) => [node, []]));
  let last: Node | undefined;
  // A GTK 3 grid gives its children from the last to the first.
  const isReversed = nodes.indexOf(ordered[0]) > nodes.indexOf(ordered[ordered.length - 1]);
  for (const node of isReversed ? nodes.toReversed() : nodes) {
    if (followers.has(node)) last = node;
    else followers.get(last)!.push(node);
  }
  return [...followers].flatMap(([node, after]) => node ? [node, ...after] : after);
}

export interface Placed {
  element: Element;
  /** With the parts that are out of view, so that scrolling changes no name. */
  box: Box | null;
  /** Its placeholder or tooltip. */
  hint: string;
}

export function needsLabel({ role, name }: Element): boolean {
  return name === "" && (FIELDS.has(role as Role) || role === "switch" || role === "check box");
}

/** The nearest thing on that side, if it is a label within reach. Anything else there owns what lies beyond it. */
function nearest(field: Box, others: Placed[], side: "left" | "above"): Element | undefined {
  let best: { element: Element; box: Box; gap: number; reach: number } | undefined;
  for (const { element, box } of others) {
    if (!box) continue;
    const isBeside = side === "left"
      ? sharesRow(box, field) && box.x < field.x
      : box.x < field.x + field.width && field.x < box.x + box.width && box.y < field.y;
    const gap = side === "left" ? field.x - box.x - box.width : field.y - box.y - box.height;
    if (!isBeside || gap < -4 || best && gap >= best.gap) continue;
    best = {
      element,
      box,
      gap,
      reach: Math.min(box.height, field.height) * (side === "left" ? REACH_LEFT : REACH_ABOVE),
    };
  }
  if (best?.element.role !== "label" || best.gap > best.reach) return undefined;
  const { element, box } = best;
  // Above an editor's large text area stand titles and warnings, which come and go.
  const isLarge = side === "above" && field.height > 3 * box.height;
  if (isLarge && (Math.abs(box.x - field.x) > box.height || /\.\s*$/.test(element.name))) return undefined;
  return element.name.length <= LONGEST_LABEL ? element : undefined;
}

/** "E-mail:" names the field "E-mail". */
export function asName(label: string): string {
  return label.replace(/\s*[:：]\s*$/, "");
}

function parentOf(child: Element, placed: Placed[]): Element | undefined {
  const before = placed.slice(0, placed.findIndex(({ element }) => element === child));
  return before.findLast(({ element }) => element.depth < child.depth)?.element;
}

/** What stands beside a table does not name one of these. */
function isRowsCheckBox(element: Element, placed: Placed[]): boolean {
  return element.role === "check box" && ["table", "tree"].includes(parentOf(element, placed)?.role ?? "");
}

/** A label on another page or in another group, such as a side bar's, does not name the field next to that. */
function isApart(label: Element, field: Element, placed: Placed[]): boolean {
  const holder = parentOf(label, placed);
  return (holder?.role === "tab" || holder?.role === "group") &&
    !subtreeOf(placed.map(({ element }) => element), holder.id).includes(field);
}

/** The group that it is the only field of. */
function groupAround(field: Element, placed: Placed[]): Element | undefined {
  const [elements, group] = [placed.map(({ element }) => element), parentOf(field, placed)];
  const fields = group?.role === "group"
    ? subtreeOf(elements, group.id).filter(({ role }) => FIELDS.has(role as Role))
    : [];
  return fields.length === 1 ? group : undefined;
}

/** The title of the column that a field stands in, where it is a table's own child. */
function headerAbove(field: Placed, placed: Placed[]): Element | undefined {
  const view = parentOf(field.element, placed);
  if (!field.box || view?.role !== "table" && view?.role !== "tree") return undefined;
  const { x } = centre(field.box);
  return placed.find(({ element, box }) =>
    element.role === "column header" && box && box.x <= x && x < box.x + box.width && parentOf(element, placed) === view
  )?.element;
}

/** Names each nameless field after the label to its left, else above, else its hint, its group or its column, and marks the labels that name something. */
export function nameFields(placed: Placed[]): void {
  // What another view has scrolled away may lie where a field that is in view does.
  const inView = placed.filter(({ element }) => element.box !== null);
  for (const field of placed) {
    const { element, box, hint } = field;
    if (!needsLabel(element)) continue;
    const around = element.box ? inView : placed;
    const label = box && !isRowsCheckBox(element, placed)
      ? [nearest(box, around, "left"), nearest(box, around, "above")].find((each) =>
        each && !isApart(each, element, placed)
      )
      : undefined;
    element.name = asName(label?.name ?? (hint.length <= LONGEST_LABEL ? hint : ""));
    element.name ||=
      FIELDS.has(element.role as Role) && (groupAround(element, placed) ?? headerAbove(field, placed))?.name || "";
  }
  for (const [index, { element }] of placed.entries()) {
    if (element.role !== "label") continue;
    const neighbours = [placed[index - 1], placed[index + 1]].map((each) => each?.element);
    const name = asName(element.name);
    if (neighbours.some((other) => other && other.role !== "label" && other.name === name)) element.caption = true;
  }
}

/** Where a row's check box is a cell of its own, the cell after it is marked too, as the one that has a name. */
export function tickRows(placed: Placed[]): void {
  for (const [index, { element, box }] of placed.entries()) {
    const next = placed[index + 1];
    const isTick = element.role === "check box" && element.name === "" && element.states.includes("checked");
    if (isTick && box && next?.box && next.element.role === "cell" && sharesRow(box, next.box)) {
      next.element.states.push("checked");
    }
  }
}
