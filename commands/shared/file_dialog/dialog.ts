// Finds the file dialog that is showing. A path and Enter must never go into any other.
import { DeskError } from "../../../backends/errors.ts";
import { fold } from "../../../backends/text.ts";
import type { Element, WindowElements, WindowInfo } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import type { Context } from "../../kit/define.ts";
import { VIEW_ROLES } from "../elements/names.ts";
import { DEFAULT_WAIT_MS, lookUntil, Obstacle } from "../look_until.ts";
import { describeWindow, findWindow, targetWindow } from "../windows/find.ts";

export interface FileDialog {
  window: WindowInfo;
  elements: WindowElements;
  /** Empty where it has none. */
  tree: Element[];
}

/** Folded. In English, German, French, Spanish, Portuguese, Italian, Dutch and Turkish. */
const TITLE = new RegExp(
  "\\b(open|save|files?|folder|upload|export|import|attach|insert image|offnen|speichern|datei|ouvrir|enregistrer|" +
    "fichiers?|abrir|guardar|salvar|archivos?|apri|salva|openen|opslaan|bestand|ac|kaydet|dosya)\\b",
);
const PLACES = ["Home", "Recent", "Other Locations"];
/** A question is smaller. */
const SMALLEST = { width: 450, height: 300 };
/** A new window publishes its tree a moment after it shows, if it has one. */
const NEW_TREE_MS = 700;

async function isFileDialog(
  { window, elements, tree }: FileDialog,
  isNamed: boolean,
  signal: AbortSignal,
): Promise<boolean> {
  const isDialog = window.kind === "dialog" || window.owner !== null || window.states.includes("modal") ||
    /portal|^kdialog/i.test(window.class);
  const isTitled = isNamed || TITLE.test(fold(window.title));
  if (tree.length === 0) {
    const { width, height } = window.geometry;
    return (isDialog || isNamed) && width >= SMALLEST.width && height >= SMALLEST.height &&
      (isTitled || isBrowser(window));
  }
  const inner = tree.find(({ role }) => role === "dialog");
  if (inner && (await elements.handling(inner.id, signal))?.picksFiles) return true;
  const hasPlaces = tree.some(({ role, name, value }) =>
    role === "combo box" && value?.startsWith("/") || role === "list item" && PLACES.includes(name)
  );
  const hasMenus = tree.some(({ role }) => role === "menu" || role === "document");
  // On Wayland a window does not always say that it is a dialog.
  const hasCancel = tree.some(({ role, name }) => role === "button" && name === "Cancel");
  return (isDialog || hasCancel) && !hasMenus && tree.some(({ role }) => VIEW_ROLES.includes(role)) &&
    (isTitled || hasPlaces);
}

/** `selector` may also name the window that the dialog belongs to. It waits for one to open. */
export async function findFileDialog(selector: string | undefined, context: Context): Promise<FileDialog> {
  const desk = await context.desk();
  const seenAt = new Map<string, number>();
  let isNamed = false;
  const choose = async (): Promise<WindowInfo> => {
    if (selector === undefined) return await targetWindow(undefined, context);
    const named = await findWindow(selector, context);
    const own = (await desk.windows()).find(({ owner, kind }) => owner === named.id && kind !== "popup");
    isNamed = !own && (named.owner !== null || named.kind === "dialog");
    return own ?? named;
  };
  return await lookUntil<FileDialog>(context, context.waitMs(DEFAULT_WAIT_MS), choose, async (window) => {
    const elements = await desk.elements(window);
    const { elements: tree, absent } = await elements.tree({}, context.signal);
    const dialog = { window, elements, tree };
    seenAt.set(window.id, seenAt.get(window.id) ?? performance.now());
    const isFound = await isFileDialog(dialog, isNamed, context.signal);
    if (isFound && (!absent || performance.now() - seenAt.get(window.id)! > NEW_TREE_MS)) return dialog;
    return new Obstacle<FileDialog>(
      isFound
        ? { settleFor: dialog }
        : new DeskError("not_found", `No file dialog is showing: ${describeWindow(window)} is none`, {
          hint: "Open it first, as with `ccdesk key` ctrl+o. If it is open, name it with --window.",
        }),
    );
  });
}
