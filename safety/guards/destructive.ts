import { formatCombo, modifierOf, parseCombo, withModifiers } from "../../backends/keys.ts";
import type { KeyCombo, Modifier } from "../../backends/types.ts";
import { nameOf } from "../windows/family.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

type Rule = [modifiers: Modifier[], key: RegExp];

const NEED_CONFIRMING: Rule[] = [
  [["alt"], /^F4$/],
  [["ctrl"], /^[qw]$/],
  [["super"], /^q$/],
  [["ctrl", "alt"], /^(Delete|KP_Delete|KP_Decimal|KP_Separator|BackSpace)$/],
  [[], /^XF86(Close|LogOff|PowerOff|PowerDown|Sleep|Suspend|Hibernate)$/],
];

/** These switch the console, end the server or break a screen locker's grab. */
const NEVER: Rule[] = [
  [["ctrl", "alt"], /^(F([1-9]|1[0-2])|KP_Divide|KP_Multiply)$/],
  [["alt"], /^Print$/],
  [[], /^(Sys_Req|Terminate_Server|XF86(Switch_VT_\d+|Ungrab|ClearGrab))$/],
];

/** More modifiers do not make a chord harmless: Ctrl+Shift+Q quits too. */
function holdsAll(combo: KeyCombo, modifiers: Modifier[]): boolean {
  // Many layouts have Alt where others have AltGr.
  const isRightAlt = (modifier: Modifier): boolean => modifier === "alt" && combo.modifiers.includes("altgr");
  return modifiers.every((modifier) => combo.modifiers.includes(modifier) || isRightAlt(modifier));
}

/** Toolkits take a shortcut in another alphabet for the Latin letter on the same key, and Ctrl+Й quits. */
function mayStandForQuit({ keysym, modifiers }: KeyCombo): boolean {
  const letter = keysym >>> 24 === 1 ? String.fromCodePoint(keysym & 0xffffff) : "";
  return /(?!\p{Script=Latin})\p{L}/u.test(letter) && (modifiers.includes("ctrl") || modifiers.includes("super"));
}

function breaks(rules: Rule[]): (combo: KeyCombo) => boolean {
  return (combo) => rules.some(([modifiers, key]) => key.test(combo.key) && holdsAll(combo, modifiers));
}

/** The values of `--confirm-keys`: a comma parts two combos, unless it is the key of "ctrl+,". */
export function parseComboLists(lists: string[]): KeyCombo[] {
  return lists.flatMap((list) => list.split(/(?<=[^+]),/)).map((text) => parseCombo(text.trim()));
}

/** A key that is down repeats with each modifier that joins it. */
function withRepeats(combos: KeyCombo[], held: KeyCombo[] = []): KeyCombo[] {
  return combos.flatMap((combo) => {
    const modifiers = [...combo.modifiers, ...[modifierOf(combo) ?? []].flat()];
    return [combo, ...held.map((key) => withModifiers(key, modifiers))];
  });
}

export const destructive: Guard = {
  unknown: "denied",
  stages: ["intent"],
  judge(action, { call, config, isAgent, connection }) {
    const combos = action.kind === "keys" ? withRepeats(action.combos, connection.holding?.keys) : [];
    const never = combos.find(breaks(NEVER));
    if (never) {
      const message = `${
        formatCombo(never)
      } is never sent: it switches the console, ends the display server or breaks a grab`;
      return deny("denied", message, "Press it on the keyboard yourself.");
    }
    if (!isAgent || call.confirm) return ALLOW;
    const hint = `If that is what the person wants, repeat the call with ${
      call.caller.via === "mcp" ? "confirm=true" : "--confirm"
    }.`;
    if (action.kind === "window" && (action.request.type === "close" || action.request.type === "kill")) {
      return deny("denied", `To ${action.request.type} ${nameOf(action.window)} can lose unsaved work`, hint);
    }
    const added = [...config.guards.confirmKeys, ...parseComboLists(call.caller.confirmKeys)];
    const isAdded = (combo: KeyCombo): boolean =>
      added.some((each) => each.key === combo.key && holdsAll(combo, each.modifiers));
    const risky = combos.find((combo) => breaks(NEED_CONFIRMING)(combo) || mayStandForQuit(combo) || isAdded(combo));
    return risky ? deny("denied", `${formatCombo(risky)} can close something and lose unsaved work`, hint) : ALLOW;
  },
};
