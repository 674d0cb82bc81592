// Sets a date or a time, a part at a time.
import { usageError } from "../../../backends/errors.ts";
import { subtreeOf } from "../../../backends/subtree.ts";
import { fold, quote } from "../../../backends/text.ts";
import { DIRECT_WRITE_MS } from "./fill_text.ts";
import { type Filled, notTaken } from "./filled.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";

function parseDate(text: string): Record<string, string> | undefined {
  const [, year, month, day] = text.trim().match(/^(\d{4})-(\d\d)-(\d\d)$/) ?? [];
  const isReal = year &&
    new Date(Date.UTC(+year, +month - 1, +day)).toISOString().endsWith(`${month}-${day}T00:00:00.000Z`);
  return isReal ? { day, month, year } : undefined;
}

/** 2031-03-09, 2031-03, 14:30, 14:30:05, or a date and a time with a T or a space between. */
function parseMoment(text: string): Record<string, string> | undefined {
  const [, date, hour, minute, second] =
    text.trim().match(/^(\d{4}-\d\d(?:-\d\d)?)?(?:(?:^|[T ])(\d\d?):([0-5]\d)(?::([0-5]\d))?)?$/) ?? [];
  const day = date ? parseDate(date.length > 7 ? date : `${date}-01`) : {};
  if (!day || !date && !hour || +hour > 23) return undefined;
  if (date?.length === 7) delete day.day;
  return { ...day, ...hour && { hour: hour.padStart(2, "0"), minute }, ...second && { second } };
}

/** By its range, or where it tells none by its name. */
function kindOf(max: number | undefined, name: string, around: { before?: number; after?: number }): string {
  if (max === undefined) return /m\/p/i.test(name) ? "half" : name.toLowerCase().replace(/s$/, "");
  if (max === 59) return around.before === 59 ? "second" : "minute";
  return max <= 2
    ? "half"
    : max <= 24 && around.after === 59
    ? "hour"
    : max <= 12
    ? "month"
    : max <= 31
    ? "day"
    : "year";
}

/** A browser's date or time field is a spin button for each part, in the order of the locale. */
export async function fillDate(handle: Handle, text: string): Promise<Filled> {
  const digits = parseMoment(text);
  if (!digits) {
    throw usageError(
      `${quote(text, 40)} is not a date or a time`,
      "Write it like 2031-03-09, 14:30 or 2031-03-09T14:30.",
    );
  }
  await handle.reveal();
  const spinners = subtreeOf(handle.tree, handle.element.id).filter(({ role }) =>
    role === "spin button" || role === "text field"
  ).map((each) => handle.beside(each));
  const maxima = await Promise.all(spinners.map(async (part) => (await part.handling()).range?.max));
  const parts = spinners.map((part, at) => ({
    part,
    kind: kindOf(maxima[at], part.element.name, { before: maxima[at - 1], after: maxima[at + 1] }),
  }));
  const kinds = parts.map(({ kind }) => kind);
  if (digits.hour && kinds.includes("second")) digits.second ??= "00";
  if (digits.hour && kinds.includes("half")) {
    [digits.half, digits.hour] = [+digits.hour < 12 ? "A" : "P", String(+digits.hour % 12 || 12).padStart(2, "0")];
  }
  if (kinds.toSorted().join() !== Object.keys(digits).sort().join()) {
    throw notTaken(handle, text, null, `Its parts are: ${kinds.join(", ")}. Give just those, or set them one by one.`);
  }
  using _seat = await handle.desk.holdSeat();
  for (const { part, kind } of parts) {
    await takeFocus(part);
    handle.hasActed = true;
    await part.type(digits[kind]);
  }
  const held = (): Promise<(string | null)[]> => Promise.all(parts.map(({ part }) => part.text()));
  const holdsIt = async (shown: string | null, at: number): Promise<boolean> => {
    const { part, kind } = parts[at];
    if (kind === "half") {
      return fold(shown ?? "").startsWith(fold(digits.half)) ||
        (await part.handling()).number === (digits.half === "A" ? 1 : 2);
    }
    // A month may be shown by its name.
    return (/^\d/.test(shown ?? "") ? Number(shown) : (await part.handling()).number) === Number(digits[kind]);
  };
  if (await handle.comesTo(async () => (await Promise.all((await held()).map(holdsIt))).every(Boolean))) {
    return { verified: true, typed: true };
  }
  throw notTaken(handle, text, (await held()).join("/"));
}

