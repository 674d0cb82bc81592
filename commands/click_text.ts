import { DeskError, passOver } from "../backends/errors.ts";
import { centre, contains, formatBox, formatPoint } from "../backends/geometry.ts";
import { stretched } from "../backends/os/crowding.ts";
import { withDeadline } from "../backends/os/wait.ts";
import { quote } from "../backends/text.ts";
import type { Point } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { livePart, noteUnselectedRow, requireNoOtherSelected } from "./shared/elements/aim.ts";
import { dialogOver } from "./shared/elements/modal.ts";
import { Handle } from "./shared/elements/handle.ts";
import { isControl, isExpander, ITEM_ROLES, PRESSABLE_ROLES } from "./shared/elements/names.ts";
import { showsMenu } from "./shared/elements/opened.ts";
import { withEffect } from "./shared/elements/press.ts";
import { provesEnabled } from "./shared/elements/stale_row.ts";
import { Missed, unlessMissed } from "./shared/input/missed.ts";
import { buttonArg, holdArg, inWindow, modifiersOf, outcomeOf, receiverOf } from "./shared/input/options.ts";
import { nthArg } from "./shared/elements/target.ts";
import { sinceThen } from "./shared/input/element_change.ts";
import { covered, menuInTheWay } from "./shared/input/missed.ts";
import { type Clicked, type How, isPlain } from "./shared/input/watched_click.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { lookAgainUntil, Obstacle } from "./shared/look_until.ts";
import { findSpots, isNegationOf } from "./shared/text/match.ts";
import { checkWanted, ocrOptions } from "./shared/text/options.ts";
import { paneOf, type Survey, uncover } from "./shared/text/panes.ts";
import { listing, noMatch, SOURCE_NAMES, summarise } from "./shared/text/report.ts";
import { type Findings, type Query, searchText, type TextMatch } from "./shared/text/search.ts";
import { shownText, visibilityOf } from "./shared/text/tree_text.ts";
import { findWindow } from "./shared/windows/find.ts";

type TreeMatch = TextMatch & { source: "tree" };

/** With `--ocr` the tree is read only for a note, which is not worth the wait for a frozen app. */
const GLIMPSE_MS = 300;
const ON_DISABLED = "The control with that text is disabled, says its app, so the click may have done nothing.";
const OVERLAID = "another part of the page lies over it, such as the backdrop of a dialog";

/** Text can be read through a dialog's backdrop, by the tree and by OCR alike. */
async function isOverlaid(match: TextMatch, { text }: Query, { panes }: Survey, context: Context): Promise<boolean> {
  const point = centre(match.box);
  const pane = panes.find(({ window }) => window.id === match.window?.id);
  const holders = match.source === "tree" ? [match.element] : (pane?.tree ?? []).filter((element) => {
    return element.box && contains(element.box, point) && findSpots(shownText(element), text).length > 0;
  });
  if (!match.window || holders.length === 0) return false;
  const elements = await (await context.desk()).elements(match.window);
  for (const { id } of holders) if (!await elements.isOverlaid(id, point, context.signal)) return false;
  return true;
}

async function handleOf({ window, element }: TreeMatch, { panes }: Survey, context: Context): Promise<Handle> {
  const tree = panes.find((pane) => pane.window.id === window.id)?.tree ?? [];
  return await Handle.of({ window, element, tree, elements: await (await context.desk()).elements(window) }, context);
}

/** Pixels do not say that the control which shows them is disabled. Its window's tree may. */
async function isOnDisabled(
  { window, box }: TextMatch,
  query: Query,
  { panes }: Survey,
  context: Context,
): Promise<boolean> {
  if (!window) return false;
  const busy = (): DeskError => new DeskError("timeout", "The app is busy");
  const { tree } =
    (query.ocr
      ? await withDeadline(paneOf(window, {}, context), stretched(GLIMPSE_MS), context.signal, busy).catch(
        passOver(context.signal, "timeout"),
      )
      : panes.find((pane) => pane.window.id === window.id)) ?? {};
  const under = tree?.filter((each) => isControl(each) && each.box && contains(each.box, centre(box))) ?? [];
  return under.length > 0 && under.every(({ states }) => states.includes("disabled"));
}

/** Why a click on it would do nothing, or not what was meant. */
function hindranceOf(match: TextMatch, { text }: Query, { stack, panes }: Survey): string | undefined {
  if (isNegationOf(match.text, text)) return "it says the opposite";
  if (match.source === "tree" && match.element.states.includes("disabled")) return "it is disabled";
  const { window } = match;
  if (!window) return undefined;
  const { tree = [], modals } = panes.find((pane) => pane.window.id === window.id) ?? {};
  const target = match.source === "tree" ? match.element : centre(match.box);
  const dialog = dialogOver(target, { window, windows: stack, tree, modals });
  return dialog ? `the ${dialog} must be answered first` : undefined;
}

