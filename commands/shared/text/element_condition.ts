// Whether an element is there, with the text, the value and the states that `expect` was given.
import { DeskError, type DeskErrorOptions, isDeskError } from "../../../backends/errors.ts";
import { compileRegex } from "../../../backends/pattern.ts";
import { quote } from "../../../backends/text.ts";
import type { Box, Element } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { subtreeOf } from "../elements/names.ts";
import { describeElement } from "../elements/describe.ts";
import { locate } from "../elements/locate.ts";
import type { Located } from "../elements/look.ts";
import { parseState } from "../elements/states.ts";
import { targetOf, type Which } from "../elements/target.ts";
import { Obstacle, withoutWaiting } from "../look_until.ts";
import { doubtOfAbsence } from "./absence.ts";
import { findSpots } from "./match.ts";
import type { Source } from "./search.ts";
import { hidesValue, readableText } from "./tree_text.ts";

export interface Expectation extends Which {
  text?: string;
  element?: string;
  value?: string;
  state?: string[];
  gone: boolean;
  new?: boolean;
  matches?: string;
  count?: number;
  picture?: string;
  tolerance?: number;
  update?: boolean;
  differences?: string;
  ocr: boolean;
  lang?: string;
}

export interface Met {
  /** What was found to be so, as a sentence. */
  met: string;
  source?: Source;
  box?: Box | null;
  /** The baseline that was written. */
  updated?: string;
}

export function unmet(message: string, { hint, details }: DeskErrorOptions = {}): Obstacle {
  return new Obstacle(new DeskError("timeout", message, { hint: hint ?? "Wait longer with --timeout.", details }));
}

/** What has no value, such as a label, answers with its words. */
async function valueOf({ element, elements, window }: Located, context: Context): Promise<string> {
  if (element.role === "password field") {
    throw new DeskError("denied", `The value of ${describeElement(element)} is never read`, {
      hint: "Wait for what the app does with it instead.",
    });
  }
  if (hidesValue(element)) return await readableText(element, window, context);
  return (element.clipped ? await elements.text(element.id, context.signal) : null) ?? element.value ?? element.name;
}

function isSameValue({ role }: Element, actual: string, wanted: string): boolean {
  const isNumeric = ["slider", "spin button", "progress bar"].includes(role) && actual.trim() !== "" &&
    wanted.trim() !== "";
  return actual === wanted || isNumeric && Number(actual) === Number(wanted);
}

async function textInside({ element, tree, window }: Located, context: Context): Promise<string> {
  const inside = [element, ...subtreeOf(tree, element.id).slice(1)];
  return (await Promise.all(inside.map((each) => readableText(each, window, context)))).join("\n").trim();
}

async function judge(found: Located, expectation: Expectation, context: Context): Promise<Met | Obstacle> {
  const { text, value, state = [], gone, matches } = expectation;
  const { element } = found;
  const what = describeElement(element);
  const met = (how: string): Met => ({ met: `${what} ${how}`, source: "tree", box: element.box });
  if (text !== undefined) {
    const actual = await textInside(found, context);
    const hasText = findSpots(actual, text).length > 0;
    if (hasText === gone) {
      return unmet(`${what} ${gone ? "still shows" : "lacks"} ${quote(text)}: it shows ${quote(actual)}`);
    }
    if (gone) return met(`does not show ${quote(text)}`);
  }
  if (matches !== undefined) {
    const actual = element.value === null && element.role !== "password field" && await textInside(found, context) ||
      await valueOf(found, context);
    if ((await compileRegex(matches)).test(actual) === gone) {
      return unmet(
        `${what} holds ${quote(actual)}, which ${gone ? "still matches" : "does not match"} ${quote(matches)}`,
        { details: { value: actual } },
      );
    }
    if (gone) return met(`does not match ${quote(matches)}`);
  }
  if (gone) return unmet(`${what} is still there`);
  if (value !== undefined) {
    const actual = await valueOf(found, context);
    if (!isSameValue(element, actual, value)) {
      return unmet(`${what} holds ${quote(actual)}, not ${quote(value)}`, { details: { value: actual } });
    }
  }
  const states = state.map(parseState);
  const named = ({ state, holds }: typeof states[number]) => holds ? state : `not ${state}`;
  const wrong = states.find(({ state, holds }) => element.states.includes(state) !== holds);
  if (wrong) {
    const message = `${what} is ${named({ ...wrong, holds: !wrong.holds })}: its states are [${
      element.states.join(", ")
    }]`;
    return unmet(message, { details: { states: element.states } });
  }
  const facts = [
    ...text === undefined ? [] : [`shows ${quote(text)}`],
    ...value === undefined ? [] : [`holds ${quote(value)}`],
    ...matches === undefined ? [] : [`matches ${quote(matches)}`],
    ...states.map((each) => `is ${named(each)}`),
  ];
  return met(facts.join(" and ") || "is there");
}

export async function elementCondition(
  expectation: Expectation,
  element: string,
  context: Context,
): Promise<Met | Obstacle> {
  const { gone, text, value, state } = expectation;
  try {
    const found = await locate(targetOf(element, expectation), withoutWaiting(context));
    return await judge(found, expectation, context);
  } catch (error) {
    if (context.signal.aborted || !isDeskError(error)) throw error;
    switch (error.name) {
      case "not_found":
      case "stale": {
        if (!gone) return unmet(error.message, error);
        // With a text or an expression it is those that must go.
        const isAlone = (text ?? expectation.matches) === undefined;
        const doubt = isAlone ? await doubtOfAbsence(targetOf(element, expectation), context) : undefined;
        return doubt ? unmet(doubt) : { met: `${quote(element)} is not there`, source: "tree" };
      }
      case "ambiguous": {
        // Several windows list their ids, and several elements their refs.
        const isElements = (error.details.matches as object[]).some((match) => "ref" in match);
        if (!isElements || (text ?? value ?? state ?? expectation.matches) !== undefined) throw error;
        return gone ? unmet(error.message) : { met: error.message, source: "tree" };
      }
      case "timeout":
      case "unavailable":
        return new Obstacle(error);
      default:
        throw error;
    }
  }
}
