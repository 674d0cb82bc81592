// While its address bar or its find bar has the keyboard, Chromium goes on calling the page's last holder focused.
import type { Frame } from "./frames.ts";
import type { Node } from "./node.ts";
import { has, withState } from "./roles.ts";

function barFieldsIn(node: Node): Node[] {
  if (node.isWebDocument || node.floating) return [];
  return node.role === "text field" ? [node] : node.children.flatMap(barFieldsIn);
}

function unfocus(node: Node, isInPage: boolean): void {
  if (isInPage || node.isWebDocument) node.states = withState(node.states, "focused", false);
  for (const child of node.children) unfocus(child, isInPage || node.isWebDocument);
}

/** For a whole window. */
export function correctPageFocus({ remote: { app }, path }: Frame, window: Node): void {
  const fields = barFieldsIn(window);
  (app.barFields ??= new Map()).set(path, fields.map((field) => field.path));
  if (fields.some(({ states }) => has(states, "focused"))) unfocus(window, false);
}

/** For one element, by the bars that the last whole tree had. */
export async function correctOwnFocus({ remote, path }: Frame, node: Node, ancestors: Node[]): Promise<void> {
  if (![...ancestors, node].some(({ isWebDocument }) => isWebDocument)) return;
  const bars = await Promise.all((remote.app.barFields?.get(path) ?? []).map((field) => remote.states(field)));
  if (bars.some((states) => states && has(states, "focused"))) unfocus(node, true);
}
