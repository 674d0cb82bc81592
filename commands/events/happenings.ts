// What has happened between two looks at a desktop.
import { sameBox } from "../../backends/geometry.ts";
import { focusedIn } from "../../backends/subtree.ts";
import type { Element, WindowInfo } from "../../backends/types.ts";
import { sameWindow } from "../../backends/window_state.ts";
import { diffTrees, diffWindows } from "../shared/changes/diff.ts";
import { shownText } from "../shared/text/tree_text.ts";

export interface Happening {
  kind: "ready" | "window" | "focus" | "value" | "state" | "text" | "notification" | "missed";
  window?: WindowInfo;
  element?: Element;
  /** For a window: opened, closed, renamed or moved. For a text: added, changed or removed. */
  change?: string;
  /** The title, value, states or text before. */
  was?: string | string[] | null;
  text?: string;
  count?: number;
}

export function amongWindows(before: WindowInfo[], after: WindowInfo[]): Happening[] {
  const { opened, closed, renamed } = diffWindows(before, after);
  const earlier = (window: WindowInfo): WindowInfo | undefined => before.find((each) => sameWindow(each, window));
  const moved = after.filter((window) => !sameBox((earlier(window) ?? window).geometry, window.geometry));
  const active = after.find((window) => window.active && !earlier(window)?.active);
  return [
    ...Object.entries({ closed, opened, moved }).flatMap(([change, all]) =>
      all.map((window): Happening => ({ kind: "window", change, window }))
    ),
    ...renamed.map((window): Happening => ({ kind: "window", change: "renamed", window, was: earlier(window)?.title })),
    ...active ? [{ kind: "focus", window: active } as const] : [],
  ];
}

export function inTree(window: WindowInfo, before: Element[], after: Element[]): Happening[] {
  const { added, changed, removed, earlier } = diffTrees(before, after);
  const statesOf = ({ states }: Element): string[] => states.filter((state) => state !== "focused");
  const [focused, wasFocused] = [focusedIn(after), focusedIn(before)];
  const texts = (change: string, elements: Element[]): Happening[] =>
    elements.filter((each) => each.value === null && shownText(each) !== "").map((element) => ({
      kind: "text",
      change,
      element,
    }));
  const changes = changed.flatMap((element) => {
    const was = earlier.get(element)!;
    const all: (Happening | false)[] = [
      (was.value !== element.value || was.whole !== element.whole && !!was.whole) &&
      { kind: "value", element, was: was.value },
      String(statesOf(was)) !== String(statesOf(element)) && { kind: "state", element, was: was.states },
      was.name !== element.name && { kind: "text", change: "changed", element, was: was.name },
    ];
    return all.filter((each) => each !== false);
  });
  const focus: Happening[] = focused && focused.id !== wasFocused?.id ? [{ kind: "focus", element: focused }] : [];
  return [...texts("removed", removed), ...texts("added", added), ...focus, ...changes].map((each) => ({
    ...each,
    window,
  }));
}
