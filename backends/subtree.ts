import type { Element } from "./types.ts";

/** The element with that id and those inside it. */
export function subtreeOf(elements: Element[], id: string): Element[] {
  const start = elements.findIndex((element) => element.id === id);
  if (start < 0) return [];
  const end = elements.findIndex((element, index) => index > start && element.depth <= elements[start].depth);
  return elements.slice(start, end < 0 ? undefined : end);
}

/** The innermost element that has the focus. */
export function focusedIn(tree: Element[]): Element | undefined {
  return tree.findLast(({ states }) => states.includes("focused"));
}

export function encloses(tree: Element[], outer: Element, inner: Element): boolean {
  return subtreeOf(tree, outer.id).some(({ id }) => id === inner.id);
}
