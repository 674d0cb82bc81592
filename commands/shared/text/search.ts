// One look for a text: in the trees, and by OCR where a window has no tree or its tree lacks the text.
import { type DeskError, isDeskError } from "../../../backends/errors.ts";
import { centre, contains, formatBox } from "../../../backends/geometry.ts";
import { encloses } from "../../../backends/subtree.ts";
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { FIELD_ROLES, ITEM_ROLES } from "../elements/names.ts";
import { bestFitting } from "./match.ts";
import { matchLines, type OcrMatch } from "./ocr_match.ts";
import { hostOf, obstructionOf, type Pane, type Survey, survey } from "./panes.ts";
import { see } from "./sight.ts";
import { matchTree, shownText, visibilityOf } from "./tree_text.ts";
import type { Attempt } from "../look_until.ts";

export type Source = "tree" | "ocr";

export type TextMatch =
  & OcrMatch
  & (
    | { source: "tree"; window: WindowInfo; element: Element }
    | { source: "ocr"; window: WindowInfo | null; digest: string }
  );

export interface Query {
  text: string;
  window?: WindowInfo;
  ocr: boolean;
  lang?: string;
  /** `all`: every match and its place. `any`: whether it can be seen. `none`: whether it has gone. */
  goal: "all" | "any" | "none";
  isToClick?: boolean;
}

export interface Findings {
  /** Those that fit best, from the topmost window down. */
  matches: TextMatch[];
  /** Every text that was seen. Empty before the last look, whose failure alone is reported. */
  seen: string[];
  sources: Source[];
  /** Where a tree has the text, and it is not seen. */
  covered: { window: WindowInfo; element: Element }[];
  survey: Survey;
  /** OCR was called for and cannot run. It is `needed` where a window has nothing else. */
  noOcr?: { error: DeskError; needed: boolean };
}

/** Text that a tree lacks is most often about to arrive in it, and OCR would be in the way of seeing that. */
const TREE_ALONE_MS = 400;
const ROW_ROLES = [...ITEM_ROLES, "menu item"];
const UNPLACED = "the tree does not say where in that element it is, and OCR does not see it";
const MAYBE_COVERED = "another element may lie over it";

async function searchTrees(query: Query, findings: Findings, context: Context): Promise<TextMatch[]> {
  const { panes, stack } = findings.survey;
  const found = await Promise.all(panes.map(async ({ window, tree }) => {
    if (!tree) return [];
    findings.seen.push(...tree.map(shownText));
    return (await matchTree(window, tree, query.text, context)).flatMap(({ isPlaced, ...match }): TextMatch[] => {
      // To be covered is not to have gone.
      const visibility = query.goal === "none" ? "shown" : visibilityOf(match.element, { window, tree, stack });
      if (visibility === "covered") findings.covered.push({ window, element: match.element });
      const doubt = visibility === "unknown" ? MAYBE_COVERED : isPlaced ? undefined : UNPLACED;
      return visibility === "covered" ? [] : [{ ...match, source: "tree", window, doubt }];
    });
  }));
  return found.flat();
}

async function searchPixels(
  panes: Pane[],
  desktop: boolean,
  query: Query,
  findings: Findings,
  context: Context,
  except?: Box[],
): Promise<TextMatch[]> {
  if (panes.length === 0 && !desktop || findings.noOcr) return [];
  const windows = panes.map(({ window }) => window);
  try {
    const { lines, digest } = await see({ windows, desktop, except, lang: query.lang }, context);
    if (!findings.sources.includes("ocr")) findings.sources.push("ocr");
    return [...windows, null].flatMap((window) => {
      const own = lines.get(window?.id ?? null) ?? [];
      findings.seen.push(...own.map(({ text }) => text));
      return matchLines(own, query.text).map((match): TextMatch => {
        return { ...match, source: "ocr", window, digest: digest(match.box) };
      });
    });
  } catch (error) {
    if (!isDeskError(error, "unavailable") || query.ocr) throw error;
    findings.noOcr = { error, needed: panes.some(({ tree }) => !tree) };
    return [];
  }
}

/** The boxes whose words the tree tells. */
function spokenFor({ tree = [] }: Pane): Box[] {
  const tellsItsWords = (each: Element, at: number): boolean =>
    shownText(each) !== "" && (each.role === "label" || !(tree[at + 1]?.depth > each.depth));
  return tree.flatMap((each, at) => each.box && tellsItsWords(each, at) ? [each.box] : []);
}

/** A tree's silence does not show that a text has gone from what its app draws beside the elements. */
async function searchUnpublished(
  panes: Pane[],
  query: Query,
  findings: Findings,
  context: Context,
): Promise<TextMatch[]> {
  const own: Findings = { ...findings, sources: [] };
  const matches: TextMatch[] = [];
  for (const pane of panes) {
    const [blank] = pane.blanks ?? [];
    const isCovered = !!obstructionOf(pane.window, findings.survey.stack);
    matches.push(...await searchPixels([pane], false, query, own, context, spokenFor(pane)));
    if (!blank || !own.noOcr && !(query.window && isCovered)) continue;
    context.note(`The app publishes nothing of what it shows at ${formatBox(blank)}, and that could not be read.`);
  }
  return matches;
}

