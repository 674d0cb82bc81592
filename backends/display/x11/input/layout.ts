// Which keys give a keysym, worked out from a keymap with no I/O.
import { KEYSYMS } from "../../../key_names.ts";
import type { Modifier } from "../../../types.ts";
import { canonicalKeysym } from "../../legacy_keysyms.ts";
import { type Key, type KeyAction, type Keymap, type Locks, SET_MODS, STATE_ACTIONS } from "./xkb.ts";

const [SHIFT, CONTROL, MOD1, MOD4, MOD5] = [1, 4, 8, 64, 128];
const [CLAMP_GROUP, REDIRECT_GROUP] = [0x40, 0x80];
/** Every keymap has this type at this index: one keysym plain, and another with Shift. */
const TWO_LEVEL = 1;
/** The shape of a borrowed key. Its rule for other groups, which no layout uses and which changes nothing, marks it. */
export const BORROWED = { types: [TWO_LEVEL, 0, 0, 0], groupInfo: REDIRECT_GROUP | 1, width: 2 };
/** Past this lie keypad and media keys, which repeat characters such as ( and which browsers do not read as text. */
const LAST_TEXT_KEYCODE = 97;

/** The keys that stand for each modifier, and its usual bit for a keyboard that has none of them. */
const MODIFIER_KEYS: Record<Modifier, { names: string[]; usual: number }> = {
  ctrl: { names: ["Control_L", "Control_R"], usual: CONTROL },
  alt: { names: ["Alt_L", "Alt_R"], usual: MOD1 },
  shift: { names: ["Shift_L", "Shift_R"], usual: SHIFT },
  super: { names: ["Super_L", "Super_R"], usual: MOD4 },
  altgr: { names: ["ISO_Level3_Shift"], usual: MOD5 },
};

/** One way to get a keysym. */
export interface Stroke {
  keycode: number;
  group: number;
  /** The modifiers that choose its level. */
  held: Modifier[];
  /** The modifiers that must be locked meanwhile. All others must not be. */
  lockedMods: number;
  isBorrowed: boolean;
}

interface Level {
  keysym: number;
  /** Only one that changes the modifiers or the group. */
  action: KeyAction | undefined;
}

export function isBorrowed(key: Key): boolean {
  return key.groupInfo === BORROWED.groupInfo && key.types[0] === TWO_LEVEL;
}

export function groupCountOf(key: Key): number {
  return key.groupInfo & 0x0f;
}

function isCharacter(keysym: number): boolean {
  return keysym < 0x100 || keysym >>> 24 === 1;
}

export class Layout {
  /** Each burst of keys asks, and the keymap seldom changes between two. */
  static #latest: Layout | undefined;
  readonly groupCount: number;
  readonly #numLock: number;
  readonly #masks: Record<Modifier, number>;
  /** The keys that have each keysym at some level. */
  readonly #keysWith = new Map<number, Key[]>();
  readonly #modifierKeys: Key[];

  static of(keymap: Keymap): Layout {
    return Layout.#latest = Layout.#latest?.keymap === keymap ? Layout.#latest : new Layout(keymap);
  }

  private constructor(readonly keymap: Keymap) {
    this.groupCount = Math.max(1, ...keymap.keys.map(groupCountOf));
    for (const key of keymap.keys) {
      for (const keysym of new Set(key.keysyms.map(canonicalKeysym))) {
        if (keysym !== 0) this.#keysWith.set(keysym, [...this.#keysWith.get(keysym) ?? [], key]);
      }
    }
    this.#modifierKeys = keymap.keys.filter(({ actions }) => actions.some(({ kind }) => kind === SET_MODS));
    this.#numLock = this.#modsOf(["Num_Lock"]) ?? 0;
    const masks = Object.entries(MODIFIER_KEYS).map(([name, { names, usual }]) => [name, this.#modsOf(names) ?? usual]);
    this.#masks = Object.fromEntries(masks);
  }

  maskOf(modifier: Modifier): number {
    return this.#masks[modifier];
  }

  /** The plainest way to a keysym: in the locked group before another, and with few modifiers. */
  find(keysym: number, locks: Locks, isUsable: (key: Key) => boolean = () => true): Stroke | undefined {
    const keys = this.#keysWith.get(keysym)?.filter(isUsable) ?? [];
    const numLock = locks.mods & this.#numLock;
    const ways: [Modifier[], number][] = [[[], numLock], [[], numLock ^ this.#numLock], [["shift"], numLock]];
    // Where the third level shares a bit with Alt or another modifier, apps would see a shortcut.
    const { altgr, ctrl, alt, shift, super: logo } = this.#masks;
    if (!(altgr & (ctrl | alt | shift | logo))) ways.push([["altgr"], numLock], [["altgr", "shift"], numLock]);
    for (let step = 0; step < this.groupCount; step++) {
      const group = (locks.group + step) % this.groupCount;
      for (const isPlainKey of [true, false]) {
        for (const [held, lockedMods] of ways) {
          const mods = held.reduce((all, modifier) => all | this.#masks[modifier], lockedMods);
          for (const key of keys) {
            if (isPlainKey && isCharacter(keysym) && key.keycode > LAST_TEXT_KEYCODE) continue;
            const level = this.#level(key, group, mods);
            if (level.keysym !== keysym) continue;
            const stroke = { keycode: key.keycode, group, held, lockedMods, isBorrowed: isBorrowed(key) };
            if (!level.action) return stroke;
            // A key such as Caps Lock is pressed for what it does to the locks, so they are left as they are.
            if (!isCharacter(keysym)) return { ...stroke, lockedMods: locks.mods };
          }
        }
      }
    }
  }

  /** A key that sets this modifier and no more, given those already on: Shift after Alt may switch the layout instead. */
  keyFor(modifier: Modifier, group: number, mods: number): number | undefined {
    const wanted = MODIFIER_KEYS[modifier].names.map((name) => KEYSYMS.get(name));
    return this.#modifierKeys.find((key) => {
      const { action } = this.#level(key, group, mods);
      return action?.kind === SET_MODS && action.mods === this.#masks[modifier] &&
        wanted.includes(this.#level(key, group, 0).keysym);
    })?.keycode;
  }

  #modsOf(names: string[]): number | undefined {
    return names.map((name) => KEYSYMS.get(name)!).flatMap((keysym) => {
      return this.#keysWith.get(keysym)?.map(({ keysyms, actions }) => actions[keysyms.indexOf(keysym)]?.mods) ?? [];
    }).find(Boolean);
  }

  #level(key: Key, group: number, mods: number): Level {
    const count = groupCountOf(key);
    if (count === 0) return { keysym: 0, action: undefined };
    if (group >= count) {
      const redirected = (key.groupInfo >> 4) & 3;
      if (key.groupInfo & REDIRECT_GROUP) group = redirected < count ? redirected : 0;
      else group = key.groupInfo & CLAMP_GROUP ? count - 1 : group % count;
    }
    const type = this.keymap.types[key.types[group]];
    const index = group * key.width + (type.levels.get(mods & type.mask) ?? 0);
    const action = key.actions[index];
    return {
      keysym: canonicalKeysym(key.keysyms[index]),
      action: STATE_ACTIONS.includes(action?.kind) ? action : undefined,
    };
  }
}
