// Sets a cell of a table that is no spreadsheet.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { centre, contains } from "../../../backends/geometry.ts";
import { typeableText } from "../../../backends/keys.ts";
import { quote } from "../../../backends/text.ts";
import type { Element, WindowInfo } from "../../../backends/types.ts";
import { subtreeOf } from "../../../backends/subtree.ts";
import { digestOf } from "../../../backends/vision/pixels.ts";
import { isBrowser, sameWindow } from "../../../backends/window_state.ts";
import { describeWindow } from "../windows/find.ts";
import { chooseInPopup, popupSince } from "./cell_popup.ts";
import { focusFirst } from "./fill_text.ts";
import { type Filled, isSpeltAlike, notTaken, setBack } from "./filled.ts";
import type { Handle } from "./handle.ts";
import { FIELD_ROLES, TOGGLE_ROLES } from "./names.ts";
import { clickOn } from "./press.ts";
import { clickAlone, hasNewEditor } from "./row_editor.ts";
import { viewAt } from "./scope.ts";

const EDITOR_MS = 400;

/** The control inside a row or a cell, or else a nameless check box that stands before it in its row. */
export function controlOf({ tree, element, window }: Handle, isToggle: boolean): Element | undefined {
  const roles = isToggle ? [...TOGGLE_ROLES, ...FIELD_ROLES] : FIELD_ROLES;
  // A page's cell that has no words of its own is not listed.
  const isUnlisted = isBrowser(window) && !tree.some(({ id }) => id === element.id);
  const parts = isUnlisted
    ? tree.filter(({ box }) => box && element.box && contains(element.box, centre(box)))
    : subtreeOf(tree, element.id).slice(1);
  const inside = parts.filter(({ role }) => roles.includes(role));
  if (inside.length > 0 || !isToggle) return inside.length === 1 ? inside[0] : undefined;
  const before = tree[tree.findIndex(({ id }) => id === element.id) - 1];
  const isBeside = before?.box && element.box &&
    Math.abs(centre(before.box).y - centre(element.box).y) < element.box.height / 2;
  return isBeside && before.role === "check box" && before.name === "" ? before : undefined;
}

/** A word processor's cell takes a direct write once it has one paragraph. F2 there would start a formula. */
export async function fillTextCell(cell: Handle, text: string): Promise<Filled> {
  const before = await cell.text() ?? "";
  if (text.includes("\n")) throw notTaken(cell, text, before, "Set its first paragraph, and type the others.");
  const write = (): Promise<boolean> => cell.request({ type: "write", text });
  const paragraph = subtreeOf(cell.tree, cell.element.id).find(({ role }) => role === "label");
  // In a cell with no text, ctrl+a would take the whole table.
  if (!await write() && before.trim() !== "") {
    using _seat = await cell.desk.holdSeat();
    await (paragraph ? focusFirst(cell.beside(paragraph)) : clickOn(cell));
    await cell.keys(["ctrl+a", "Delete"]);
    await cell.comesTo(write);
  }
  if (await cell.comesTo(async () => await cell.text() === text)) return { verified: true, typed: false };
  throw notTaken(cell, text, await cell.text());
}

async function changesOnF2(cell: Handle): Promise<boolean> {
  const look = async (): Promise<string> => digestOf(await cell.desk.capture(cell.element.box!));
  let before = "";
  await cell.comesTo(async () => before === (before = await look()), EDITOR_MS);
  await cell.keys(["F2"]);
  return await cell.comesTo(async () => await look() !== before);
}

/** An app may answer a click on a cell with a dialog, whose fields are not the cell. */
async function dialogOver({ desk, window }: Handle): Promise<WindowInfo | undefined> {
  const now = await desk.focused();
  return now && now.kind !== "popup" && !sameWindow(now, window) ? now : undefined;
}

async function requireNoDialog(cell: Handle): Promise<void> {
  const dialog = await dialogOver(cell);
  if (!dialog) return;
  throw new DeskError("no_effect", `${cell.described} opened ${describeWindow(dialog)} in place of an editor`, {
    hint: "Set the value there, or close it.",
  });
}

