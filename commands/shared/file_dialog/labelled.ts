// Answers a dialog that has no tree, and whose fields have labels that OCR reads: FOX's, Motif's and Tk's.
import { basename, dirname } from "@std/path/posix";
import { DeskError, passOver } from "../../../backends/errors.ts";
import { exists, listFolder } from "../../../backends/os/files.ts";
import type { Box } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Context } from "../../kit/define.ts";
import { PLAIN_CLICK } from "../input/watched_click.ts";
import { clickField, hasField } from "../pictures/fill_by_label.ts";
import { findWords } from "../pictures/targets.ts";
import { see } from "../text/sight.ts";
import { describeWindow } from "../windows/find.ts";
import type { FileDialog } from "./dialog.ts";
import { clickEntry } from "./listed_entry.ts";
import { type FieldKeys, noField, press, putInField, settle } from "./location.ts";

const NAME_LABELS = ["File name", "Filename", "New file name", "Selection"];
/** In Motif and Tk, ctrl+a selects nothing. */
const KEYS: FieldKeys = { all: ["Home", "shift+End"], after: [] };
const DOUBLE_CLICK = { ...PLAIN_CLICK, count: 2 };
const [TOOL_BARS_PX, CORNER_PX, MOST_UPS, LISTING_MS] = [60, 36, 24, 400];

function requireOne({ window }: FileDialog, paths: string[]): void {
  if (paths.length === 1) return;
  throw new DeskError("no_effect", `Several files cannot be chosen in ${describeWindow(window)}`, {
    hint: "Choose one, or click each with `ccdesk click-text --hold ctrl`.",
  });
}

/** Whether a folder is sure to be listed, and before all else that starts with that text. */
function isFirstWith(start: string, folder: string): boolean {
  const [name, lower] = [basename(folder), start.toLowerCase()];
  const rivals = listFolder(dirname(folder)).filter((each) => each !== name && each.toLowerCase().startsWith(lower));
  return /^\w/.test(start) && rivals.every((each) => start === name && each.length > name.length);
}

/** FOX's dialog for several files heeds only its list. That is gone through from the root. */
async function walkTo(dialog: FileDialog, field: Box, path: string, context: Context): Promise<void> {
  const [desk, { window }] = [await context.desk(), dialog];
  const top = window.geometry.y + TOOL_BARS_PX;
  const list = { ...window.geometry, y: top, height: field.y - top };
  // Outside the field, BackSpace goes up a folder.
  await press(dialog, context, "shift+Tab", ...Array<string>(MOST_UPS).fill("BackSpace"));
  // Only once, and where an entry is least likely: a second click would open it.
  const point = { x: list.x + list.width - CORNER_PX, y: list.y + list.height - CORNER_PX };
  await desk.act({ kind: "click", point, ...PLAIN_CLICK, hold: [], window });
  const parts = path.split("/");
  for (let depth = 2; depth <= parts.length; depth++) {
    await settle(dialog, context, LISTING_MS);
    const entry = parts.slice(0, depth).join("/");
    // Typing selects the first entry that starts so. A space would end that.
    const [start] = basename(entry).match(/^[\w.-]*/)!;
    if (start !== "") await desk.act({ kind: "text", text: start, window });
    if (depth < parts.length && isFirstWith(start, entry)) await press(dialog, context, "Return");
    else {
      // It is in view now, and OCR cannot read it while it is highlighted.
      if (start !== "") await press(dialog, context, "Up").then(() => settle(dialog, context));
      await clickEntry(window, entry, DOUBLE_CLICK, context, list);
    }
  }
}

/** Whether the dialog has only emptied its field in answer to Enter. */
async function hasDropped(dialog: FileDialog, field: Box, context: Context): Promise<boolean> {
  const [desk, { window }] = [await context.desk(), dialog];
  const isInFront = async (): Promise<boolean> => sameWindow(await desk.focused(), window);
  if (!await isInFront()) return false;
  await settle(dialog, context, LISTING_MS);
  const lines = (await see({ windows: [window], within: field }, context)).lines.get(window.id) ?? [];
  return lines.every(({ text }) => text.length <= 1) && await isInFront();
}

async function byName(dialog: FileDialog, path: string, context: Context): Promise<void> {
  const field = await clickField({ window: dialog.window, labels: NAME_LABELS }, context);
  if (!field) throw noField(dialog);
  await press(dialog, context, ...KEYS.all);
  const held = await (await context.desk()).clipboard("primary").catch(passOver(context.signal, "timeout"));
  // In quotes it has the files that are selected in its list, and Enter would take those whatever is typed.
  const hasSelection = held?.kind === "text" && /^(['"]).+\1$/.test(held.text) && exists(path);
  if (!hasSelection) {
    await putInField(dialog, path, KEYS, context);
    await press(dialog, context, "Return");
  }
  if (hasSelection || exists(path) && await hasDropped(dialog, field, context)) {
    await walkTo(dialog, field, path, context);
  }
}

/** A Motif dialog may have no field for the name. Its list is then narrowed to the one file. */
async function byFilter(dialog: FileDialog, path: string, context: Context): Promise<void> {
  const { window } = dialog;
  if (!await clickField({ window, labels: ["Filter"] }, context)) throw noField(dialog);
  await putInField(dialog, basename(path).replace(/[*[\]\\]/g, "?"), KEYS, context);
  await press(dialog, context, "Return");
  await settle(dialog, context);
  const [title] = await findWords({ window, within: window.geometry, text: "Files" }, context);
  if (!title) throw noField(dialog);
  const { x, y, width, height } = window.geometry;
  const [left, top] = [title.box.x - title.box.height, title.box.y + title.box.height];
  await clickEntry(window, path, DOUBLE_CLICK, context, {
    x: left,
    y: top,
    width: x + width - left,
    height: y + height - top,
  });
}

/** Motif's dialog may keep the folder in a field of its own, and then puts that before any name, also a whole path. */
async function byFolder(dialog: FileDialog, path: string, context: Context): Promise<void> {
  const { window } = dialog;
  if (!await clickField({ window, labels: ["Directory"] }, context)) throw noField(dialog);
  await putInField(dialog, dirname(path), KEYS, context);
  await press(dialog, context, "Return");
  await settle(dialog, context);
  if (!await clickField({ window, labels: NAME_LABELS }, context)) return await byFilter(dialog, path, context);
  await putInField(dialog, basename(path), KEYS, context);
  await press(dialog, context, "Return");
}

/** False, with nothing sent, where it is no such dialog. */
export async function answerByLabels(dialog: FileDialog, paths: string[], context: Context): Promise<boolean> {
  const { window } = dialog;
  const has = (...labels: string[]): Promise<boolean> => hasField({ window, labels }, context);
  // Beside Directory, FOX and Tk have a menu. They have no field that is just Filter.
  const hasFolder = await has("Directory") && await has("Filter");
  if (!hasFolder && !await has(...NAME_LABELS)) return false;
  requireOne(dialog, paths);
  await (hasFolder ? byFolder : byName)(dialog, paths[0], context);
  return true;
}
