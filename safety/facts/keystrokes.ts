// What keys and text do to the element that has the focus. Both can move the focus, so they are judged a stretch at a time.
import { characterOfKeysym } from "../../backends/keys.ts";
import type { Element, KeyCombo, Modifier } from "../../backends/types.ts";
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

/** One action's way through the gate. `sent` counts its characters or combos that have gone out. */
export class Keystrokes {
  readonly total: number;
  /** The field of several lines that the text is going into. */
  textArea: Element | undefined;
  /** How much had gone out when the app was last seen to have moved the focus by itself. */
  divertedAt: number | undefined;
  readonly #text: string[];

  constructor(private readonly action: Action) {
    this.#text = action.kind === "text" ? [...action.text] : [];
    this.total = action.kind === "keys" ? action.combos.length * action.repeat : this.#text.length;
  }

  /** What goes out next: one combo, or text up to a Tab or a newline. Undefined within text that has been judged. */
  next(sent: number): Stretch | undefined {
    const [action, text] = [this.action, this.#text];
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
    if (sent > 0 && sent !== this.divertedAt && !this.mayHaveMovedFocus(sent)) return undefined;
    const stretch = { ...NOTHING };
    for (let index = sent; index < text.length && text[index] !== "\t"; index++) {
      if (text[index] === "\n") return { ...stretch, enters: true };
      stretch.writes = true;
      stretch.letters += text[index];
      if (text[index] === " ") stretch.spaces++;
    }
    return stretch;
  }

  /** Whether the last character or key, or the click, is one that takes the focus elsewhere. */
  mayHaveMovedFocus(sent: number): boolean {
    return this.action.kind === "click" ||
      /^[\t\n]$|Tab$|Return|Enter$/.test(this.#last(sent)?.key ?? this.#text[sent - 1] ?? "");
  }

  followsCharacter(sent: number): boolean {
    const last = this.#last(sent);
    return last !== undefined && isCharacter(last) && !SPACE.test(last.key);
  }

  followsNewline(sent: number): boolean {
    return this.#text[sent - 1] === "\n";
  }

  #last(sent: number): KeyCombo | undefined {
    const { action } = this;
    return action.kind === "keys" && sent > 0 ? action.combos[(sent - 1) % action.combos.length] : undefined;
  }
}
