// Puts a value into an element, and reads it back.
import { DeskError, isDeskError, passOver } from "../../../backends/errors.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { quote } from "../../../backends/text.ts";
import { closeOpenedList } from "./close_menus.ts";
import { fillCell } from "./fill_cell.ts";
import { fillCombo } from "./fill_choice.ts";
import { fillDate, fillSections, hasSections } from "./fill_date.ts";
import { fillNumber, withoutAffixes } from "./fill_number.ts";
import { controlOf, editCell, fillTextCell } from "./fill_row.ts";
import { fillText } from "./fill_text.ts";
import { showsEmptyBox, tickRow } from "./fill_tick.ts";
import { type Filled, isSpeltAlike, notTaken, setBack } from "./filled.ts";
import { FIELD_ROLES, ITEM_ROLES, TOGGLE_ROLES } from "./names.ts";
import type { Handle } from "./handle.ts";
import { newSince } from "./opened.ts";
import { press } from "./press.ts";
import { viewAt } from "./scope.ts";

export const SETTABLE_ROLES: readonly string[] = [...FIELD_ROLES, ...TOGGLE_ROLES, "cell", "tree item", "list item"];

const RESTORED_ROLES = ["text field", "spin button", "slider", "combo box"];
const LIST_OPENERS = ["text field", "combo box", "cell"];

function parseToggle(text: string): boolean | undefined {
  const word = text.trim().toLowerCase();
  return ["true", "yes", "on", "1", "checked"].includes(word) ||
    (["false", "no", "off", "0", "unchecked"].includes(word) ? false : undefined);
}

async function fillToggle(handle: Handle, text: string): Promise<Filled> {
  const wanted = parseToggle(text);
  if (wanted === undefined) {
    throw new DeskError("usage", `${handle.described} takes true or false, not ${quote(text, 40)}`, {
      hint: "on and off, yes and no, and 1 and 0 work too.",
    });
  }
  const holdsIt = (): boolean => !handle.is("mixed") && handle.is("checked") === wanted;
  if (!holdsIt() && !wanted && handle.element.role === "radio button") {
    throw notTaken(handle, text, "true", "A radio button is turned off by choosing another.");
  }
  // One with three states may have to pass through the third.
  for (let presses = 0; presses < 2 && !holdsIt(); presses++) {
    const before = handle.marks;
    await press(handle);
    if (await handle.comesTo(async () => await handle.refresh() && handle.marks !== before)) continue;
    // Its row has been made anew or taken away, and what is in its place may be another's.
    if (!await handle.refresh()) return { verified: false, typed: false };
    break;
  }
  if (holdsIt()) return { verified: true, typed: false };
  throw notTaken(handle, text, handle.is("mixed") ? "mixed" : String(handle.is("checked")));
}

async function fillRow(row: Handle, text: string): Promise<Filled> {
  if (row.element.addressed) return await fillTextCell(row, text);
  await row.reveal();
  await row.lookAgain();
  const wanted = parseToggle(text);
  // In a cell, a digit or a plain word is its text.
  const isToggle = /^(true|false|(un)?checked)$/i.test(text.trim());
  const control = controlOf(row, isToggle);
  row.hasActed = true;
  if (control) return await fill(row.beside(control), text);
  // Qt does not say which rows have a check box. In a table, true is a text unless one is seen.
  const mayTick = isToggle &&
    (/checked/i.test(text) || viewAt(row.tree, row.element.box)?.role !== "table" ||
      (await row.handling()).isCheckable ||
      await showsEmptyBox(row));
  if (mayTick && wanted !== undefined) return await tickRow(row, wanted, text);
  return await editCell(row, text);
}

async function fillOnce(handle: Handle, text: string): Promise<Filled> {
  const { role } = handle.element;
  if (handle.isSheetCell) return fillCell(handle, text);
  if (role === "combo box") return fillCombo(handle, text);
  if (ITEM_ROLES.includes(role)) return fillRow(handle, text);
  if (role === "spin button" && hasSections(handle.element.value)) {
    // One with a range holds a number, as in "2 / 30".
    const { editsInSections, range } = await handle.handling();
    if (editsInSections && !range) return fillSections(handle, text);
  }
  if (role === "slider" || role === "spin button") return fillNumber(handle, text);
  if (role === "date field") return fillDate(handle, text);
  if (TOGGLE_ROLES.includes(role)) return fillToggle(handle, text);
  if (FIELD_ROLES.includes(role)) return fillText(handle, text);
  throw new DeskError("usage", `${handle.described} holds no value that can be set`, {
    hint: "Press it with `ccdesk click-element`, and type with `ccdesk type`.",
  });
}

/** Throws no_effect, with what the app holds, for a value that did not take. What it held before is then put back. */
async function fillOrSetBack(handle: Handle, text: string): Promise<Filled> {
  const { role, value, clipped } = handle.element;
  const whole = clipped ? await handle.text() : value;
  const before = role === "spin button" && whole ? await withoutAffixes(handle, whole) : whole;
  try {
    return await fillOnce(handle, text);
  } catch (error) {
    if (!isDeskError(error, "no_effect") || !handle.hasActed || before === null || !RESTORED_ROLES.includes(role)) {
      throw error;
    }
    if (!await handle.refresh() || handle.element.value === value && !clipped) throw error;
    if (role === "text field" && isSpeltAlike(handle.element.value, text)) throw error;
    // A spin button keeps its last number behind a text that is none, until the focus leaves.
    if (role === "spin button" && before !== value && handle.is("focused")) await handle.keys(["Tab", "shift+Tab"]);
    if (!await fillOnce(handle, before).catch(passOver(handle.context.signal))) throw error;
    throw setBack(error);
  }
}

/** A failure leaves no list of choices or suggestions open, also none that the value put back has brought up. */
export async function fill(handle: Handle, text: string): Promise<Filled> {
  const among = newSince(handle.tree);
  try {
    return await fillOrSetBack(handle, text);
  } catch (error) {
    if (handle.hasActed && LIST_OPENERS.includes(handle.element.role)) {
      await closeOpenedList(handle.forCleanUp(), among).catch(passOver(NEVER_ABORTED));
    }
    throw error;
  }
}
