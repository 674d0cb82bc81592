// Sets a slider or a spin button.
import { isDeskError, passOver } from "../../../backends/errors.ts";
import { DIRECT_WRITE_MS, fillText, focusFirst, typeOver } from "./fill_text.ts";
import { type Filled, notTaken, parseNumber, sameNumber } from "./filled.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";

/** Arrow keys for one value. A slider that needs more is first moved by pages. */
const [FEW_STEPS, MOST_STEPS] = [20, 2000];

/** Presses a key once to learn how far it goes, and then as often as that takes. */
async function stepWith(slider: Handle, wanted: number, [down, up]: string[]): Promise<void> {
  const read = async (): Promise<number> => (await slider.handling()).number ?? NaN;
  const start = await read();
  if (sameNumber(start, wanted)) return;
  await slider.keys([wanted > start ? up : down]);
  let now = start;
  if (!await slider.comesTo(async () => (now = await read()) !== start, DIRECT_WRITE_MS)) return;
  // In a language that is written from the right, the keys go the other way.
  const step = wanted > start ? now - start : start - now;
  const steps = Math.round((wanted - now) / step);
  if (steps === 0 || Math.abs(steps) > MOST_STEPS) return;
  await slider.keys([steps > 0 ? up : down], { repeat: Math.abs(steps) });
  await slider.comesTo(async () => Math.abs(await read() - now - steps * step) < Math.abs(step) / 2);
}

async function slide(slider: Handle, wanted: number): Promise<void> {
  const { number, range } = await slider.handling();
  using _seat = await slider.desk.holdSeat();
  await takeFocus(slider);
  if (range && Math.abs(wanted - (number ?? wanted)) > FEW_STEPS) {
    await stepWith(slider, wanted, ["Page_Down", "Page_Up"]);
  }
  await stepWith(slider, wanted, slider.element.role === "slider" ? ["Left", "Right"] : ["Down", "Up"]);
}

/** A date, a time or a measure. The app looks at it once the focus leaves, and may then go back to what it held. */
async function fillSpinText(spin: Handle, text: string): Promise<Filled> {
  const before = await spin.text();
  const filled = await fillText(spin, text);
  if (before === text || !await spin.refresh() || !spin.is("focused")) return filled;
  await spin.keys(["Tab", "shift+Tab"]);
  const digitsOf = (written: string | null): string => String(written?.match(/\d+([.,]\d+)?/g)?.map(parseFloat));
  const held = await spin.text();
  if (held === before && digitsOf(held) !== digitsOf(text)) throw notTaken(spin, text, held);
  return filled;
}

/** False for a spin button that can only be stepped. */
async function typeNumber(spin: Handle, text: string): Promise<boolean> {
  try {
    await typeOver(spin, text.trim());
    return true;
  } catch (error) {
    if (isDeskError(error, "no_effect")) return false;
    throw error;
  }
}

/** Qt writes what stands around a spin button's number by itself, and would take it as more digits. */
export async function withoutAffixes(spin: Handle, text: string): Promise<string> {
  const [, prefix = "", suffix = ""] = spin.element.value?.match(/^(.*?)-?\d+(?:\.\d+)?(.*)$/) ?? [];
  const middle = text.slice(prefix.length, text.length - suffix.length);
  if (middle === text || text !== prefix + middle + suffix || parseNumber(middle) === undefined) return text;
  const { editsInSections, number } = await spin.handling();
  return editsInSections && sameNumber(number, parseFloat(spin.element.value!.slice(prefix.length))) ? middle : text;
}

export async function fillNumber(handle: Handle, given: string): Promise<Filled> {
  const { role, value } = handle.element;
  const text = role === "spin button" ? await withoutAffixes(handle, given) : given;
  const number = parseNumber(text);
  if (number === undefined && role === "spin button") return await fillSpinText(handle, text);
  if (number === undefined) throw notTaken(handle, text, value, "It takes a number.");
  const { range, number: before } = await handle.handling();
  if (range && (number < range.min || number > range.max)) {
    throw notTaken(handle, text, value, `It goes from ${range.min} to ${range.max}.`);
  }
  const holdsIt = async (): Promise<boolean> => {
    if (!sameNumber((await handle.handling()).number, number)) return false;
    if (role !== "spin button" || Number.isInteger(number)) return true;
    // GTK keeps more digits than it shows, but only until it next reads its own text.
    return sameNumber(parseNumber((await handle.text() ?? "").replace(",", ".")) ?? number, number);
  };
  if (role === "spin button") await focusFirst(handle);
  const written = await handle.request({ type: "write", text: String(number) });
  if (written && await handle.comesTo(holdsIt, DIRECT_WRITE_MS)) {
    return { verified: true, typed: false };
  }
  const held = async (): Promise<number | null> => (await handle.handling()).number;
  const isUnmoved = async (): Promise<boolean> => sameNumber(await held(), before ?? NaN);
  const hasTaken = (): Promise<boolean> => handle.comesTo(holdsIt, DIRECT_WRITE_MS);
  if (role === "spin button" && !sameNumber(await held(), number) && await typeNumber(handle, text)) {
    if (await hasTaken()) return { verified: true, typed: true };
    // It may take what was typed only once the focus leaves. Enter could submit the form.
    await handle.keys(["Tab", "shift+Tab"]);
    if (await hasTaken()) return { verified: true, typed: true };
  }
  if (await isUnmoved()) {
    await slide(handle, number).catch(passOver(handle.context.signal, "no_effect"));
    if (await hasTaken()) return { verified: true, typed: true };
  }
  if (await handle.request({ type: "write", text: String(number), isLastResort: true }) && await hasTaken()) {
    return { verified: true, typed: false };
  }
  await handle.refresh();
  throw notTaken(handle, text, handle.element.value);
}
