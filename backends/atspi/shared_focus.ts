// Qt calls a widget focused whenever the one that it passes its focus to is, as KWrite's status bar does to its editor.
import type { Frame } from "./frames.ts";
import type { Node } from "./node.ts";
import { has, withState } from "./roles.ts";

function holdersIn(node: Node): Node[] {
  if (node.floating) return [];
  const isHolder = has(node.states, "focused") && (node.role === "text field" || node.role.endsWith("button"));
  return isHolder ? [node] : node.children.flatMap(holdersIn);
}

export function unfocus(node: Node): void {
  node.states = withState(node.states, "focused", false);
}

export function correctSharedFocus({ remote: { app } }: Frame, window: Node): void {
  const holders = holdersIn(window);
  const hasField = holders.some(({ role }) => role === "text field");
  for (const button of holders.filter(({ role }) => role !== "text field" && role !== "spin button")) {
    if (!hasField) app.focusProxies?.delete(button.path);
    else {
      (app.focusProxies ??= new Set()).add(button.path);
      unfocus(button);
    }
  }
}
