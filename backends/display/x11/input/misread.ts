// Characters whose keysyms apps turn into something else, and the way round that for each toolkit.
import { DeskError } from "../../../errors.ts";
import { getProperty } from "../requests.ts";
import { unlessGone } from "../wire.ts";
import type { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";

/** GTK 3, and browsers through it, cut a keysym to 16 bits, and then take these for dead keys or the Compose key. */
function looksLikeDeadKey(character: string): boolean {
  const low = character.codePointAt(0)! & 0xffff;
  return (low >= 0xfe50 && low <= 0xfe8c) || low === 0xff20 || low === 0x07ae;
}

/** The system's Compose table expands these ligatures, and Qt drops a byte order mark. */
const REWRITTEN = /[\u17fb-\u17ff\ufef5\ufef7\ufef9\ufefb\ufeff]/;
const CHROMIUM_ROLE = /^(browser|browser-window|pop-up)$/;

export function mayBeMisread(character: string): boolean {
  return looksLikeDeadKey(character) || REWRITTEN.test(character);
}

export function hexOf(character: string): string {
  return character.codePointAt(0)!.toString(16).padStart(4, "0");
}

/** By the properties that each toolkit puts on its windows. Every version of GTK answers pings. */
async function toolkitOf({ x11 }: Seat, receiver: Receiver, signal: AbortSignal): Promise<"gtk" | "other" | "unknown"> {
  const { window } = receiver;
  if (!window) return "unknown";
  if (!receiver.answersPings) return "other";
  const names = ["_XEMBED_INFO", "_GTK_THEME_VARIANT", "WM_CLIENT_LEADER", "WM_WINDOW_ROLE"] as const;
  const atoms = await x11.atoms([...names], signal);
  const [embedding, variant, leader, role] = await Promise.all(names.map((name) => {
    return unlessGone(x11.ask(getProperty(Number(window.id), atoms[name]), signal));
  }));
  // Qt's.
  if (embedding?.type) return "other";
  // Others borrow GTK's theme variant for a dark title bar, but have no leader. Chromium reads its keys through GTK.
  const isGtk = variant?.type && leader?.type || CHROMIUM_ROLE.test(new TextDecoder().decode(role?.bytes));
  return isGtk ? "gtk" : "unknown";
}

/** GTK takes any character by its number, after ctrl+shift+u. Elsewhere that chord may be a shortcut. */
export async function routeFor(
  characters: string[],
  index: number,
  seat: Seat,
  receiver: Receiver,
  signal: AbortSignal,
): Promise<"key" | "number"> {
  const toolkit = await toolkitOf(seat, receiver, signal);
  if (toolkit === "gtk") return "number";
  if (toolkit === "other" && looksLikeDeadKey(characters[index])) return "key";
  const name = `U+${hexOf(characters[index]).toUpperCase()}`;
  throw new DeskError("unavailable", `This app may misread character ${index + 1} of the text, ${name}`, {
    hint: "Use `ccdesk set-value`, or paste it: `ccdesk clipboard set`, then the key ctrl+v.",
  });
}
