// Scrolls a view to its end with the wheel, reading as it goes.
import { DeskError } from "../../../backends/errors.ts";
import { area, contains, intersect } from "../../../backends/geometry.ts";
import type { Box, Element, Point, WindowInfo } from "../../../backends/types.ts";
import { boundsOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import { watchScreen } from "../changes/screen_change.ts";
import type { Passage } from "./passages.ts";
import { shiftBetween, type Shown, Stitcher } from "./stitch.ts";

export interface View {
  window: WindowInfo;
  box: Box;
  /** What it shows now. */
  read(): Promise<Passage[]>;
  /** Whether that much is all that the caller can take. */
  isEnough(passages: Passage[]): boolean;
}

type Item = Shown & { passage: Passage };

const VIEW_ROLES = ["document", "table", "list", "tree", "text field", "terminal"];
/** The wheel changes these instead of scrolling past them. */
const WHEEL_ROLES = ["spin button", "slider", "combo box", "tab", "date field"];
const PATIENCE = { firstMs: 600, settleMs: 120, limitMs: 2000 };
const MAX_STEPS = 100;
const MAX_ROUNDS = 500;
/** A view with a clock in it never reads the same twice. */
const MAX_REREADS = 4;
/** A page that animates never stops changing, so this many scrolls without a new line count as its end. */
const MAX_IDLE_ROUNDS = 8;

/** The part of a window that is most likely meant to scroll. */
export function mainView(window: WindowInfo, tree: Element[] = []): Box {
  const boxes = tree.flatMap(({ role, box }) => box && VIEW_ROLES.includes(role) ? [box] : []);
  return boxes.sort((a, b) => area(b) - area(a)).find((box) => area(box) > area(window.geometry) / 5) ??
    window.geometry;
}

function wheelPoint(box: Box, items: Item[]): Point {
  const controls = items.filter(({ passage }) => WHEEL_ROLES.includes(passage.element?.role ?? ""));
  const points = [0.5, 0.75, 0.25, 0.9, 0.1, 0.99].map((share) => {
    return { x: box.x + Math.floor(share * box.width), y: box.y + (box.height >> 1) };
  });
  // The whole column must be free, since what is further down will pass under the pointer.
  const point = points.find(({ x }) => !controls.some((control) => contains(control.box, { x, y: control.box.y }))) ??
    points.find((each) => !controls.some((control) => contains(control.box, each)));
  if (point) return point;
  throw new DeskError("unavailable", "The wheel would change a control's value everywhere in this view", {
    hint: "Read it without --scroll, which also takes in what is out of view.",
  });
}

async function readOnce(view: View): Promise<Item[]> {
  return (await view.read()).flatMap((passage) => {
    return passage.box ? [{ text: passage.text, box: passage.box, id: passage.element?.id, passage }] : [];
  });
}

/** A tree is read by many calls. One that changes meanwhile gives a part of its rows, so two readings must agree. */
async function readItems(view: View): Promise<Item[]> {
  const outline = (items: Item[]): string => JSON.stringify(items.map(({ text, box }) => [text, box]));
  let items = await readOnce(view);
  if (items.length > 0 && items.every(({ id }) => id === undefined)) return items;
  for (let triesLeft = MAX_REREADS; triesLeft > 0; triesLeft--) {
    const earlier = items;
    items = await readOnce(view);
    if (outline(items) === outline(earlier)) break;
  }
  return items;
}

/** The area that moved, or null where nothing did. */
async function turnWheel(view: View, point: Point, steps: number, context: Context): Promise<Box | null> {
  const desk = await context.desk();
  using watch = await watchScreen(desk, view.box);
  await desk.act({ kind: "scroll", window: view.window, point, dx: 0, dy: steps, hold: [] });
  await desk.caughtUp(view.window, PATIENCE.limitMs);
  return await watch.wait(PATIENCE, context.signal);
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

export async function readToEnd(given: View, context: Context): Promise<{ passages: Passage[]; atEnd: boolean }> {
  const screen = boundsOf(await (await context.desk()).size());
  const view = { ...given, box: intersect(given.box, screen) ?? given.box };
  const stitcher = new Stitcher(await readItems(view));
  let [steps, idleRounds] = [2, 0];
  for (let round = 0; round < MAX_ROUNDS && (round === 0 || !view.isEnough(passagesOf(stitcher))); round++) {
    const before = stitcher.latest;
    const changed = await turnWheel(view, wheelPoint(view.box, before), steps, context);
    if (!changed) return { passages: passagesOf(stitcher), atEnd: true };
    let items = await readItems(view);
    const isWhole = isOneField(before, items, view.box);
    let shift = isWhole ? 0 : shiftBetween(before, items);
    const isUnread = () => items.some((item) => !before.some(({ text }) => text === item.text));
    // With no line in both views, one may have gone by unseen.
    while (shift === undefined && steps > 1 && isUnread()) {
      const back = Math.ceil(steps / 2);
      await turnWheel(view, wheelPoint(view.box, items), -back, context);
      steps -= back;
      items = await readItems(view);
      shift = shiftBetween(before, items);
    }
    const added = stitcher.add(items, shift ?? (isUnread() ? view.box.height : 0), changed);
    idleRounds = added > 0 || shift || isWhole ? 0 : idleRounds + 1;
    if (idleRounds >= MAX_IDLE_ROUNDS) break;
    const wanted = isWhole ? 4 * steps : shift && shift > 0 ? steps * 0.6 * changed.height / shift : steps;
    steps = Math.max(1, Math.min(MAX_STEPS, 4 * steps, Math.floor(wanted)));
  }
  return { passages: passagesOf(stitcher), atEnd: false };
}
