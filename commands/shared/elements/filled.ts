// What the ways of setting a value have in common.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { withDeadline } from "../../../backends/os/wait.ts";
import { fold, quote } from "../../../backends/text.ts";
import type { Handle } from "./handle.ts";

const AFTER_ENTER_MS = 400;

export interface Filled {
  /** The value was read back from the app. */
  verified: boolean;
  /** It went in through the keyboard. */
  typed: boolean;
  /** It is a text in a combo box, and none of its choices. */
  isUnlisted?: boolean;
}

export function notTaken(handle: Handle, text: string, held: string | null, why = ""): DeskError {
  const value = handle.element.role === "password field" ? "the password" : quote(text, 80);
  const holds = held === null ? "" : `: it holds ${quote(held)}`;
  return new DeskError("no_effect", `${handle.described} did not take ${value}${holds}`, {
    hint: why || "The app limits or reformats what goes into it. Give the value as the app would have it.",
    details: { value: held },
  });
}

export function setBack(error: DeskError): DeskError {
  const message = `${error.message.replace(": it holds ", ": it made that ")}, and has been set back`;
  return error.with({ message, details: { restored: true } });
}

/** Enter may take a suggestion, or make the app correct the value. A field that it empties or closes has been sent off. */
export async function noteChangeByEnter(handle: Handle): Promise<void> {
  const { element: { value: before }, context: { signal } } = handle;
  const busy = (): DeskError => new DeskError("timeout", "The app is busy with the Enter");
  const look = async (): Promise<boolean> => {
    await (await handle.located.elements.probe(handle.element, signal))?.catchUp();
    return await handle.refresh();
  };
  const isThere = await withDeadline(look(), stretched(AFTER_ENTER_MS), signal, busy).catch(passOver(signal));
  const { value } = handle.element;
  if (isThere && value && value !== before) handle.context.note(`Since the Enter it holds ${quote(value, 200)}.`);
}

/** An app that has only spelt a text its own way has taken all of it. One that has dropped a mark from between digits has not. */
export function isSpeltAlike(held: string | null, text: string): boolean {
  const essence = (written: string): string => fold(written).replace(/[^\p{L}\p{N}]/gu, "");
  const numbersIn = (written: string): number => written.replaceAll(" ", "").match(/\d+/g)?.length ?? 0;
  const [heldNumber, number] = [held ?? "", text].map(parseNumber);
  return heldNumber !== undefined && number !== undefined
    ? heldNumber === number
    : essence(held ?? "") === essence(text) && numbersIn(held ?? "") >= numbersIn(text);
}

export function parseNumber(text: string): number | undefined {
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : undefined;
}

/** Browsers keep a fraction in single precision. */
export function sameNumber(held: number | null, wanted: number): boolean {
  return held === wanted || held !== null && !Number.isInteger(wanted) && Math.fround(held) === Math.fround(wanted);
}

/** For a choice that two submenus have. `command` is what can go through them. */
export function offeredTwice(combo: Handle, name: string, [one, other]: string[], command: string): DeskError {
  const message = `${combo.described} offers ${quote(name)} under both ${quote(one)} and ${quote(other)}`;
  return new DeskError("ambiguous", message, { hint: `Open it, and go through its menus with \`ccdesk ${command}\`.` });
}
