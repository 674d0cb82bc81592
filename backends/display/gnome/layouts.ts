// Which keys can be trusted. Without the extension, any of the person's layouts may be the one in use.
import { DeskError } from "../../errors.ts";
import { formatCombo } from "../../keys.ts";
import { requireProgram } from "../../os/packages.ts";
import { runProgram } from "../../os/programs.ts";
import type { KeyCombo } from "../../types.ts";
import { type Keymap, loadKeymap } from "../portal/keymap.ts";
import { usKeyCode } from "../wayland/key_codes.ts";
import type { Gnome, SeatState, Source } from "./desktop.ts";

/** Mutter adds Shift or AltGr to reach a keysym. For one that needs both it presses the bare key. */
const HIGHEST_LEVEL = 2;
const DEFAULT_SOURCE: Source = ["xkb", "us"];

export interface Stroke {
  type: "keysym" | "keycode";
  code: number;
  /** Mutter holds Shift or AltGr for it. */
  isShifted?: boolean;
}

/** The input sources, of which one is in use. */
export async function sourcesInUse({ env, extension }: Gnome, signal: AbortSignal): Promise<Source[]> {
  if (extension) return [(await extension.ask<SeatState>("Seat", null, signal)).source ?? DEFAULT_SOURCE];
  const gsettings = requireProgram("gsettings", "Knowing the keyboard's layout");
  const { text } = await runProgram(gsettings, ["get", "org.gnome.desktop.input-sources", "sources"], {
    signal,
    env,
  });
  const pairs = [...text.matchAll(/\('([^']*)', '([^']*)'\)/g)];
  return pairs.length > 0 ? pairs.map(([, type, id]) => [type, id]) : [DEFAULT_SOURCE];
}

export class Layouts {
  /** `composes` is true where an input method may turn keys into other text. */
  constructor(private readonly keymaps: Keymap[], private readonly composes: boolean) {}

  static async of(sources: Source[], stateDir: string, signal: AbortSignal): Promise<Layouts> {
    // An input method lies over a Latin layout.
    const names = sources.map(([type, id]) => type === "xkb" ? id.replace(/\+(.*)/, "($1)") : DEFAULT_SOURCE[1]);
    const keymaps = await Promise.all([...new Set(names)].map((name) => loadKeymap(name, stateDir, signal)));
    return new Layouts(keymaps, sources.some(([type]) => type !== "xkb"));
  }

  /** The stroke that types that character, whichever of the layouts is in use. */
  forText(keysym: number): Stroke | undefined {
    return this.composes ? undefined : this.#byKeysym(keysym);
  }

  forChord(combo: KeyCombo): Stroke {
    const stroke = this.#byKeysym(combo.keysym) ?? this.#byPlace(combo);
    if (stroke) return stroke;
    throw new DeskError("unavailable", `The keyboard's layout has no sure key for ${formatCombo(combo)}`, {
      hint: "For a character, use `ccdesk type`.",
    });
  }

  #byKeysym(keysym: number): Stroke | undefined {
    const keys = this.keymaps.map((keymap) => keymap.get(keysym));
    const code = keys[0]?.keysym;
    if (code === undefined || !keys.every((key) => key?.keysym === code && key.level <= HIGHEST_LEVEL)) {
      return undefined;
    }
    return { type: "keysym", code, isShifted: keys.some((key) => key!.level > 0) };
  }

  /** On a layout with no Latin letters, apps know a shortcut by what its key has on the Latin one beside it. */
  #byPlace(combo: KeyCombo): Stroke | undefined {
    if (!combo.modifiers.some((modifier) => modifier !== "shift" && modifier !== "altgr")) return undefined;
    const isLatin = (keymap: Keymap): boolean => keymap.get("a".charCodeAt(0))?.level === 0;
    const keys = this.keymaps.filter(isLatin).map((keymap) => keymap.get(combo.keysym));
    const code = keys.length > 0 ? keys[0]?.code : usKeyCode(combo);
    if (code === undefined || !keys.every((key) => key?.code === code && key.level === 0)) return undefined;
    return { type: "keycode", code };
  }
}
