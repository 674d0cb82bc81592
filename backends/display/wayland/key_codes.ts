// The kernel's codes for the keys of a US keyboard. Only the named keys are in the same place on every layout.
import { KEYSYMS } from "../../key_names.ts";
import { characterOfKeysym } from "../../keys.ts";
import type { KeyCombo, Modifier } from "../../types.ts";

export const MODIFIER_CODES: Record<Modifier, number> = { ctrl: 29, alt: 56, shift: 42, super: 125, altgr: 100 };

/** Keys with consecutive codes, after the first one's. */
const ROWS: [first: number, plain: string, shifted: string][] = [
  [2, "1234567890-=", "!@#$%^&*()_+"],
  [16, "qwertyuiop[]", "QWERTYUIOP{}"],
  [30, "asdfghjkl;'`", 'ASDFGHJKL:"~'],
  [43, "\\zxcvbnm,./", "|ZXCVBNM<>?"],
];
const NAMED: [first: number, names: string][] = [
  [1, "Escape"],
  [14, "BackSpace Tab"],
  [28, "Return Control_L"],
  [42, "Shift_L"],
  [54, "Shift_R KP_Multiply Alt_L space Caps_Lock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 Num_Lock Scroll_Lock"],
  [71, "KP_7 KP_8 KP_9 KP_Subtract KP_4 KP_5 KP_6 KP_Add KP_1 KP_2 KP_3 KP_0 KP_Decimal"],
  [87, "F11 F12"],
  [96, "KP_Enter Control_R KP_Divide Print Alt_R Linefeed Home Up Page_Up Left Right End Down Page_Down Insert Delete"],
  [113, "XF86AudioMute XF86AudioLowerVolume XF86AudioRaiseVolume"],
  [119, "Pause"],
  [125, "Super_L Super_R Menu"],
];

const NAMED_CODES = new Map(
  NAMED.flatMap(([first, names]) => names.split(" ").map((name, index) => [KEYSYMS.get(name), first + index])),
);

export function namedKeyCode(keysym: number): number | undefined {
  return NAMED_CODES.get(keysym);
}

/** The US key that has this character, with what it types under Shift. */
export function usKeyOf(
  character: string | undefined,
): { code: number; needsShift: boolean; shifted: string } | undefined {
  if (!character) return undefined;
  for (const [first, plain, shifted] of ROWS) {
    const index = Math.max(plain.indexOf(character), shifted.indexOf(character));
    if (index >= 0) return { code: first + index, needsShift: shifted[index] === character, shifted: shifted[index] };
  }
}

export function usKeyCode({ keysym }: Pick<KeyCombo, "keysym">): number | undefined {
  return namedKeyCode(keysym) ?? usKeyOf(characterOfKeysym(keysym))?.code;
}
