// How matches, and the lack of them, are told to the caller.
import { DeskError, type ErrorName } from "../../../backends/errors.ts";
import { formatBox } from "../../../backends/geometry.ts";
import { editDistance, fold, plural, quote } from "../../../backends/text.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import { isPlaced } from "../../../backends/window_state.ts";
import type { Desk } from "../../../safety/types.ts";

import { describeWindow, placeUnknown, type WindowSummary, windowSummary } from "../windows/find.ts";
import type { Findings, Query, Source, TextMatch } from "./search.ts";
import { refsOf } from "./text_refs.ts";

export interface MatchSummary {
  ref: string;
  box: Box;
  /** 1 for a whole label, less for a part of one. */
  score: number;
  text: string;
  source: Source;
  role?: string;
  window: WindowSummary | null;
  doubt?: string;
}

const SCORES = { whole: 1, decorated: 0.9, part: 0.5 };
const MOST_NEAREST = 5;
export const SOURCE_NAMES = { tree: "the tree", ocr: "OCR" };

export async function summarise(desk: Desk, matches: TextMatch[]): Promise<MatchSummary[]> {
  const refs = await refsOf(matches, desk);
  return matches.map((match) => {
    const { box, text, source, window, doubt } = match;
    const role = match.source === "tree" ? match.element.role : undefined;
    const ref = refs.get(match) ?? "";
    return { ref, box, score: SCORES[match.fit], text, source, role, window: window && windowSummary(window), doubt };
  });
}

export function matchLine({ ref, role, text, box, source, window, doubt }: MatchSummary): string {
  const where = window ? ` in ${quote(window.title, 40)}` : "";
  return `${ref} ${role ?? "text"} ${quote(text, 100)} ${formatBox(box)}${where} (${source}${
    doubt ? `; ${doubt}` : ""
  })`;
}

/** The texts that hold the run of words most like the wanted ones. */
export function nearestTexts(wanted: string, seen: string[]): string[] {
  const folded = fold(wanted).slice(0, 60);
  const count = folded.split(" ").length;
  const lines = [...new Set(seen.flatMap((text) => text.split("\n", 200)))].filter((line) => line.trim() !== "");
  return lines.slice(0, 2000).map((text) => {
    const words = fold(text.slice(0, 300)).split(" ");
    const runs = words.map((_, at) => words.slice(at, at + count).join(" "));
    const distance = Math.min(...runs.map((run) => editDistance(folded, run) / Math.max(folded.length, run.length)));
    return { text, distance: distance + words.length / 1000 };
  }).sort((a, b) => a.distance - b.distance).slice(0, MOST_NEAREST).map(({ text }) => text);
}

export function nearestSentence(nearest: string[]): string {
  return nearest.length > 0 ? `Nearest: ${nearest.map((text) => quote(text, 80)).join(", ")}` : "No text was seen";
}

export function placeName(window: WindowInfo | undefined): string {
  return window ? `in ${describeWindow(window)}` : "on the screen";
}

/** Without OCR, a window that has no tree was not searched at all, and that is the error. */
export function noMatch(name: ErrorName, query: Query, findings: Findings): DeskError {
  const { noOcr, covered: [covered], sources, survey: { panes, stack } } = findings;
  if (noOcr?.needed) return noOcr.error;
  const nearest = nearestTexts(query.text, findings.seen);
  // On Wayland a menu may reach past its window or the screen, and bringing the window forward would close it.
  const item = covered?.element.floating && covered.element.role === "menu item" ? covered.element : undefined;
  const unseen = item ? undefined : covered?.window ??
    (query.window && !stack.some(({ id }) => id === query.window?.id) ? query.window : undefined);
  const unplaced = unseen && !isPlaced(unseen) ? placeUnknown(unseen) : undefined;
  const hidden = unplaced ? undefined : unseen;
  const asked = sources.length > 0 ? ` by ${sources.map((source) => SOURCE_NAMES[source]).join(" or ")}` : "";
  const sentences = [
    `${quote(query.text)} was not found ${placeName(query.window)}${asked}`,
    hidden && `${covered ? "It is in" : "The window is"} ${describeWindow(hidden)}, but covered or hidden`,
    item && `It is in an open menu of ${describeWindow(covered.window)}, at a place that cannot be seen`,
    unplaced?.message,
    nearestSentence(nearest),
    ...panes.flatMap(({ omitted }) => omitted).map((sentence) => sentence.replace(/\.$/, "")),
    noOcr?.error.message,
  ];
  const hint = item
    ? `Choose it with \`ccdesk click-element\`, as ${quote(`menu item:${item.name}`, 100)}.`
    : hidden
    ? `Bring it forward with \`ccdesk activate ${hidden.id}\`.`
    : unplaced?.hint ?? "See what is there with `ccdesk read`, or wait longer with --timeout.";
  return new DeskError(name, sentences.filter(Boolean).join(". "), { hint, details: { nearest } });
}

const MOST_LISTED = 12;

/** An error that lists the matches, numbered as `--nth` counts them. */
export async function listing(name: ErrorName, query: Query, matches: TextMatch[], desk: Desk): Promise<DeskError> {
  const listed = await summarise(desk, matches.slice(0, MOST_LISTED));
  const lines = listed.map((match, index) => `${index + 1}. ${matchLine(match)}`);
  const more = matches.length > listed.length ? [`and ${matches.length - listed.length} more`] : [];
  const count = `${name === "not_found" ? "Only " : ""}${plural(matches.length, "place")}`;
  const verb = matches.length === 1 ? "shows" : "show";
  return new DeskError(name, `${count} ${verb} ${quote(query.text)}: ${[...lines, ...more].join("; ")}`, {
    hint: "Choose one with --nth, or give its ref to `ccdesk click-element`.",
    details: { matches: listed },
  });
}
