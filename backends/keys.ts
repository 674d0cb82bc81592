// Chords and text as users write them, turned into the one form that guards compare and keyboards send.
import type { KeyCombo, Modifier } from "./capabilities/input.ts";
import { DeskError } from "./errors.ts";
import { KEY_ALIASES, KEYSYMS } from "./key_names.ts";
import { didYouMean, quote } from "./text.ts";

export const MAX_TYPED_CHARACTERS = 100_000;

/** In the order of a canonical chord. `key` is what the modifier's name presses by itself. */
const MODIFIERS: { modifier: Modifier; key: string; spellings: string }[] = [
  { modifier: "ctrl", key: "Control_L", spellings: "ctrl control ctl strg" },
  { modifier: "alt", key: "Alt_L", spellings: "alt option opt" },
  { modifier: "shift", key: "Shift_L", spellings: "shift" },
  { modifier: "super", key: "Super_L", spellings: "super cmd command win windows meta logo" },
  { modifier: "altgr", key: "ISO_Level3_Shift", spellings: "altgr altgraph isolevel3shift" },
];

const UNICODE_KEYSYMS = 0x1000000;

function squeeze(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

function modifierNamed(name: string): Modifier | undefined {
  const word = squeeze(name);
  const sideless = [word, word.replace(/(left|right|l|r)$/, ""), word.replace(/^(left|right|l|r)/, "")];
  return MODIFIERS.find(({ spellings }) => spellings.split(" ").some((each) => sideless.includes(each)))?.modifier;
}

function inOrder(modifiers: Modifier[]): Modifier[] {
  return MODIFIERS.map(({ modifier }) => modifier).filter((modifier) => modifiers.includes(modifier));
}

let namesBySpelling: Map<string, string> | undefined;

function keyNamed(name: string): string | undefined {
  namesBySpelling ??= new Map([
    ...[...KEYSYMS.keys()].map((key) => [squeeze(key), key] as const),
    ...Object.entries(KEY_ALIASES).flatMap(([key, all]) => all.split(" ").map((each) => [squeeze(each), key] as const)),
  ]);
  return namesBySpelling.get(squeeze(name).replace(/^numpad/, "kp"));
}

/** The keysym that stands for a character, or for Return or Tab. */
export function keysymOfCharacter(character: string): number {
  if (character === "\n") return 0xff0d;
  if (character === "\t") return 0xff09;
  const point = character.codePointAt(0)!;
  return point < 0x100 ? point : UNICODE_KEYSYMS + point;
}

/** The character of a keysym that `keysymOfCharacter` gives; undefined for a key such as Return or F4. */
export function characterOfKeysym(keysym: number): string | undefined {
  const point = keysym < 0x100 ? keysym : keysym - UNICODE_KEYSYMS;
  return point >= 0x20 && point <= 0x10ffff ? String.fromCodePoint(point) : undefined;
}

type Key = Omit<KeyCombo, "modifiers">;

function namedKey(key: string): Key {
  return { key, keysym: KEYSYMS.get(key)! };
}

function characterKey(character: string): Key {
  const lower = character.toLowerCase();
  // The lower case of İ is two characters.
  const keysym = keysymOfCharacter([...lower].length === 1 ? lower : character);
  const name = [...KEYSYMS].find(([, value]) => value === keysym)?.[0];
  const hex = (keysym % UNICODE_KEYSYMS).toString(16).toUpperCase().padStart(4, "0");
  return { key: name ?? (keysym < 0x80 ? lower : `U${hex}`), keysym };
}

function parseKey(name: string, chord: string): Key {
  const hex = name.match(/^U(10[\da-f]{4}|[\da-f]{4,5})$/i)?.[1];
  const character = hex ? String.fromCodePoint(parseInt(hex, 16)) : name.normalize("NFC");
  if (/^[^\p{Cc}\p{Cs}]$/u.test(character)) return characterKey(character);
  const key = keyNamed(name);
  if (key) return namedKey(key);
  const known = [
    ...MODIFIERS.map(({ modifier }) => modifier),
    ...Object.values(KEY_ALIASES).flatMap((all) => all.split(" ")),
    ...KEYSYMS.keys(),
  ];
  const where = name === chord ? "" : ` in ${quote(chord, 60)}`;
  throw new DeskError("usage", `There is no key named ${quote(name, 60)}${where}`, {
    hint: didYouMean(name, known) ||
      "A key is one character, or a name such as Enter, Tab, PgDn or F5. For text, use `ccdesk type`.",
  });
}

function splitChord(chord: string): string[] {
  if (chord === " ") return ["space"];
  // A separator needs something on both sides, which leaves the last plus of `ctrl++` as the key.
  const parts = chord.trim().match(/(?<=^|\+\s*)(\+\s*$|[^+]+)/g)?.map((part) => part.trim()).filter(Boolean) ?? [];
  if (parts.length === 0 || parts.join("+").replace(/\s/g, "") !== chord.replace(/\s/g, "")) {
    throw new DeskError("usage", `The chord ${quote(chord, 60)} lacks a key`, {
      hint: "Write it like Enter, ctrl+s or ctrl+shift+Tab. The plus key is ctrl++ or ctrl+plus.",
    });
  }
  return parts.flatMap(splitAtHyphens);
}

/** `ctrl-alt-t` is a chord and `page-up` is a name: only a modifier ends at a hyphen. */
function splitAtHyphens(part: string): string[] {
  const words = part.split(/(?<=\w)-(?=.)/);
  const keyAt = words.findIndex((word) => !/^\w+$/.test(word) || !modifierNamed(word));
  return keyAt < 0 ? words : [...words.slice(0, keyAt), words.slice(keyAt).join("-")];
}

/** The modifier that a key is. */
export function modifierOf({ key }: KeyCombo): Modifier | undefined {
  return /_(L|R|Shift)$/.test(key) ? modifierNamed(key) : undefined;
}

export function withModifiers(combo: KeyCombo, modifiers: Modifier[]): KeyCombo {
  return {
    ...combo,
    modifiers: inOrder([...combo.modifiers, ...modifiers]).filter((each) => each !== modifierOf(combo)),
  };
}

/** Each key of a chord by itself, in the order in which they go down. It may have several that are no modifiers. */
export function keysOfChord(text: string): KeyCombo[] {
  const parts = splitChord(text);
  const keys = [...parts.filter(modifierNamed), ...parts.filter((part) => !modifierNamed(part))].map(parseCombo);
  return keys.filter((combo, index) => keys.findIndex(({ key }) => key === combo.key) === index);
}

/** Every spelling of a chord gives the same value. Letter case never counts: a capital is `shift+a`. */
export function parseCombo(text: string): KeyCombo {
  const parts = splitChord(text);
  const held = inOrder(parts.map(modifierNamed).filter((modifier) => modifier !== undefined));
  const keys = parts.filter((part) => !modifierNamed(part)).map((name) => parseKey(name, text));
  if (keys.length > 1) {
    throw new DeskError("usage", `The chord ${quote(text, 60)} has more than one key that is not a modifier`, {
      hint: "Give keys that follow each other as separate chords, such as ctrl+k ctrl+s.",
    });
  }
  if (keys[0]?.key === "ISO_Left_Tab") return { modifiers: inOrder([...held, "shift"]), ...namedKey("Tab") };
  if (keys.length === 1) return { modifiers: held, ...keys[0] };
  const last = held.pop();
  const sided = parts.filter((part) => modifierNamed(part) === last).map(keyNamed).find(Boolean);
  return { modifiers: held, ...namedKey(sided ?? MODIFIERS.find(({ modifier }) => modifier === last)!.key) };
}

/** Modifiers joined by `+`, commas or spaces. */
export function parseModifiers(text: string): Modifier[] {
  return inOrder(
    text.split(/[\s+,]+/).filter(Boolean).map((name) => {
      const modifier = modifierNamed(name);
      if (modifier) return modifier;
      throw new DeskError("usage", `${quote(name, 60)} is not a modifier`, {
        hint: didYouMean(name, MODIFIERS.map((each) => each.modifier)) || "Use ctrl, alt, shift, super or altgr.",
      });
    }),
  );
}

/** Safe to print, and `parseCombo` reads it back. */
export function formatCombo(combo: KeyCombo): string {
  const character = combo.keysym > 0x7f ? characterOfKeysym(combo.keysym) : undefined;
  // One that normalizing replaces would be read back as another key.
  const isPrintable = character?.match(/^[\p{L}\p{N}\p{S}\p{P}]$/u) && character === character.normalize("NFC");
  return [...combo.modifiers, isPrintable ? character : combo.key].join("+");
}

/** The text with every kind of line end as one newline. What no keyboard can type is refused, before any is sent. */
export function typeableText(text: string): string {
  const characters = [...text.replace(/\r\n?/g, "\n")];
  if (characters.length > MAX_TYPED_CHARACTERS) {
    throw new DeskError("usage", "The text is over the limit of 100,000 characters", {
      hint: "Split it, or paste it: `ccdesk clipboard set`, then the key ctrl+v.",
    });
  }
  const index = characters.findIndex((character) => /(?![\n\t])[\p{Cc}\p{Cs}]/u.test(character));
  if (index < 0) return characters.join("");
  const hex = characters[index].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  throw new DeskError("usage", `Character ${index + 1} of the text, U+${hex}, cannot be typed`, {
    hint: "Of the control characters, only newline and tab can. Press keys such as Escape with `ccdesk key`.",
  });
}
