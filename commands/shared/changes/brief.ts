// What an agent is spared of a report.
import { quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";
import { elementLine } from "../elements/describe.ts";
import type { TreeDiff } from "./diff.ts";

const [WHOLE_CHARACTERS, AROUND] = [200, 30];
/** More than a dialog's answer would switch on or off. */
const MOST_SWITCHED = 3;

/** Around where the two differ, with dots for what is left out. */
export function changedPart(before: string, after: string): string {
  const [old, now] = [[...before], [...after]];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  const end = Math.min(now.length, now.length - tail + AROUND);
  // Of a long change its end is the news, as in a log.
  const start = Math.max(0, head - AROUND, end - WHOLE_CHARACTERS);
  return `${start > 0 ? "…" : ""}${now.slice(start, end).join("")}${end < now.length ? "…" : ""}`;
}

export function changedLine(element: Element & { ref: string }, was: Element | undefined): string {
  const part = (before: string | null | undefined, after: string): string | undefined =>
    typeof before === "string" && before !== after && after.length > WHOLE_CHARACTERS
      ? changedPart(before, after)
      : undefined;
  const name = part(was?.name, element.name);
  const value = element.value && part(was?.whole ?? was?.value, element.whole ?? element.value);
  let line = elementLine(element);
  if (name) line = line.replace(quote(element.name), () => quote(name, Infinity));
  return value ? line.slice(0, -quote(element.value!).length) + quote(value, Infinity) : line;
}

/** A dialog hides or disables what is behind it. `isKnown` says which the caller has been shown. */
export function withoutDialogsWake(diff: TreeDiff, isKnown: (element: Element) => boolean): TreeDiff {
  const statesOf = ({ states }: Element): string => states.filter((state) => state !== "disabled").join();
  const switched = diff.changed.filter((each) => {
    const was = diff.earlier.get(each)!;
    return was.states.includes("disabled") !== each.states.includes("disabled") && was.name === each.name &&
      was.value === each.value &&
      statesOf(was) === statesOf(each);
  });
  // A ref vouches for a role and a name, and for no value.
  const isAsShown = (each: Element): boolean => isKnown(each) && !each.value && !each.states.includes("checked");
  return {
    ...diff,
    added: diff.added.filter((each) => !isAsShown(each)),
    changed: switched.length > MOST_SWITCHED ? diff.changed.filter((each) => !switched.includes(each)) : diff.changed,
  };
}
