// What counts as within an element.
import { centre, contains } from "../../../backends/geometry.ts";
import { subtreeOf } from "../../../backends/subtree.ts";
import type { Box, Element } from "../../../backends/types.ts";
import { isControl, matchElements, VIEW_ROLES, type Wanted } from "./names.ts";

/** The table, tree or list at the middle of a box. */
export function viewAt(tree: Element[], box: Box | null): Element | undefined {
  return tree.findLast((each) => VIEW_ROLES.includes(each.role) && box && each.box && contains(each.box, centre(box)));
}

/** Innermost first. */
function around(tree: Element[], element: Element): Element[] {
  let { depth } = element;
  return tree.slice(0, tree.indexOf(element)).reverse().filter((each) =>
    each.depth < depth && (depth = each.depth, true)
  );
}

/** What stands level with it, in its own table or group. Most toolkits have cells, and no rows. */
function lineOf(tree: Element[], element: Element): Element[] {
  const outer = around(tree, element);
  const view = outer.find(({ role }) => VIEW_ROLES.includes(role)) ?? outer[0];
  const { box } = element;
  const isLevel = (other: Element): boolean =>
    !!box && !!other.box && contains(box, { x: box.x, y: centre(other.box).y }) &&
    contains(other.box, { x: other.box.x, y: centre(box).y });
  return (view ? subtreeOf(tree, view.id).slice(1) : tree).filter((each) => !outer.includes(each) && isLevel(each));
}

function sectionOf(tree: Element[], heading: Element): Element[] {
  const after = tree.slice(tree.indexOf(heading) + 1);
  const end = after.findIndex(({ role, depth }) => role === "heading" || depth < heading.depth);
  const section = end < 0 ? after : after.slice(0, end);
  return heading.row === undefined ? section : section.filter(({ row }) => row === heading.row);
}

function scopeOf(tree: Element[], container: Element): Element[] {
  const inside = subtreeOf(tree, container.id);
  if (container.role === "heading") return sectionOf(tree, container);
  const isHolder = inside.length > 1 && !["cell", "label", "link", "row header"].includes(container.role);
  if (isHolder || container.role === "group") return inside;
  return container.row === undefined
    ? [...inside, ...lineOf(tree, container)]
    : tree.filter(({ row }) => row === container.row).flatMap(({ id }) => subtreeOf(tree, id));
}

/** A group or a row wins over the button or the tab that has its name. */
export function containersNamed(tree: Element[], wanted: Wanted): Element[] {
  const holders = matchElements(tree.filter((each) => !isControl(each) && !each.caption), wanted);
  return holders.length > 0 ? holders : matchElements(tree, wanted);
}

export function allWithin(tree: Element[], containers: Element[]): Element[] {
  const inScope = new Set(containers.flatMap((container) => scopeOf(tree, container)));
  return tree.filter((each) => inScope.has(each));
}
