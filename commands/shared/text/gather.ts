// Which text `read` takes in: an element's, a window's or the whole screen's, from a tree or by OCR.
import { DeskError, isDeskError, passOver } from "../../../backends/errors.ts";
import { area, centre, contains, formatBox, sameBox } from "../../../backends/geometry.ts";
import { subtreeOf } from "../../../backends/subtree.ts";
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import { isBrowser, isTerminal } from "../../../backends/window_state.ts";
import type { Context } from "../../kit/define.ts";
import { describeElement } from "../elements/describe.ts";
import { locate } from "../elements/locate.ts";
import { targetOf, type Which } from "../elements/target.ts";
import { windowScene } from "../pictures/scenes.ts";
import { describeWindow, targetWindow } from "../windows/find.ts";
import { isCovered, obstructionOf, type Pane, paneOf, survey, uncover } from "./panes.ts";
import { ocrPassages, type Passage, treePassages } from "./passages.ts";
import type { Extent, View } from "./scrolling.ts";
import { see } from "./sight.ts";
import { unpublishedParts } from "./unpublished.ts";

export interface Wish extends Which {
  element?: string;
  ocr: boolean;
  lang?: string;
}

export interface Reading {
  window: WindowInfo | null;
  source: "tree" | "ocr" | "tree+ocr";
  passages: Passage[];
  /** It has text that was not read. A note says which. */
  isPartial?: boolean;
}

const OTHER_PAGES = "Its app may tell only of the part of the document that is in view; --scroll reads on.";
const [AT_END_MS, MOST_SCROLLBACK] = [200, 10_000];
/** A wheel step is at least this many lines in most terminals. */
const LINES_PER_STEP = 3;

/** One window, or one element of it. */
interface Subject {
  window: WindowInfo;
  root?: Element;
}

async function subjectOf(wish: Wish, context: Context): Promise<Subject> {
  const { window, element } = wish;
  if (element === undefined) return { window: await targetWindow(window, context) };
  const found = await locate(targetOf(element, wish), context);
  return { window: found.window, root: found.element };
}

function boxOf({ root }: Subject): Box | undefined {
  if (!root || root.box) return root?.box ?? undefined;
  throw new DeskError("unavailable", `${describeElement(root)} is out of view`, {
    hint: "Bring it into view with `ccdesk focus`, or read it from the tree.",
  });
}

async function byOcr(subject: Subject, lang: string | undefined, context: Context): Promise<Reading> {
  const { window } = subject;
  const within = boxOf(subject);
  // This says why, where nothing of the window can be seen.
  const { coveredBy } = await windowScene(await context.desk(), window, within);
  for (const cover of coveredBy) context.note(`What ${describeWindow(cover)} covers was not read.`);
  return {
    window,
    source: "ocr",
    passages: ocrPassages(window, await see({ windows: [window], within, lang }, context)),
  };
}

async function readPane(pane: Pane, subject: Subject, lang: string | undefined, context: Context): Promise<Reading> {
  const { window, tree } = pane;
  pane.omitted.forEach(context.note);
  if (!tree) return await byOcr(subject, lang, context);
  // A spreadsheet's empty or distant cell is an element that no tree lists.
  const elements = tree.length === 0 && subject.root ? [subject.root] : tree;
  const reading = await withUnpublished(pane, await treePassages(window, elements, context), lang, context);
  return { ...reading, isPartial: reading.isPartial || pane.omitted.length > 0 };
}

/** Adds what OCR sees in the parts of which the tree says nothing, each before the first text that comes after it. */
async function withUnpublished(
  pane: Pane,
  passages: Passage[],
  lang: string | undefined,
  context: Context,
): Promise<Reading> {
  const { window } = pane;
  const parts = await unpublishedParts(pane, context);
  const all = [...passages];
  const stack = parts.length > 0 ? await (await context.desk()).stack() : [];
  let isPartial = false;
  for (const within of parts) {
    const sight = await see({ windows: [window], within, lang }, context).catch(
      passOver(context.signal, "unavailable"),
    );
    if (!sight || obstructionOf(window, stack)) {
      isPartial = true;
      const why = sight ? "it is not all in view" : "OCR cannot run";
      context.note(`The app publishes nothing of what it shows at ${formatBox(within)}, and ${why}.`);
    }
    // The name of the part itself is none of its text.
    const known = passages.flatMap(({ box }) => box && area(box) < area(within) ? [box] : []);
    const isNew = ({ box }: Passage): boolean => !known.some((other) => box && contains(other, centre(box)));
    const after = all.findIndex(({ box }) =>
      box && box.y >= within.y && (box.y >= within.y + within.height || box.x >= within.x + within.width)
    );
    all.splice(after < 0 ? all.length : after, 0, ...sight ? ocrPassages(window, sight).filter(isNew) : []);
  }
  return { window, source: all.length > passages.length ? "tree+ocr" : "tree", passages: all, isPartial };
}

