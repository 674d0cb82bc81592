// Where a phrase is in a text.
import { DeskError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import { findSpots } from "../text/match.ts";

export interface Span {
  start: number;
  end: number;
}

const [MOST_LISTED, AROUND] = [6, 25];

/** Line breaks, and the spaces that an app adds at them, do not count. */
export function inOneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** As whole words that are spelt the same; else in any case and spacing; else as a part of a word. */
export function spansOf(text: string, phrase: string): Span[] {
  const loose = findSpots(text, phrase);
  const exact = loose.filter(({ start, end }) => inOneLine(text.slice(start, end)) === inOneLine(phrase));
  if (loose.length > 0) return exact.length > 0 ? exact : loose;
  return text.matchAll(new RegExp(RegExp.escape(phrase), "g")).map(({ index }) => ({
    start: index,
    end: index + phrase.length,
  })).toArray();
}

/** `where` ends a sentence. */
export function chooseSpan(text: string, spans: Span[], phrase: string, nth: number | undefined, where: string): Span {
  const chosen = nth === undefined ? spans.length === 1 && spans[0] : spans[nth - 1];
  if (chosen) return chosen;
  const matches = spans.slice(0, MOST_LISTED).map(({ start, end }) =>
    inOneLine(text.slice(Math.max(0, start - AROUND), end + AROUND))
  );
  const listed = matches.map((each, index) => `${index + 1}. ${quote(each)}`).join(" ");
  const times = spans.length === 1 ? "once" : `${spans.length} times`;
  const message = `${quote(phrase, 80)} is ${nth === undefined ? "" : "only "}${times} ${where}: ${listed}`;
  throw new DeskError(nth === undefined ? "ambiguous" : "not_found", message, {
    hint: "Choose one with --nth, or give more of its words.",
    details: { matches },
  });
}

export function notSelected(phrase: string, selected: string): DeskError {
  const instead = selected === "" ? "nothing is selected" : `the selection is ${quote(selected)}`;
  return new DeskError("no_effect", `${quote(phrase, 80)} could not be selected: ${instead}`, {
    hint: "Not all text can be selected. Look with `ccdesk screenshot`, and use `ccdesk drag` where it can.",
    details: { selected },
  });
}
