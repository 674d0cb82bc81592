// The windows that a search for text takes in, each with its tree where it has one.
import { isDeskError } from "../../../backends/errors.ts";
import { centre, contains, intersect, subtract } from "../../../backends/geometry.ts";
import type { Box, Element, Point, TreeOptions, WindowInfo } from "../../../backends/types.ts";
import { belongsTo, openerOf } from "../../../safety/windows/family.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { MORE_ROWS } from "../elements/describe.ts";

export interface Pane {
  window: WindowInfo;
  /** Undefined where it has none, or none was asked for. */
  tree?: Element[];
  omitted: string[];
  blanks?: Box[];
  suspects?: Box[];
  windowed?: Box[];
  modals?: string[];
}

export interface Survey {
  /** All that is on the screen, topmost first. */
  stack: WindowInfo[];
  /** Topmost first. Menus and tooltips count as part of their window. */
  panes: Pane[];
  /** False where one window was named. */
  isWholeScreen: boolean;
}

export function topmostAt(stack: WindowInfo[], point: Point): WindowInfo | undefined {
  return stack.find(({ frame }) => contains(frame, point));
}

/** The window that a menu or a tooltip is part of. Any other, and a popup of no window, stands for itself. */
export function hostOf(window: WindowInfo, stack: WindowInfo[]): WindowInfo {
  return openerOf(window, stack) ?? window;
}

/** Whether a window other than its own and that one's menus lies over an element's middle. */
export function isCovered({ box }: Element, window: WindowInfo, stack: WindowInfo[]): boolean {
  const top = box && topmostAt(stack, centre(box));
  return !top || hostOf(top, stack).id !== window.id;
}

/** What keeps a window from being seen in full: another app's window, or its not being on the screen at all. */
export function obstructionOf(window: WindowInfo, stack: WindowInfo[]): WindowInfo | "hidden" | undefined {
  const at = stack.findIndex(({ id }) => id === window.id);
  if (at < 0) return "hidden";
  return stack.slice(0, at).find((other) => {
    return other.kind !== "shell" && !belongsTo(other, window, stack) && intersect(other.frame, stack[at].geometry);
  });
}

/** Covered text is no match, so a window that is to be acted in comes forward before it is read. */
export async function uncover(window: WindowInfo, desk: Desk): Promise<void> {
  if (obstructionOf(window, await desk.stack())) {
    await desk.act({ kind: "window", window, request: { type: "activate" } });
  }
}

function isInSight(window: WindowInfo, stack: WindowInfo[]): boolean {
  const covers = stack.slice(0, stack.indexOf(window)).filter(({ kind }) => kind !== "popup");
  return covers.reduce((parts, { frame }) => parts.flatMap((part) => subtract(part, frame)), [window.geometry]).length >
    0;
}

/** An app that is frozen, or has lost its bus, still shows its text, so it counts as one without a tree. */
export async function paneOf(window: WindowInfo, options: TreeOptions | null, context: Context): Promise<Pane> {
  const desk = await context.desk();
  // Asking for its elements is what refuses a forbidden window.
  if (!options && !desk.isForbidden(window)) return { window, omitted: [] };
  const elements = await desk.elements(window);
  try {
    const tree = await elements.tree(options ?? {}, context.signal);
    const omitted = tree.omitted.length === 0 && tree.partial?.length ? [MORE_ROWS] : tree.omitted;
    const { absent, blanks, suspects, windowed, modals } = tree;
    return absent
      ? { window, omitted: [] }
      : { window, tree: tree.elements, omitted, blanks, suspects, windowed, modals };
  } catch (error) {
    if (context.signal.aborted || !isDeskError(error, "timeout", "stale", "unavailable")) throw error;
    return { window, omitted: [error.message] };
  }
}

export interface Scope {
  /** Only this window, with its menus and dialogs. */
  window?: WindowInfo;
  /** Leave the trees alone. */
  ocr?: boolean;
  /** Also the windows that others cover altogether. */
  covered?: boolean;
}

export async function survey({ window, ocr, covered }: Scope, context: Context): Promise<Survey> {
  const desk = await context.desk();
  const stack = await desk.stack();
  const isWanted = (other: WindowInfo): boolean => {
    if (hostOf(other, stack) !== other || desk.isForbidden(other) && other.id !== window?.id) return false;
    return window ? belongsTo(other, window, stack) : covered || isInSight(other, stack);
  };
  const hidden = window && !stack.some(({ id }) => id === window.id) ? [window] : [];
  const panes = await Promise.all(
    [...stack.filter(isWanted), ...hidden].map((each) => paneOf(each, ocr ? null : {}, context)),
  );
  return { stack, panes, isWholeScreen: !window };
}