/** Opens its editor as a person would: by F2, or by a second click. Enter could also run the row. */
async function enter(cell: Handle, text: string): Promise<boolean> {
  const earlier = cell.tree;
  cell.isOpener = true;
  const [view, { hidesEditors }] = [viewAt(earlier, cell.element.box), await cell.handling()];
  // An editor may be in no tree. Its table then loses the focus.
  const hasEditor = async (): Promise<boolean> => {
    await cell.lookAround();
    if (hasNewEditor(cell, earlier) || popupSince(cell, earlier).length > 0) return true;
    // An empty cell is not listed.
    if (!cell.tree.includes(cell.element)) await cell.refresh();
    const isInOtherField =
      cell.tree.some(({ role, states }) => FIELD_ROLES.includes(role) && states.includes("focused")) &&
      !cell.is("focused");
    return hidesEditors && cell.window.active && !isInOtherField &&
      cell.tree.some(({ id, states }) => id === view?.id && !states.includes("focused"));
  };
  let opensByF2 = false;
  const opens = async (): Promise<boolean> => {
    await clickAlone(cell);
    const seemsOpen = await hasEditor();
    // Qt 5 says nothing of a table's focus, and calls the cell focused with or without an editor.
    if (seemsOpen && cell.is("focused")) return opensByF2 = await changesOnF2(cell);
    if (!seemsOpen) await cell.keys(["F2"]);
    if (await cell.comesTo(hasEditor, EDITOR_MS)) return true;
    await requireNoDialog(cell);
    await clickOn(cell);
    return await cell.comesTo(hasEditor, EDITOR_MS);
  };
  using interruptions = await cell.desk.watchInterruptions(cell.window);
  const isOpen = await opens();
  await requireNoDialog(cell);
  if (!isOpen) throw notTaken(cell, text, await cell.text(), "It opens no editor.");
  const holdsIt = async (): Promise<boolean> => await textOf(cell) === text;
  if (await chooseInPopup(cell, text, earlier, !!interruptions?.hasHappened())) return await cell.comesTo(holdsIt);
  // To an app with rows, ctrl+a may be a command of its own, also while one is edited.
  const selecting = cell.element.name.includes("\n") ? undefined : ["End", "shift+Home"];
  await cell.typeOverFocus(typeableText(text), () => requireNoDialog(cell), selecting);
  // A list of suggestions would take the Enter, and leave the editor open with the text in it.
  if ((await cell.desk.focused())?.popup) await cell.keys(["Escape"]);
  await cell.keys(["Return"]);
  if (await cell.comesTo(holdsIt)) return true;
  if (await dialogOver(cell)) return false;
  // That list may come late, and on Wayland it is not seen. After F2 an editor is open either way.
  if (opensByF2 || await hasEditor()) {
    await cell.keys([...opensByF2 ? ["F2"] : [], "Return"]);
    if (await cell.comesTo(holdsIt)) return true;
  }
  // With no editor, Escape would cancel a dialog.
  if (await hasEditor() && !cell.is("focused")) await cell.keys(["Escape"]);
  return false;
}

/** A tree may make its cells anew after each change. */
async function textOf(cell: Handle): Promise<string> {
  if (!await cell.refresh()) await cell.lookAround();
  return await cell.text() ?? "";
}

/** What the other cells in view show, in their order. */
function othersOf({ tree, element }: Handle): string[] {
  return tree.filter(({ id, role }) => role === element.role && id !== element.id).map(({ name }) => name);
}

export async function editCell(cell: Handle, text: string): Promise<Filled> {
  const before = await textOf(cell);
  if (/[\t\n]/.test(text)) throw notTaken(cell, text, before, "A tab or a line break would leave the cell.");
  using _seat = await cell.desk.holdSeat();
  const othersBefore = othersOf(cell);
  if (await enter(cell, text)) return { verified: true, typed: true };
  const held = await textOf(cell);
  await cell.lookAround();
  const others = othersOf(cell);
  // Another row may have taken its place, which setting it back would overwrite.
  if (others.join("\n") !== othersBefore.join("\n")) {
    const gained = (wanted: string): number =>
      [...others, held].filter((name) => name === wanted).length -
      othersBefore.filter((name) => name === wanted).length;
    // With its old text still there, a row has been added.
    if (gained(text) > 0 && (gained(before) <= 0 || before === "")) {
      cell.context.note("The table has moved that row, and another is in its place.");
      return { verified: true, typed: true };
    }
    throw notTaken(cell, text, held, "Other cells changed too, so the row may have moved. Look with `ccdesk table`.");
  }
  const error = notTaken(cell, text, held);
  if (held === before || isSpeltAlike(held, text)) throw error;
  if (await enter(cell, before).catch(passOver(cell.context.signal))) throw setBack(error);
  throw error.with({ message: `${error.message}, and could not be set back to ${quote(before)}` });
}
