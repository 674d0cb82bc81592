// An element as a caller names it.
import { usageError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import * as arg from "../../kit/args.ts";
import { parseWanted } from "./names.ts";
import { parseState } from "./states.ts";

/** What tells an element from others of its name. */
export interface Which {
  window?: string;
  nth?: number;
  within?: string;
  is?: string[];
}

export interface Target extends Which {
  /** A ref, a name, or role:name. */
  element: string;
}

export const elementArg: arg.Arg<string> = arg.text("An element: a ref (e12), a name, or role:name", "T");
export const nthArg: arg.Arg<number | undefined> = arg.optional(
  arg.integer("Which of several matches, from 1", { min: 1, max: 100_000 }),
);

export const whichOptions = {
  nth: nthArg,
  within: arg.optional(arg.text("Only in this group or dialog, in the row of this cell, or under this heading", "T")),
  is: arg.optional(arg.list("Only one in this state, such as checked, enabled or not-selected", "STATE")),
};

export function targetOf(element: string, { window, nth, within, is }: Which): Target {
  return { element, window, nth, within, is };
}

export function checkTarget(element: string | undefined, { within, is }: Which): void {
  for (const each of [element, within]) if (each !== undefined) parseWanted(each);
  is?.forEach(parseState);
  if (element !== undefined || (within ?? is) === undefined) return;
  throw usageError("--within and --is choose among elements", "Name the element too.");
}

/** For a sentence. */
export function describeTarget({ element, within, is = [] }: Target): string {
  const states = is.length > 0 ? ` that is ${is.join(" and ").toLowerCase()}` : "";
  return `${quote(element)}${states}${within === undefined ? "" : ` within ${quote(within)}`}`;
}