function sectionsOf(text: string | null): string[] {
  return text?.match(/\d+|\p{L}+/gu) ?? [];
}

/** Not a number with a fraction, or with a unit. */
export function hasSections(value: string | null): boolean {
  return /\d\D+\d/.test(value ?? "") && !/^\D*\d+[.,]\d+\D*$/.test(value ?? "");
}

function isSameSection(shown: string | undefined, wanted: string): boolean {
  return /^\d/.test(wanted) ? Number(shown) === Number(wanted) : fold(shown ?? "") === fold(wanted);
}

/** Gives what the section then shows. */
async function typeSection(field: Handle, index: number, text: string): Promise<string | undefined> {
  // Only Tab selects a section.
  await field.keys(["Home", ...index === 0 ? ["Tab", "shift+Tab"] : Array<string>(index).fill("Tab")]);
  await field.type(text);
  let shown: string | undefined;
  await field.comesTo(
    async () => isSameSection(shown = sectionsOf(await field.text())[index], text),
    DIRECT_WRITE_MS / 2,
  );
  return shown;
}

/** Which of the first three sections is which. Nothing tells 1/2/03 but trying: no month is 28, and no day 32. */
async function kindsOf(field: Handle, shown: string[]): Promise<string[] | undefined> {
  const kinds: string[] = shown.map((each) =>
    /^\D/.test(each) ? "month" : each.length === 4 || +each > 31 ? "year" : ""
  );
  const unknown = (): number[] => kinds.flatMap((kind, at) => kind ? [] : [at]);
  const takes = async (at: number, text: string): Promise<boolean> =>
    isSameSection(await typeSection(field, at, text), text);
  for (const at of kinds.includes("month") ? [] : unknown()) {
    if (+shown[at] <= 12 && !await takes(at, "28")) kinds[at] = "month";
  }
  for (const at of kinds.includes("year") ? [] : unknown()) if (await takes(at, "32")) kinds[at] = "year";
  const all = kinds.map((kind) => kind || "day");
  return all.toSorted().join() === "day,month,year" ? all : undefined;
}

/** The month as the field spells its months, in English or the user's language. */
function monthLike(shown: string, month: string): string | undefined {
  if (/^\d/.test(shown)) return month;
  for (const [language, style] of [undefined, "en"].flatMap((each) => [[each, "short"], [each, "long"]] as const)) {
    const { format } = new Intl.DateTimeFormat(language, { month: style, timeZone: "UTC" });
    const names = Array.from({ length: 12 }, (_, index) => sectionsOf(format(Date.UTC(2000, index)))[0]);
    if (names.some((name) => isSameSection(shown, name))) return names[+month - 1];
  }
}

/** For one spin button that holds it all. It takes 2031-03-09, or a text of its own form. */
export async function fillSections(field: Handle, text: string): Promise<Filled> {
  const [date, held] = [parseDate(text), await field.text()];
  const shown = sectionsOf(held);
  using _seat = await field.desk.holdSeat();
  await takeFocus(field);
  let wanted: (string | undefined)[] = sectionsOf(text);
  if (date && shown.length >= 3 && !/^\d\d?:/.test(held ?? "")) {
    const kinds = await kindsOf(field, shown.slice(0, 3)) ?? [];
    wanted = kinds.map((kind, at) =>
      kind === "month"
        ? monthLike(shown[at], date.month)
        : date[kind].slice(kind === "year" && shown[at].length < 4 ? 2 : 0)
    );
  } else if (wanted.length !== shown.length) wanted = [];
  const hint = `Write it as ${date ? "" : "2031-03-09, or as "}${
    quote(held ?? "")
  } is written, within the field's range.`;
  const sections = wanted.filter((each) => each !== undefined);
  if (sections.length === 0 || sections.length < wanted.length) throw notTaken(field, text, await field.text(), hint);
  const differing = async (): Promise<number[]> => {
    const now = sectionsOf(await field.text());
    return sections.flatMap((each, at) => isSameSection(now[at], each) ? [] : [at]);
  };
  // Again, since a day may be refused until its month or its year has been set.
  for (let passes = 0; passes < 3; passes++) {
    for (const at of await differing()) await typeSection(field, at, sections[at]);
  }
  // A section is shown as it was typed until the caret leaves it, and only then held to the range.
  await field.keys(["End", "Home"]);
  if ((await differing()).length === 0) return { verified: true, typed: true };
  throw notTaken(field, text, await field.text(), hint);
}
