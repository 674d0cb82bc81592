// Scrolls a view to its end, reading as it goes.
import { sha256 } from "../../../backends/digest.ts";
import { area, centre, contains, intersect } from "../../../backends/geometry.ts";
import { readState, removeIfThere, writeState } from "../../../backends/os/files.ts";
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import { boundsOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import { type Mover, moverOf, type Scrollable } from "../input/movers.ts";
import type { Passage } from "./passages.ts";
import { shiftBetween, type Shown, Stitcher } from "./stitch.ts";

export interface View extends Scrollable {
  /** What it shows now. */
  read(): Promise<Passage[]>;
  /** Whether that much is all that the caller can take. */
  isEnough(passages: Passage[]): boolean;
  /** It is read to find something. Where the end comes first, it is put back. */
  isSearched: boolean;
}

/** What a reading lacks. */
export interface Extent {
  atEnd: boolean;
  /** The view began below its top, and not where an earlier reading had stopped. */
  lacksStart: boolean;
  /** It went from the top to the end, and not on from an earlier reading. */
  isThrough?: boolean;
  /** It jumped, and lines may have gone by unseen. */
  hasGap: boolean;
}

type Item = Shown & { passage: Passage };

const VIEW_ROLES = ["document", "table", "list", "tree", "text field", "terminal"];
const TRIAL_MS = 200;
const MAX_STEPS = 100;
const MAX_ROUNDS = 500;
/** A view with a clock in it never reads the same twice. */
const MAX_REREADS = 4;
/** A page that animates never stops changing, so this many scrolls without a new line count as its end. */
const MAX_IDLE_ROUNDS = 8;

/** The part of a window that is most likely meant to scroll, unless an element was `chosen`. */
export function mainView(window: WindowInfo, tree: Element[] = [], chosen?: Element): Pick<View, "box" | "anchor"> {
  const placed = tree.filter((each): each is Element & { box: Box } => each.box !== null);
  const [largest] = placed.filter(({ role }) => VIEW_ROLES.includes(role)).sort((a, b) => area(b.box) - area(a.box));
  const anchor = chosen ?? (largest && area(largest.box) > area(window.geometry) / 5 ? largest : undefined);
  return { box: anchor?.box ?? window.geometry, anchor };
}

async function readOnce(view: View): Promise<Item[]> {
  return (await view.read()).flatMap((passage) => {
    return passage.box ? [{ text: passage.text, box: passage.box, id: passage.element?.id, passage }] : [];
  });
}

function outline(items: Item[]): string {
  return JSON.stringify(items.map(({ text, box }) => [text, box]));
}

/** A tree is read by many calls. One that changes meanwhile gives a part of its rows, so two readings must agree. */
async function readItems(view: View): Promise<Item[]> {
  let items = await readOnce(view);
  if (items.length > 0 && items.every(({ id }) => id === undefined)) return items;
  for (let triesLeft = MAX_REREADS; triesLeft > 0; triesLeft--) {
    const earlier = items;
    items = await readOnce(view);
    if (outline(items) === outline(earlier)) break;
  }
  return items;
}

function passagesOf(stitcher: Stitcher<Item>): Passage[] {
  const inView = new Set(stitcher.latest);
  return stitcher.items.map((item) =>
    inView.has(item) ? item.passage : { ...item.passage, box: null, digest: undefined }
  );
}

/** A text field that fills the view gives all of its text, wherever it is scrolled to. */
function isOneField(before: Item[], after: Item[], view: Box): boolean {
  const isSame = after.length === before.length && after.every(({ text }, index) => text === before[index].text);
  return isSame && after.some(({ id, box }) => id !== undefined && area(box) > area(view) / 2);
}

function elementsOf(items: Item[]): Element[] {
  return items.flatMap(({ passage }) => passage.element ?? []);
}

/** Whether a view that reads the same after a scroll has stood still: one of like rows, or of none, may not have. */
function isTelling(items: Item[], view: Box): boolean {
  const texts = textsOf(items.filter(({ box }) => contains(view, centre(box))));
  return texts.length > 2 && new Set(texts).size > texts.length / 2;
}

function endsInLikeRows(items: Item[]): boolean {
  const lower = textsOf(items.slice(items.length >> 1));
  return lower.length > 1 && lower.every((text) => lower.indexOf(text) !== lower.lastIndexOf(text));
}

function textsOf(items: Item[]): string[] {
  return items.map(({ text }) => text);
}

/** By turning the wheel back: twice, since the first step may reach the top. The reading then starts from there. */
async function isBelowTop(view: View, mover: Mover, shown: Item[]): Promise<boolean> {
  for (let tries = 0; tries < 2; tries++) {
    if (!await mover.move(-1, elementsOf(shown), TRIAL_MS)) return false;
    const now = await readItems(view);
    if (!shiftBetween(now, shown) && textsOf(now).some((text) => textsOf(shown).includes(text))) return false;
    shown = now;
  }
  return true;
}

/** A tree that still has every line that went by also has those that were missed. `all` is what it has, in view or not. */
export function withoutGaps(
  { passages, atEnd }: { passages: Passage[] } & Extent,
  all: Passage[],
): Passage[] | undefined {
  const keyOf = ({ element, text }: Passage): string => `${element?.id} ${text}`;
  const places = new Map(all.map((passage, at) => [keyOf(passage), at]));
  const seen = passages.map((passage) => passage.element && places.get(keyOf(passage))).filter((at) =>
    at !== undefined
  );
  if (seen.length === 0 || seen.length < passages.length) return undefined;
  return all.slice(Math.min(...seen), atEnd ? undefined : Math.max(...seen) + 1);
}

export async function readToEnd(given: View, context: Context): Promise<{ passages: Passage[] } & Extent> {
  const desk = await context.desk();
  const deadline = performance.now() + context.waitMs(Infinity);
  const view = { ...given, box: intersect(given.box, boundsOf(await desk.size())) ?? given.box };
  const mover = await moverOf(view, context);
  // Only its digest, since a view may show a secret.
  const [bookmark, markOf] = [
    `${desk.address.stateDir}/read-until`,
    (items: Item[]) => sha256(textsOf(items).join("\n")),
  ];
  let first = await readItems(view);
  const goesOn = readState(bookmark) === await markOf(first);
  const lacksStart = !goesOn && (mover.isAtTop === undefined ? await isBelowTop(view, mover, first) : !mover.isAtTop);
  if (!goesOn && mover.isAtTop === undefined) first = await readItems(view);
  const stitcher = new Stitcher(first);
  let [steps, idleRounds, stillRounds, hasGap, isWhole] = [2, 0, 0, false, false];
  const isDone = (): boolean => view.isEnough(passagesOf(stitcher)) || performance.now() > deadline;
  for (let round = 0; round < MAX_ROUNDS && (round === 0 || !isDone()); round++) {
    const before = stitcher.latest;
    const changed = await mover.move(steps, elementsOf(before));
    let items = changed ? await readItems(view) : before;
    // A scroll bar that fades, or a glow at the edge, changes the pixels of a view that has not moved.
    const isStill = outline(items) === outline(before) && !isOneField(before, items, view.box) &&
      isTelling(items, view.box);
    stillRounds = isStill ? stillRounds + 1 : 0;
    if (!changed || stillRounds > 1) {
      removeIfThere(bookmark);
      if (view.isSearched && !view.isEnough(passagesOf(stitcher))) await mover.restore();
      isWhole ||= isOneField(before, before, view.box) && view.anchor?.role === "text field";
      const extent = { atEnd: true, lacksStart: lacksStart && !isWhole, isThrough: !goesOn && !lacksStart, hasGap };
      return { passages: passagesOf(stitcher), ...extent };
    }
    if (isStill) continue;
    isWhole = isOneField(before, items, view.box);
    let shift = isWhole ? 0 : shiftBetween(before, items);
    const isUnread = () => items.some((item) => !before.some(({ text }) => text === item.text));
    // With no line in both views, one may have gone by unseen. Among like rows, going back would find none either.
    while (shift === undefined && steps > 1 && isUnread() && !endsInLikeRows(before)) {
      const back = Math.ceil(steps / 2);
      await mover.move(-back, elementsOf(items));
      steps -= back;
      items = await readItems(view);
      shift = shiftBetween(before, items);
    }
    // Where nothing tells the rows apart, their number is not known either.
    hasGap ||= shift === undefined &&
      (isUnread() || mover.isAtTop !== undefined && textsOf(items).length > new Set(textsOf(items)).size);
    const added = stitcher.add(items, shift ?? (isUnread() ? view.box.height : 0), changed);
    idleRounds = added > 0 || shift || isWhole ? 0 : idleRounds + 1;
    if (idleRounds >= MAX_IDLE_ROUNDS) break;
    const wanted = isWhole || shift === undefined && !isUnread()
      ? 4 * steps
      : shift && shift > 0
      ? steps * 0.6 * changed.height / shift
      : steps;
    steps = Math.max(1, Math.min(MAX_STEPS, 4 * steps, Math.floor(wanted)));
  }
  writeState(bookmark, await markOf(stitcher.latest));
  return { passages: passagesOf(stitcher), atEnd: false, lacksStart, hasGap };
}
