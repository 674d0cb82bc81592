// A page's file input is a button whose name is its label, and then what has been chosen.
import type { Element } from "../../../backends/types.ts";
import { type Wanted, withName } from "./names.ts";

const CHOICE = /(: | ?Browse… ?).*$/s;

/** Undefined for a button that has only a label, as one that submits its form has. */
function labelOf(button: Element, tree: Element[]): string | undefined {
  if (button.role !== "button") return undefined;
  const before = tree[tree.findIndex(({ id }) => id === button.id) - 1];
  if (before?.role === "label" && button.name.length > before.name.length && button.name.startsWith(before.name)) {
    return before.name;
  }
  return CHOICE.test(button.name) ? button.name.replace(CHOICE, "") : undefined;
}

export function looksLikeFileInput(element: Element, tree: Element[]): boolean {
  return labelOf(element, tree) !== undefined;
}

export function fileInputsNamed(tree: Element[], { name, roles }: Wanted): Element[] {
  if (name === null || roles && !roles.includes("button") || !tree.some(({ role }) => role === "document")) return [];
  const inputs = tree.filter((each) => looksLikeFileInput(each, tree));
  return [
    ...new Set([
      ...withName(inputs, name, (each) => labelOf(each, tree)!),
      ...withName(inputs, name, (each) => each.name),
    ]),
  ];
}
