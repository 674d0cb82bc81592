import { passOver } from "../../../backends/errors.ts";
import type { Element, WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";

/** Undefined for a window that has no tree, or does not answer. */
export async function wholeTreeOf(desk: Desk, window: WindowInfo, signal: AbortSignal): Promise<Element[] | undefined> {
  const tree = await desk.elements(window).then((elements) => elements.tree({}, signal)).catch(passOver(signal));
  return !tree || tree.absent ? undefined : await withWholeText(desk, window, tree.elements, signal);
}

/** A tree has only the start of a long text, and what is typed mostly goes to its end. */
export async function withWholeText(
  desk: Desk,
  window: WindowInfo,
  tree: Element[],
  signal: AbortSignal,
): Promise<Element[]> {
  const field = tree.findLast(({ clipped, value, states }) => clipped && value !== null && states.includes("focused"));
  const value = field && await (await desk.elements(window)).text(field.id, signal).catch(passOver(signal));
  return value ? tree.map((each) => each === field ? { ...each, whole: value } : each) : tree;
}