async function choose(
  query: Query,
  findings: Findings,
  { nth, whole }: { nth?: number; whole: boolean },
  context: Context,
): Promise<TextMatch | Obstacle> {
  const desk = await context.desk();
  const matches = findings.matches.filter(({ fit }) => !whole || fit !== "part");
  if (matches.length === 0) return new Obstacle(noMatch("not_found", query, findings));
  if (nth !== undefined && nth > matches.length) return new Obstacle(await listing("not_found", query, matches, desk));
  const candidates = nth === undefined ? matches : [matches[nth - 1]];
  const hindrances = new Map<TextMatch, string>();
  const usable: TextMatch[] = [];
  // In turn, since a browser keeps only its last answer on what lies at a point.
  for (const each of candidates) {
    const hindrance = hindranceOf(each, query, findings.survey) ??
      (await isOverlaid(each, query, findings.survey, context) && OVERLAID);
    if (hindrance) hindrances.set(each, hindrance);
    else if (usable.push(each) > 1) throw await listing("ambiguous", query, matches, desk);
  }
  const match = usable[0] ?? candidates[0];
  const reason = hindrances.get(match) ?? match.doubt;
  if (!reason) return match;
  const [summary] = await summarise(desk, [match]);
  const message = `${quote(match.text, 80)} at ${formatBox(match.box)} was not clicked: ${reason}`;
  const insist = reason === match.doubt && (match.source === "ocr" || PRESSABLE_ROLES.includes(match.element.role));
  const hint = `Look with \`ccdesk screenshot\`.${
    insist ? ` If it is the one, use \`ccdesk click-element ${summary.ref}\`.` : ""
  }`;
  return new Obstacle(new DeskError("not_found", message, { hint, details: { matches: [summary] } }));
}

async function clickMatch(
  match: TextMatch,
  query: Query,
  survey: Survey,
  how: How,
  context: Context,
): Promise<Clicked & { point: Point }> {
  const described = quote(match.text, 80);
  if (match.source === "ocr") {
    const { clickPixels, pointOnWords, stillSpells } = await import("./shared/pictures/targets.ts");
    const seen = { ...match, window: match.window ?? undefined };
    // Pixels that have changed may still spell the same word.
    const isStillThere = (): Promise<boolean> =>
      stillSpells({ ...seen, text: query.text }, { lang: query.lang, mayBePart: match.fit === "part" }, context);
    if (await isOnDisabled(match, query, survey, context)) context.note(ON_DISABLED);
    const point = pointOnWords(match.box, await context.desk());
    return { ...await clickPixels({ ...seen, described, point, isStillThere }, how, context), point };
  }
  const [desk, handle] = [await context.desk(), await handleOf(match, survey, context)];
  const isClear = async (): Promise<void> => {
    const { element, window, tree } = handle;
    if (!element.floating && element.role !== "menu" && showsMenu(tree, desk.address.backend !== "x11")) {
      throw Missed.by(menuInTheWay(described));
    }
    if (visibilityOf(element, { window, tree, stack: await desk.stack() }) === "shown") return;
    throw Missed.by(covered(described, "something else"));
  };
  const point = centre(ITEM_ROLES.includes(match.element.role) ? livePart(match.box, handle) : match.box);
  const click = async (): Promise<Clicked & { point: Point }> => {
    const clicked = await handle.click(point, isClear, { ...how, label: match.text });
    await requireNoOtherSelected(handle, clicked);
    noteUnselectedRow(handle, clicked, how);
    return { ...clicked, point };
  };
  return await (isPlain(how) && !isExpander(match.element) ? withEffect(handle, click) : click());
}

export default defineCommand({
  name: "click-text",
  summary: "Click a text on the screen, found in the tree or by OCR",
  details: "Case, spacing and diacritics do not count, and a whole label beats a part of one. It waits for the text. " +
    "Several matches are exit 5 with a list, and none is exit 6 with the nearest texts.",
  args: {
    text: arg.text("The words to click"),
    nth: nthArg,
    whole: arg.flag("Take only a whole label, never a part of one"),
    button: buttonArg,
    count: arg.withDefault(arg.integer("2 for a double click, 3 for a triple", { min: 1, max: 10 }), 1),
    hold: holdArg,
    ...ocrOptions,
    ...inputOptions,
    ...waitOptions,
  },
  positional: ["text"],
  examples: [["Save"], ["Delete", "--window", "Files", "--nth", "2"], ["Kaydet", "--ocr", "--lang", "tur"]],
  touches: { input: true },
  tool: {
    name: "click_text",
    standard: true,
    description: "Click visible text, found by tree or OCR. Waits for it.",
    listed: { text: "", window: "", nth: "" },
  },
  check({ text, hold }) {
    checkWanted(text);
    modifiersOf(hold);
  },
  async run(args, context) {
    const { text, ocr, lang, button, count } = args;
    const hold = modifiersOf(args.hold);
    const desk = await context.desk();
    const window = args.window === undefined ? undefined : await findWindow(args.window, context);
    if (window) await uncover(window, desk);
    const query: Query = { text, window, ocr, lang, goal: "all", isToClick: count === 1 };
    return await lookAgainUntil(context, async (attempt) => {
      const findings = await searchText(query, attempt, context);
      const [only, other] = findings.matches;
      if (attempt.isLast && !other && only?.source === "tree" && only.element.states.includes("disabled")) {
        const row = await handleOf(only, findings.survey, context);
        if (await provesEnabled(row)) only.element = row.element;
      }
      const match = await choose(query, findings, args, context);
      if (match instanceof Obstacle) return match;
      if (findings.noOcr?.needed) {
        context.note(`Windows without a tree were not searched. ${findings.noOcr.error.message}.`);
      }
      const clicked = await clickMatch(match, query, findings.survey, { button, count, hold }, context).catch(
        unlessMissed,
      );
      if (clicked instanceof Obstacle) return clicked;
      const { box } = match;
      const { since, isSelected, point } = clicked;
      const outcome = outcomeOf(!!isSelected && match.source === "tree" && !match.element.states.includes("selected"));
      return {
        source: match.source,
        text: match.text,
        clicked: point,
        box,
        window: receiverOf(clicked),
        outcome,
        ...since && { since },
      };
    });
  },
  text: ({ source, text, clicked, window, since }) =>
    `Clicked ${quote(text, 100)} at ${formatPoint(clicked)}${inWindow(window)}, found by ${SOURCE_NAMES[source]}` +
    sinceThen(since),
});
