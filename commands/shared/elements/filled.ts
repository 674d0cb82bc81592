// What the ways of setting a value have in common.
import { DeskError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import type { Handle } from "./handle.ts";

export interface Filled {
  /** The value was read back from the app. */
  verified: boolean;
  /** It went in through the keyboard. */
  typed: boolean;
}

export function notTaken(handle: Handle, text: string, held: string | null, why = ""): DeskError {
  const value = handle.element.role === "password field" ? "the password" : quote(text, 80);
  const holds = held === null ? "" : `: it holds ${quote(held)}`;
  return new DeskError("no_effect", `${handle.described} did not take ${value}${holds}`, {
    hint: why || "The app limits or reformats what goes into it. Give the value as the app would have it.",
    details: { value: held },
  });
}

export function parseNumber(text: string): number | undefined {
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : undefined;
}

/** Browsers keep a fraction in single precision. */
export function sameNumber(held: number | null, wanted: number): boolean {
  return held === wanted || held !== null && !Number.isInteger(wanted) && Math.fround(held) === Math.fround(wanted);
}
