// The difference between two looks at a desktop. Nothing here waits or reads.
import { sameBox } from "../../../backends/geometry.ts";
import type { Element, WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";

export interface TreeDiff {
  added: Element[];
  changed: Element[];
  /** What each changed one was. */
  earlier: Map<Element, Element>;
  removed: Element[];
  /** How many are the same but for their place. */
  moved: number;
  /** More than the focus going from one element to another, or a menu closing: those come before an app's answer. */
  isReaction: boolean;
}

export interface WindowsDiff {
  opened: WindowInfo[];
  closed: WindowInfo[];
  renamed: WindowInfo[];
}

function contentOf({ role, name, value, states }: Element, without?: string): string {
  return JSON.stringify([role, name, value, states.filter((state) => state !== without)]);
}

function differ(was: Element, now: Element, without?: string): boolean {
  return contentOf(was, without) !== contentOf(now, without) || !!was.whole && !!now.whole && was.whole !== now.whole;
}

export function diffTrees(before: Element[], after: Element[]): TreeDiff {
  // A field's label is already the field's name.
  [before, after] = [before, after].map((tree) => tree.filter(({ caption }) => !caption));
  const old = new Map(before.map((element) => [element.id, element]));
  // Apps make a sidebar, a tree's rows or a table's headers anew, and they look the same.
  const lasting = new Set(after.map(({ id }) => id));
  const placeOf = ({ role, name, box }: Element): string => `${role} ${name} ${box?.x} ${box?.y}`;
  const gone = Map.groupBy(before.filter(({ id }) => !lasting.has(id)), placeOf);
  const diff: TreeDiff = { added: [], changed: [], earlier: new Map(), removed: [], moved: 0, isReaction: false };
  for (const element of after) {
    const was = old.get(element.id) ?? gone.get(placeOf(element))?.shift();
    if (was) old.delete(was.id);
    if (!was) diff.added.push(element);
    else if (differ(was, element)) {
      const differs = differ(was, element, "focused");
      // That one element lost the focus goes without saying when another has it.
      if (differs || element.states.includes("focused")) diff.changed.push(element);
      diff.earlier.set(element, was);
      diff.isReaction ||= differs && !element.role.includes("menu");
    } else if (was.box && element.box && !sameBox(was.box, element.box)) diff.moved++;
  }
  diff.removed = [...old.values()];
  diff.isReaction ||= diff.added.length > 0 || diff.moved > 0 ||
    diff.removed.length > 0 && !diff.removed.some(({ role }) => role.includes("menu"));
  return diff;
}

export function diffWindows(before: WindowInfo[], after: WindowInfo[]): WindowsDiff {
  const earlier = (window: WindowInfo): WindowInfo | undefined => before.find((old) => sameWindow(old, window));
  return {
    opened: after.filter((window) => !earlier(window)),
    closed: before.filter((old) => !after.some((window) => sameWindow(old, window))),
    renamed: after.filter((window) => (earlier(window) ?? window).title !== window.title),
  };
}
