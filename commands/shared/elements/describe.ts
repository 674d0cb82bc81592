import { formatBox } from "../../../backends/geometry.ts";
import { quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";

/** An element as results give it. */
export type ElementSummary = Pick<Element, "role" | "name" | "value" | "states" | "box"> & { ref: string };

export function elementSummary({ ref, role, name, value, states, box }: ElementSummary): ElementSummary {
  return { ref, role, name, value, states, box };
}

/** For a sentence: `button "Save"`. */
export function describeElement({ role, name }: Pick<Element, "role" | "name">): string {
  return name === "" ? role : `${role} ${quote(name, 80)}`;
}

/** A tree's line: `e5 check box "I accept the terms" [checked] 120,340 180x24`, and for a field `= "its value"`. */
export function elementLine({ ref, role, name, value, states, box }: ElementSummary): string {
  return [
    `${ref} ${role}`,
    name !== "" && quote(name),
    states.length > 0 && `[${states.join(", ")}]`,
    box && formatBox(box),
    value !== null && `= ${quote(value)}`,
  ].filter(Boolean).join(" ");
}

export const UNSEEN_ROWS = "A list has more rows than can be seen without scrolling";
export const MORE_ROWS = `${UNSEEN_ROWS}: \`ccdesk read --scroll\` reads them, and an action finds one by its name.`;
