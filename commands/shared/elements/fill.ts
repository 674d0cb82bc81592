// Puts a value into an element, and reads it back.
import { DeskError } from "../../../backends/errors.ts";
import { typeableText } from "../../../backends/keys.ts";
import { quote } from "../../../backends/text.ts";
import { fillCell } from "./fill_cell.ts";
import { chooseOption } from "./fill_choice.ts";
import { type Filled, notTaken, parseNumber, sameNumber } from "./filled.ts";
import { FIELD_ROLES, subtreeOf, TOGGLE_ROLES } from "./names.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";
import { press } from "./press.ts";

export const SETTABLE_ROLES: readonly string[] = [...FIELD_ROLES, ...TOGGLE_ROLES];

/** A page that ignores a direct write says nothing, so this is spent before typing instead. */
const DIRECT_WRITE_MS = 500;

async function typeOver(handle: Handle, text: string): Promise<void> {
  // Either would send the rest of the text elsewhere, or submit the form.
  const leaves = text.includes("\t") || text.includes("\n") && !(await handle.handling()).multiline;
  if (leaves) throw notTaken(handle, text, await handle.text(), "A tab or a line break cannot be typed into it.");
  const typeable = typeableText(text);
  using _seat = await handle.desk.holdSeat();
  await takeFocus(handle);
  await handle.type(typeable, { replaces: true });
}

async function fillText(handle: Handle, text: string): Promise<Filled> {
  if (handle.is("readonly")) throw notTaken(handle, text, await handle.text(), "It is read-only.");
  if (text.includes("\n") && !(await handle.handling()).multiline) {
    throw notTaken(handle, text, await handle.text(), "It holds one line, and the text has more.");
  }
  const written = await handle.request({ type: "write", text });
  if (handle.element.role === "password field") {
    if (!written) await typeOver(handle, text);
    return { verified: false, typed: !written };
  }
  let held: string | null = null;
  // A browser's editor keeps a run of spaces by making some of them no-break ones.
  const holdsIt = async (): Promise<boolean> => {
    held = await handle.text();
    return held?.replaceAll("\u00a0", " ") === text.replaceAll("\u00a0", " ");
  };
  if (written && await handle.comesTo(holdsIt, DIRECT_WRITE_MS)) return { verified: true, typed: false };
  await typeOver(handle, text);
  const isCompleted = (): boolean => text !== "" && held !== null && held !== text && held.startsWith(text);
  await handle.comesTo(async () => await holdsIt() || isCompleted());
  // A field that completes what is typed leaves its suggestion selected.
  if (isCompleted()) await handle.keys(["Delete"]);
  if (await handle.comesTo(holdsIt, DIRECT_WRITE_MS)) return { verified: true, typed: true };
  throw notTaken(handle, text, held);
}

async function fillNumber(handle: Handle, text: string): Promise<Filled> {
  const { role, value } = handle.element;
  const number = parseNumber(text);
  if (number === undefined && role === "spin button") return await fillText(handle, text);
  if (number === undefined) throw notTaken(handle, text, value, "It takes a number.");
  const { range } = await handle.handling();
  if (range && (number < range.min || number > range.max)) {
    throw notTaken(handle, text, value, `It goes from ${range.min} to ${range.max}.`);
  }
  const holdsIt = async (): Promise<boolean> => {
    if (!sameNumber((await handle.handling()).number, number)) return false;
    if (role !== "spin button" || Number.isInteger(number)) return true;
    // GTK keeps more digits than it shows, but only until it next reads its own text.
    return sameNumber(parseNumber((await handle.text() ?? "").replace(",", ".")) ?? number, number);
  };
  const written = await handle.request({ type: "write", text: String(number) });
  if (written && await handle.comesTo(holdsIt, role === "slider" ? undefined : DIRECT_WRITE_MS)) {
    return { verified: true, typed: false };
  }
  if (role === "spin button" && !sameNumber((await handle.handling()).number, number)) {
    await typeOver(handle, text.trim());
    if (await handle.comesTo(holdsIt, DIRECT_WRITE_MS)) return { verified: true, typed: true };
  }
  await handle.refresh();
  throw notTaken(handle, text, handle.element.value);
}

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

/** Throws no_effect, with what the app holds, for a value that did not take. */
export function fill(handle: Handle, text: string): Promise<Filled> {
  const { role } = handle.element;
  if (handle.isSheetCell) return fillCell(handle, text);
  if (role === "combo box" && !handle.is("editable")) return chooseOption(handle, text);
  if (role === "slider" || role === "spin button") return fillNumber(handle, text);
  if (role === "date field") return fillDate(handle, text);
  if (TOGGLE_ROLES.includes(role)) return fillToggle(handle, text);
  if (FIELD_ROLES.includes(role)) return fillText(handle, text);
  throw new DeskError("usage", `${handle.described} holds no value that can be set`, {
    hint: "Press it with `ccdesk click-element`, and type with `ccdesk type`.",
  });
}
