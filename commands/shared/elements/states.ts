// The states that an element can be asked to be in.
import { DeskError } from "../../../backends/errors.ts";
import { didYouMean, quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";

const STATES = ["focused", "checked", "mixed", "selected", "expanded", "collapsed", "disabled", "readonly"]
  .concat("required", "invalid", "offscreen", "editable");
const OPPOSITES = new Map([["enabled", "disabled"], ["unchecked", "checked"], ["visible", "offscreen"]]);

/** A misspelt state would never hold, and its opposite always would. */
export function parseState(given: string): { state: string; holds: boolean } {
  const [, negation, word] = /^(not[- _]|!)?(.*)$/s.exec(given.trim().toLowerCase()) ?? [];
  const state = OPPOSITES.get(word) ?? word;
  if (STATES.includes(state)) return { state, holds: Boolean(negation) === OPPOSITES.has(word) };
  const known = [...STATES, ...OPPOSITES.keys()];
  throw new DeskError("usage", `${quote(given)} is not a state`, {
    hint: didYouMean(word, known) || `The states are ${known.join(", ")}, each also with not- before it.`,
  });
}

export function isInStates({ states }: Element, wanted: string[] = []): boolean {
  return wanted.map(parseState).every(({ state, holds }) => states.includes(state) === holds);
}
