// What keys and text do to the element that has the focus. Both can move the focus, so they are judged a stretch at a time.
import { characterOfKeysym } from "../../backends/keys.ts";
import type { KeyCombo, Modifier } from "../../backends/types.ts";
import type { Action } from "../types.ts";

export interface Stretch {
  /** It puts characters into the element, by typing or by pasting. */
  writes: boolean;
  /** It has an Enter. */
  enters: boolean;
  /** How many Spaces it has. Each presses a button, and is only a character to a field. */
  spaces: number;
  /** Its characters, any of which may be a control's mnemonic. */
  letters: string;
  modifiers: Modifier[];
}

const NOTHING: Stretch = { writes: false, enters: false, spaces: 0, letters: "", modifiers: [] };
const ENTER = /^(Return|KP_Enter|ISO_Enter|Linefeed)$/;
const SPACE = /^(space|KP_Space)$/;

function isPaste({ key, modifiers }: KeyCombo): boolean {
  return modifiers.includes("ctrl") && key === "v" || modifiers.includes("shift") && /^(KP_)?Insert$/.test(key) ||
    key === "XF86Paste";
}

function isCharacter({ key, keysym, modifiers }: KeyCombo): boolean {
  if (modifiers.some((modifier) => modifier === "ctrl" || modifier === "alt" || modifier === "super")) return false;
  // Keysyms from 0xfd00 to 0xffff, and those from 0x10000000, are functions rather than characters.
  const isFunction = keysym >= 0xfd00 && keysym <= 0xffff || keysym >= 0x10000000;
  return !isFunction || /^(dead_|KP_(\d|Space|Add|Subtract|Multiply|Divide|Decimal|Separator|Equal)$)/.test(key);
}

const charactersOf = new WeakMap<Action, string[]>();

function characters(action: Extract<Action, { kind: "text" }>): string[] {
  if (!charactersOf.has(action)) charactersOf.set(action, [...action.text]);
  return charactersOf.get(action) ?? [];
}

/** What goes out next: one combo, or text up to a Tab or a newline. Undefined within text that has been judged. */
export function nextStretch(action: Action, sent: number): Stretch | undefined {
  if (action.kind === "keys") {
    const combo = action.combos[sent % action.combos.length];
    return {
      writes: action.replaces === true || isPaste(combo) || isCharacter(combo),
      enters: ENTER.test(combo.key),
      spaces: Number(SPACE.test(combo.key)),
      letters: characterOfKeysym(combo.keysym) ?? "",
      modifiers: combo.modifiers,
    };
  }
  if (action.kind !== "text") return NOTHING;
  const text = characters(action);
  if (sent > 0 && text[sent - 1] !== "\t" && text[sent - 1] !== "\n") return undefined;
  const stretch = { ...NOTHING };
  for (let index = sent; index < text.length && text[index] !== "\t"; index++) {
    if (text[index] === "\n") return { ...stretch, enters: true };
    stretch.writes = true;
    stretch.letters += text[index];
    if (text[index] === " ") stretch.spaces++;
  }
  return stretch;
}

export function totalOf(action: Action): number {
  return action.kind === "text"
    ? characters(action).length
    : action.kind === "keys"
    ? action.combos.length * action.repeat
    : 0;
}

/** Whether the last of `sent` characters or keys, or the click, is one that takes the focus elsewhere. */
export function mayHaveMovedFocus(action: Action, sent: number): boolean {
  if (action.kind === "text") return /[\t\n]/.test(characters(action)[sent - 1] ?? "");
  if (action.kind === "keys") return /Tab$|Return|Enter$/.test(action.combos[(sent - 1) % action.combos.length].key);
  return action.kind === "click";
}

export function followsCharacter(action: Action, sent: number): boolean {
  if (action.kind !== "keys" || sent === 0) return false;
  const last = action.combos[(sent - 1) % action.combos.length];
  return isCharacter(last) && !SPACE.test(last.key);
}

export function followsNewline(action: Action, sent: number): boolean {
  return action.kind === "text" && characters(action)[sent - 1] === "\n";
}
