// Puts a value into an element, and reads it back.
import { DeskError, isDeskError, passOver } from "../../../backends/errors.ts";
import { fold, quote } from "../../../backends/text.ts";
import { fillCell } from "./fill_cell.ts";
import { fillCombo } from "./fill_choice.ts";
import { fillNumber } from "./fill_number.ts";
import { fillText } from "./fill_text.ts";
import { type Filled, notTaken } from "./filled.ts";
import { FIELD_ROLES, subtreeOf, TOGGLE_ROLES } from "./names.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";
import { press } from "./press.ts";

export const SETTABLE_ROLES: readonly string[] = [...FIELD_ROLES, ...TOGGLE_ROLES];

const RESTORED_ROLES = ["text field", "spin button", "slider", "combo box"];

async function fillToggle(handle: Handle, text: string): Promise<Filled> {
  const word = text.trim().toLowerCase();
  const wanted = ["true", "yes", "on", "1", "checked"].includes(word);
  if (!wanted && !["false", "no", "off", "0", "unchecked"].includes(word)) {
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
    if (!await handle.comesTo(async () => await handle.refresh() && handle.marks !== before)) break;
  }
  if (holdsIt()) return { verified: true, typed: false };
  throw notTaken(handle, text, handle.is("mixed") ? "mixed" : String(handle.is("checked")));
}

/** A browser's date field is three spin buttons in the order of the locale, told apart by their ranges or names. */
async function fillDate(handle: Handle, text: string): Promise<Filled> {
  const [, year, month, day] = text.trim().match(/^(\d{4})-(\d\d)-(\d\d)$/) ?? [];
  if (!year || !new Date(Date.UTC(+year, +month - 1, +day)).toISOString().endsWith(`${month}-${day}T00:00:00.000Z`)) {
    throw new DeskError("usage", `${quote(text, 40)} is not a date`, { hint: "Write it like 2031-03-09." });
  }
  await handle.reveal();
  const spinners = subtreeOf(handle.tree, handle.element.id).filter(({ role }) => role === "spin button");
  const parts = await Promise.all(spinners.map(async (element) => {
    const part = handle.beside(element);
    const max = (await part.handling()).range?.max;
    return {
      part,
      kind: max === undefined ? element.name.toLowerCase() : max <= 12 ? "month" : max <= 31 ? "day" : "year",
    };
  }));
  const digits: Record<string, string> = { day, month, year };
  if (parts.map(({ kind }) => kind).sort().join() !== "day,month,year") {
    throw notTaken(handle, text, null, "It is not made of a day, a month and a year: set its parts one by one.");
  }
  using _seat = await handle.desk.holdSeat();
  for (const { part, kind } of parts) {
    await takeFocus(part);
    await part.type(digits[kind]);
  }
  const held = (): Promise<(string | null)[]> => Promise.all(parts.map(({ part }) => part.text()));
  if (
    await handle.comesTo(async () =>
      (await held()).every((shown, at) => Number(shown) === Number(digits[parts[at].kind]))
    )
  ) {
    return { verified: true, typed: true };
  }
  throw notTaken(handle, text, (await held()).join("/"));
}

function fillOnce(handle: Handle, text: string): Promise<Filled> {
  const { role } = handle.element;
  if (handle.isSheetCell) return fillCell(handle, text);
  if (role === "combo box") return fillCombo(handle, text);
  if (role === "slider" || role === "spin button") return fillNumber(handle, text);
  if (role === "date field") return fillDate(handle, text);
  if (TOGGLE_ROLES.includes(role)) return fillToggle(handle, text);
  if (FIELD_ROLES.includes(role)) return fillText(handle, text);
  throw new DeskError("usage", `${handle.described} holds no value that can be set`, {
    hint: "Press it with `ccdesk click-element`, and type with `ccdesk type`.",
  });
}

/** Throws no_effect, with what the app holds, for a value that did not take. What it held before is then put back. */
export async function fill(handle: Handle, text: string): Promise<Filled> {
  const { role, value, clipped } = handle.element;
  const before = clipped ? await handle.text() : value;
  try {
    return await fillOnce(handle, text);
  } catch (error) {
    if (!isDeskError(error, "no_effect") || !handle.hasActed || before === null || !RESTORED_ROLES.includes(role)) {
      throw error;
    }
    if (!await handle.refresh() || handle.element.value === value && !clipped) throw error;
    const essence = (written: string | null): string => fold(written ?? "").replace(/[^\p{L}\p{N}]/gu, "");
    // An app that has only spelt it its own way has taken all of it.
    if (role === "text field" && essence(handle.element.value) === essence(text)) throw error;
    if (!await fillOnce(handle, before).catch(passOver(handle.context.signal))) throw error;
    const message = `${error.message.replace(": it holds ", ": it made that ")}, and has been set back`;
    throw error.with({ message, details: { restored: true } });
  }
}