/** Where both have found one piece of text, the tree's match stands unless it is in doubt. */
function reconcile(fromTrees: TextMatch[], fromPixels: TextMatch[]): TextMatch[] {
  const holds = (outer: TextMatch, inner: TextMatch) =>
    outer.window?.id === inner.window?.id && contains(outer.box, centre(inner.box));
  const kept = fromTrees.filter((match) => {
    return !match.doubt || match.doubt === UNPLACED && !fromPixels.some((other) => holds(match, other));
  });
  const placed = fromPixels.filter((match) => !kept.some((other) => holds(other, match))).map((match) => {
    // A line of pixels does not show where a link or a paragraph begins and ends.
    const holder = fromTrees.find((other) => other.doubt === UNPLACED && holds(other, match));
    return holder?.source === "tree" && ["label", "link"].includes(holder.element.role)
      ? { ...match, fit: holder.fit }
      : match;
  });
  return [...kept, ...placed];
}

/** What has been typed into a search field is not meant where a row that it has brought up has it too. */
function withoutSearchWords(matches: TextMatch[], { panes }: Survey): TextMatch[] {
  const isInRow = (match: TextMatch): boolean => {
    const tree = panes.find(({ window }) => window === match.window)?.tree ?? [];
    return match.source === "tree" &&
      tree.some((row) => ROW_ROLES.includes(row.role) && (row === match.element || encloses(tree, row, match.element)));
  };
  const isTyped = (match: TextMatch): boolean =>
    match.source === "tree" && match.element.states.includes("focused") && FIELD_ROLES.includes(match.element.role) &&
    !isInRow(match);
  return matches.some(isTyped) && matches.some(isInRow) ? matches.filter((match) => !isTyped(match)) : matches;
}

function ranked(matches: TextMatch[], { panes }: Survey): TextMatch[] {
  // OCR cannot tell "Name" from "Name:" for certain, so beside its matches a tree's must not either.
  const isLevel = matches.some(({ source, fit }) => source === "ocr" && fit === "whole");
  const level = matches.map((match): TextMatch =>
    isLevel && match.fit === "decorated" ? { ...match, fit: "whole" } : match
  );
  const depthOf = ({ window }: TextMatch) => window ? panes.findIndex((pane) => pane.window === window) : panes.length;
  return bestFitting(level).sort((a, b) => depthOf(a) - depthOf(b));
}

/** Most tooltips are in no tree. */
function hasUnlistedPopup({ window, tree }: Pane, { stack }: Survey): boolean {
  const hasPopup = stack.some((other) => other.id !== window.id && hostOf(other, stack).id === window.id);
  return hasPopup && !tree?.some(({ floating }) => floating);
}

export async function searchText(
  query: Query,
  attempt: Attempt,
  context: Context,
  isSecondLook = false,
): Promise<Findings> {
  const { window, ocr, goal } = query;
  const around = await survey({ window, ocr, covered: goal === "none" && !ocr }, context);
  const [treed, bare] = [around.panes.filter(({ tree }) => tree), around.panes.filter(({ tree }) => !tree)];
  const findings: Findings = {
    matches: [],
    seen: [],
    sources: treed.length > 0 ? ["tree"] : [],
    covered: [],
    survey: around,
  };
  const conclude = (matches: TextMatch[]): Findings => {
    const meant = query.isToClick ? withoutSearchWords(matches, around) : matches;
    return { ...findings, matches: ranked(meant, around), seen: attempt.isLast ? findings.seen : [] };
  };

  const fromTrees = await searchTrees(query, findings, context);
  const certain = fromTrees.filter(({ doubt }) => doubt !== MAYBE_COVERED);
  if (goal !== "all" && certain.length > 0) return conclude(certain);

  const isDesktopNow = around.isWholeScreen && treed.length === 0;
  const unread = goal === "none" ? [...bare, ...treed.filter((pane) => hasUnlistedPopup(pane, around))] : bare;
  const fromBare = await searchPixels(unread, isDesktopNow, query, findings, context);
  if (goal !== "all" && fromBare.length > 0 || treed.length === 0) return conclude(fromBare);
  if (goal === "none") return conclude(await searchUnpublished(treed, query, findings, context));

  const soFar = conclude([...fromTrees, ...fromBare]);
  const isSettled = soFar.matches.length > 0
    ? soFar.matches.every(({ fit, source, doubt }) => fit !== "part" && (source === "ocr" || !doubt))
    : attempt.waitedMs < TREE_ALONE_MS && !attempt.isLast;
  if (isSettled) return soFar;
  const fromTreed = await searchPixels(treed, around.isWholeScreen, query, findings, context);
  // What covered it may have gone meanwhile, and an element can be watched more closely than pixels.
  const hidden = [
    ...findings.covered.map(({ element }) => element.box),
    ...fromTrees.filter(({ doubt }) => doubt === MAYBE_COVERED).map(({ box }) => box),
  ];
  if (
    goal === "all" && !isSecondLook &&
    fromTreed.some(({ box }) => hidden.some((each) => each && contains(each, centre(box))))
  ) {
    return await searchText(query, attempt, context, true);
  }
  return conclude([...findings.noOcr ? fromTrees : reconcile(fromTrees, fromTreed), ...fromBare]);
}
