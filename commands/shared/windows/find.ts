import { DeskError, usageError } from "../../../backends/errors.ts";
import { formatBox } from "../../../backends/geometry.ts";
import { until, Wakeup } from "../../../backends/os/wait.ts";
import { fold, nearest, oneLine, quote, shorten } from "../../../backends/text.ts";
import type { WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";
import { lineage } from "../../../safety/windows/family.ts";
import type { Context } from "../../kit/define.ts";
import { isRef } from "../elements/ref_form.ts";

const DEFAULT_WAIT_MS = 5000;
const MAX_NAMED = 10;
const LIST_HINT = "See the open windows with `ccdesk windows`.";
const HEX_ID = /^0x[\da-f]+$/i;

export type WindowSummary = Pick<WindowInfo, "id" | "title" | "class" | "pid">;

/** The `window` field of a result. */
export function windowSummary(window: WindowSummary): WindowSummary {
  return { id: window.id, title: window.title, class: window.class, pid: window.pid };
}

/** Safe to print: `0x60000c "Signup" (zenity)`. */
export function describeWindow(window: Pick<WindowInfo, "id" | "title" | "class">): string {
  return `${window.id} ${quote(window.title, 100)}${window.class && ` (${oneLine(shorten(window.class, 40))})`}`;
}

export function placeUnknown(window: WindowInfo): DeskError {
  return new DeskError("unavailable", `This desktop does not say where the window ${describeWindow(window)} is`, {
    hint: "Work on the whole screen, or on its elements by name. `ccdesk doctor` says what is missing.",
  });
}

export function windowClosed(window: WindowSummary): DeskError {
  return new DeskError("stale", `The window ${describeWindow(window)} has closed`, { hint: LIST_HINT });
}

type Test = (window: WindowInfo) => boolean;

const title = (window: WindowInfo): string[] => [window.title];
const classNames = (window: WindowInfo): string[] => [window.class, window.instance];
const allNames = (window: WindowInfo): string[] => [...title(window), ...classNames(window)];

/** From the closest kind of match to the loosest. */
function textTests(text: string, whole: typeof title, part: typeof title): Test[] {
  const folded = fold(text);
  // Or `class:$UNSET` would mean a window that has no class.
  if (text.trim() === "") return [];
  return [
    (window) => whole(window).includes(text),
    (window) => whole(window).some((name) => name.toLowerCase() === text.toLowerCase()),
    (window) => folded !== "" && whole(window).some((name) => fold(name) === folded),
    (window) => folded !== "" && part(window).some((name) => fold(name).includes(folded)),
  ];
}

async function testsFor(selector: string): Promise<Test[]> {
  if (selector.trim() === "") {
    // Most often an unset shell variable, which must not come to mean whichever window there is.
    const hint = "Give an id from `ccdesk windows`, active, or part of a title or class.";
    throw usageError("The window is named by an empty text", hint);
  }
  if (selector.toLowerCase() === "active") return [(window) => window.active];
  const [, field, value] = /^(class|title|pid):(.*)$/is.exec(selector) ?? [];
  switch (field?.toLowerCase()) {
    case "class":
      return textTests(value, classNames, classNames);
    case "title":
      return textTests(value, title, title);
    case "pid":
      if (/^\s*\d+\s*$/.test(value)) return [(window) => window.pid === Number(value)];
      throw usageError(`${quote(selector)} does not give a process id`, "Write it like pid:4242.");
  }
  // Other tools print the same id in decimal, or with leading zeros.
  const hasId: Test = ({ id }) => id === selector || (HEX_ID.test(id) && Number(id) === Number(selector));
  if (HEX_ID.test(selector)) return [hasId];
  const byText = textTests(selector, title, allNames);
  const source = /^\/(.+)\/i?$/s.exec(selector)?.[1];
  if (source === undefined) return [hasId, ...byText];
  const pattern = await (await import("../../../backends/pattern.ts")).compileRegex(source);
  return [
    byText[0],
    (window) => allNames(window).some((name) => pattern.test(name)),
    (window) => allNames(window).some((name) => pattern.test(fold(name))),
  ];
}

/** The windows that a selector means. A closer kind of match hides the looser ones. */
export async function matchWindows(selector: string, windows: WindowInfo[]): Promise<WindowInfo[]> {
  const closest = (await testsFor(selector)).find((test) => windows.some(test));
  return closest ? windows.filter(closest) : [];
}

/** The one window that a selector means, waiting for it to open. */
export async function findWindow(selector: string, context: Context): Promise<WindowInfo> {
  const desk = await context.desk();
  let windows: WindowInfo[] = [];
  const look = async (): Promise<WindowInfo | undefined> => {
    windows = await desk.windows();
    const matches = await matchWindows(selector, windows);
    if (matches.length > 1) throw ambiguous(selector, matches);
    if (matches.length === 0 && HEX_ID.test(selector)) {
      throw new DeskError("stale", `The window ${selector} has closed, or never existed`, { hint: LIST_HINT });
    }
    return matches[0];
  };
  const limitMs = context.waitMs(DEFAULT_WAIT_MS);
  const found = await look() ?? await whenWindowsChange(desk, look, limitMs, context.signal);
  if (found) return found;
  throw notFound(selector, windows, limitMs);
}

/** For a command that takes a window or an element: a ref in the window's place is the element, unless it is a title. */
export async function withRefAsElement<Args extends { window?: string; element?: string }>(
  args: Args,
  context: Context,
): Promise<Args> {
  const { window: given, element } = args;
  if (given === undefined || element !== undefined || !isRef(given)) return args;
  const windows = await (await context.desk()).windows();
  return windows.some((each) => allNames(each).includes(given)) ? args : { ...args, window: undefined, element: given };
}

/** The named window. With none named: an agent's pinned window or its active dialog, else the active window. */
export async function targetWindow(selector: string | undefined, context: Context): Promise<WindowInfo> {
  if (selector !== undefined) return await findWindow(selector, context);
  const desk = await context.desk();
  const pinned = await desk.pinned();
  if (!pinned) return await findWindow("active", context);
  const windows = await desk.windows();
  const active = windows.find((window) => window.active);
  return active && isDialogOf(active, pinned, windows) ? active : pinned;
}

/** Also through other dialogs, and for one that its app has not tied to any window. */
export function isDialogOf(dialog: WindowInfo, main: WindowInfo, windows: WindowInfo[]): boolean {
  const line = lineage(dialog, windows);
  // The last of them may name an owner that is never shown.
  const isUntied = line.every(({ kind, id }) => kind === "dialog" && id !== main.id) && main.kind !== "dialog";
  if (line.some(({ owner }) => owner === main.id)) return true;
  return dialog.kind === "dialog" && (dialog.owner === null || isUntied) && dialog.client === main.client;
}

async function whenWindowsChange<Found>(
  desk: Desk,
  look: () => Promise<Found | undefined>,
  limitMs: number,
  signal: AbortSignal,
): Promise<Found | undefined> {
  if (limitMs <= 0) return undefined;
  const wakeup = new Wakeup();
  using _watch = await desk.watchWindows(wakeup.notify);
  return await until(look, { limitMs, signal, wakeup, everyMs: 250 });
}

function nameSome(windows: WindowInfo[], describe: (window: WindowInfo) => string): string {
  const more = windows.length > MAX_NAMED ? [`and ${windows.length - MAX_NAMED} more`] : [];
  return [...windows.slice(0, MAX_NAMED).map(describe), ...more].join("; ");
}

function ambiguous(selector: string, matches: WindowInfo[]): DeskError {
  const named = nameSome(matches, (window) => `${describeWindow(window)} at ${formatBox(window.geometry)}`);
  return new DeskError("ambiguous", `${matches.length} windows match ${quote(selector)}: ${named}`, {
    hint: "Name one by its id or its whole title.",
    details: { matches: matches.map(windowSummary) },
  });
}

function notFound(selector: string, windows: WindowInfo[], waitedMs: number): DeskError {
  const what = selector.toLowerCase() === "active" ? "No window is active" : `No window matches ${quote(selector)}`;
  const after = waitedMs > 0 ? ` after ${waitedMs / 1000} s` : "";
  const open = windows.length > 0 ? `Open windows: ${nameSome(windows, describeWindow)}` : "No window is open";
  const [near] = nearest(selector, windows.flatMap(allNames), 1);
  const advice = windows.length > 0 ? "Name one of those, or wait longer with --timeout." : "Start the app first.";
  const guess = near === undefined ? advice : `Did you mean ${quote(near)}?`;
  return new DeskError("not_found", `${what}${after}. ${open}`, {
    hint: isRef(selector)
      ? "That is an element's ref, where a window is asked for. Most commands take one with --element."
      : guess,
    details: { windows: windows.map(windowSummary) },
  });
}