async function readScreen({ ocr, lang }: Wish, context: Context): Promise<Reading[]> {
  const { panes, stack } = await survey({ ocr }, context);
  const bare = panes.filter(({ tree }) => !tree).map(({ window }) => window);
  const desktop = bare.length === panes.length;
  const sight = await see({ windows: bare, desktop, lang }, context).catch((error) => {
    if (desktop || !isDeskError(error, "unavailable")) throw error;
    context.note(`Windows without a tree were not read. ${error.message}. ${error.hint}`);
  });
  const seen = (window: WindowInfo | null): Reading[] => {
    return sight ? [{ window, source: "ocr", passages: ocrPassages(window, sight) }] : [];
  };
  const readings = await Promise.all(panes.map(async (pane): Promise<Reading[]> => {
    const { window, tree, omitted } = pane;
    if (!tree) {
      omitted.forEach(context.note);
      return seen(window);
    }
    const passages = await treePassages(window, tree, context);
    const shown = passages.filter(({ element }) => element && !isCovered(element, window, stack));
    return [{ ...await withUnpublished(pane, shown, lang, context), isPartial: false }];
  }));
  return [...readings.flat(), ...desktop ? seen(null).filter(({ passages }) => passages.length > 0) : []];
}

/** A word processor or a viewer publishes only the pages that are in view. */
async function mayHaveOtherPages({ window, tree = [], omitted }: Pane, context: Context): Promise<boolean> {
  const document = tree.find(({ role }) => role === "document");
  if (!document || isBrowser(window) || omitted.length > 0) return false;
  if (subtreeOf(tree, document.id).some(({ states }) => states.includes("offscreen"))) return false;
  return !!await (await (await context.desk()).elements(window)).scroller(document.id, context.signal);
}

/** The whole screen gives what can be seen. A window or an element gives all its text, also what is out of view. */
export async function gather(wish: Wish, context: Context): Promise<Reading[]> {
  if ((wish.window ?? wish.element) === undefined) return await readScreen(wish, context);
  const subject = await subjectOf(wish, context);
  const options = wish.ocr ? null : { root: subject.root?.id, offscreen: true };
  const pane = await paneOf(subject.window, options, context);
  const reading = await readPane(pane, subject, wish.lang, context);
  if (await mayHaveOtherPages(pane, context)) context.note(OTHER_PAGES);
  const isPicture = ["canvas", "image", "video"].includes(subject.root?.role ?? "") && reading.passages.length === 0;
  return [isPicture ? await byOcr(subject, wish.lang, context) : reading];
}

/** A terminal rests at its end, with all that it has shown above it. Anywhere else, a reading is going on. */
async function scrollBack(window: WindowInfo, lines: number | undefined, context: Context): Promise<void> {
  const mover = await (await import("../input/movers.ts")).moverOf({ window, box: window.geometry }, context);
  if (lines === undefined && await mover.move(1, [], AT_END_MS)) return;
  let left = Math.ceil((lines ?? MOST_SCROLLBACK) / LINES_PER_STEP);
  while (left > 0 && await mover.move(-Math.min(left, 500), [], AT_END_MS)) left -= 500;
}

/** Firefox gives all that a code editor has drawn as one text, which says nothing of how far that has moved. */
function isOneText(view: Box, tree: Element[]): boolean {
  return tree.some(({ role, box }) => role === "label" && box && sameBox(box, view));
}

export async function gatherScrolling(
  wish: Wish,
  { lastLines, ...goal }: Pick<View, "isEnough" | "isSearched"> & { lastLines?: number },
  context: Context,
): Promise<Reading & Extent> {
  const { mainView, readToEnd, withoutGaps } = await import("./scrolling.ts");
  const subject = await subjectOf(wish, context);
  const { window, root } = subject;
  await uncover(window, await context.desk());
  const look = (ocr: boolean) => paneOf(window, ocr ? null : { root: root?.id }, context);
  const { tree } = await look(wish.ocr);
  const terminal = tree?.find(({ role }) => role === "terminal");
  if (terminal) {
    const { readScrollback } = await import("./scrollback.ts");
    const { text, hasGap, isAll } = await readScrollback(window, terminal, lastLines ?? MOST_SCROLLBACK, context);
    const passages = [{ window, text, box: terminal.box, element: terminal }];
    return { window, source: "tree", passages, atEnd: true, lacksStart: !isAll && lastLines === undefined, hasGap };
  }
  const main = mainView(window, tree, root && { ...root, box: boxOf(subject)! });
  const probe = main.anchor && await (await (await context.desk()).elements(window)).probe(main.anchor, context.signal);
  const passagesIn = async (pane: Pane): Promise<Passage[]> =>
    (await readPane({ ...pane, omitted: [] }, subject, wish.lang, context)).passages;
  const read = async (): Promise<Passage[]> => {
    await probe?.catchUp();
    return await passagesIn(await look(!tree));
  };
  if (isTerminal(window)) await scrollBack(window, lastLines, context);
  const readWhole = (): Promise<Pane> => paneOf(window, { root: root?.id, offscreen: true }, context);
  // A page may have boxes that scroll by themselves, and the wheel moves only the one under it.
  const isPage = !!tree && isBrowser(window);
  const [inner, other] = isPage && (await readWhole()).windowed || [];
  const scrolled = await readToEnd({ window, ...main, inner, read, ...goal }, context);
  const whole = tree && (scrolled.hasGap || isPage && scrolled.isThrough) && await readWhole();
  const filled = whole && whole.omitted.length === 0 && withoutGaps(scrolled, await passagesIn(whole));
  const isUnfollowed = !!other || !!inner && isOneText(inner, tree ?? []);
  const extent = filled ? { passages: filled, hasGap: false } : { hasGap: scrolled.hasGap || isUnfollowed };
  return { window, source: tree ? "tree" : "ocr", ...scrolled, ...extent };
}
