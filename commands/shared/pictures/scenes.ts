// Pixels of the screen or of one window, with the windows that they show.
import { DeskError } from "../../../backends/errors.ts";
import {
  type Box,
  formatBox,
  intersect,
  pad,
  sameBox,
  type Size,
  subtract,
  union,
} from "../../../backends/geometry.ts";
import { quote } from "../../../backends/text.ts";
import type { Pixels, WindowInfo } from "../../../backends/types.ts";
import { blank, boundsOf, crop, fill, paste } from "../../../backends/vision/pixels.ts";
import { isPlaced, sameWindow } from "../../../backends/window_state.ts";
import { sameApp } from "../../../safety/windows/family.ts";
import type { Desk } from "../../../safety/types.ts";
import { isDialogOf, placeUnknown, windowClosed } from "../windows/find.ts";

export interface Scene {
  screen: Size;
  /** Where the pixels are on the screen. */
  box: Box;
  pixels: Pixels;
  /** The parts of `box` that are the screen's own pixels. The rest is grey. */
  parts: Box[];
  /** The windows that it shows, topmost first. */
  windows: WindowInfo[];
  /** The one window that it is of, as it was when captured. */
  subject: WindowInfo | null;
  /** What lies over the subject, other than its own menus. Its own dialogs are shown, and the rest is grey. */
  coveredBy: WindowInfo[];
}

const ELSEWHERE = 0x808080;

/** The part of a box that is on the screen. */
export function onScreen(box: Box, screen: Size): Box {
  const shown = intersect(box, boundsOf(screen));
  if (shown) return shown;
  const message = `The region ${formatBox(box)} is outside the screen, which is ${screen.width}x${screen.height}`;
  throw new DeskError("outside", message, { hint: "Give x,y,width,height from the top left of the screen." });
}

/** The whole screen, or a box of it. */
export async function screenScene(desk: Desk, wanted?: Box): Promise<Scene> {
  const screen = await desk.size();
  const box = onScreen(wanted ?? boundsOf(screen), screen);
  const [stack, pixels] = await Promise.all([desk.stack(), desk.capture(box)]);
  const windows = stack.filter(({ frame }) => intersect(frame, box));
  return { screen, box, pixels, parts: [box], windows, subject: null, coveredBy: [] };
}

/** Whether `other` is a menu, a tooltip or a dialog of that window. */
function belongsTo(other: WindowInfo, window: WindowInfo, stack: WindowInfo[]): boolean {
  if (other.kind !== "popup" || other.owner !== null) return isDialogOf(other, window, stack);
  return sameApp(other, window) && (window.active || intersect(other.frame, pad(window.frame, 4)) !== null);
}

function cannotSee(window: WindowInfo, cause: string): DeskError {
  return new DeskError("unavailable", `Cannot see the window ${quote(window.title, 60)}: ${cause}`, {
    hint: `Bring it forward with \`ccdesk activate ${window.id}\`.`,
  });
}

async function whyHidden(desk: Desk, known: WindowInfo): Promise<DeskError> {
  const window = (await desk.windows()).find((each) => sameWindow(each, known));
  if (!window) return windowClosed(known);
  if (!isPlaced(window)) return placeUnknown(window);
  if (window.states.includes("minimized")) return cannotSee(window, "it is minimized");
  const isAway = window.workspace !== null && window.workspace !== (await desk.workspaces())?.current;
  return cannotSee(window, isAway ? `it is on workspace ${window.workspace}` : "it is hidden");
}

interface Layout extends Pick<Scene, "box" | "parts" | "windows" | "coveredBy"> {
  subject: WindowInfo;
}

function layOut(subject: WindowInfo, stack: WindowInfo[], screen: Size, within: Box | undefined): Layout {
  const above = stack.slice(0, stack.indexOf(subject));
  const own = above.filter((other) => belongsTo(other, subject, stack));
  const menus = own.filter(({ kind }) => kind === "popup");
  const shown = intersect(menus.map(({ frame }) => frame).reduce(union, subject.geometry), boundsOf(screen));
  if (!shown) throw cannotSee(subject, "it is off the screen");
  const box = within ? intersect(shown, within) : shown;
  if (!box) {
    const message = `The region is outside the window ${quote(subject.title, 60)} at ${formatBox(subject.geometry)}`;
    throw new DeskError("outside", message, { hint: "Give it in screen pixels, or add --relative." });
  }
  let parts = [subject.geometry];
  for (const other of above.toReversed()) {
    parts = parts.flatMap((part) => subtract(part, other.frame));
    if (own.includes(other)) parts.push(other.frame);
  }
  parts = parts.map((part) => intersect(part, box)).filter((part) => part !== null);
  const coveredBy = above.filter((other) => !menus.includes(other) && intersect(other.frame, box));
  if (parts.length === 0) {
    throw cannotSee(subject, `it is covered by ${coveredBy.map(({ title }) => quote(title, 60)).join(", ")}`);
  }
  return { box, subject, parts, coveredBy, windows: [...own, subject] };
}

function keepOnly(pixels: Pixels, { box, parts }: Layout): Pixels {
  if (parts.some((part) => sameBox(part, box))) return pixels;
  const kept = blank(box);
  fill(kept, boundsOf(box), ELSEWHERE);
  for (const part of parts) {
    const [x, y] = [part.x - box.x, part.y - box.y];
    paste(kept, crop(pixels, { ...part, x, y }), x, y);
  }
  return kept;
}

const ATTEMPTS = 5;

/** One window with its open menus, or the part of it `within` a box. No other window's pixels are in it. */
export async function windowScene(desk: Desk, window: WindowInfo, within?: Box): Promise<Scene> {
  const screen = await desk.size();
  const look = async (): Promise<Layout> => {
    const stack = await desk.stack();
    const subject = stack.find((each) => sameWindow(each, window));
    if (!subject) throw await whyHidden(desk, window);
    return layOut(subject, stack, screen, within);
  };
  let layout = await look();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const pixels = await desk.capture(layout.box);
    // Had a window moved meanwhile, the pixels could be anyone's.
    const after = await look();
    if (JSON.stringify([after.box, after.parts]) === JSON.stringify([layout.box, layout.parts])) {
      return { ...after, screen, pixels: keepOnly(pixels, after) };
    }
    layout = after;
  }
  throw new DeskError("stale", `The window ${quote(window.title, 60)}, or one over it, keeps moving`, {
    hint: "Wait with `ccdesk wait-idle`, then try again.",
  });
}

/** The window where one is given, else the screen; in both cases only what is inside `box`. */
export function captureScene(desk: Desk, { box, window }: { box?: Box; window?: WindowInfo }): Promise<Scene> {
  return window ? windowScene(desk, window, box) : screenScene(desk, box);
}
