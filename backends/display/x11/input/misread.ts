// Characters whose keysyms apps turn into something else, however they are sent.
import { DeskError } from "../../../errors.ts";

/** GTK 3, and browsers through it, cut a keysym to 16 bits, and then take these for dead keys or the Compose key. */
function looksLikeDeadKey(point: number): boolean {
  const low = point & 0xffff;
  return (low >= 0xfe50 && low <= 0xfe8c) || low === 0xff20 || low === 0x07ae;
}

/** The system's Compose table expands these ligatures, and Qt drops a byte order mark. */
const REWRITTEN = /[\u17fb-\u17ff\ufef5\ufef7\ufef9\ufefb\ufeff]/;

export function refuseMisread(characters: string[]): void {
  const index = characters.findIndex((each) => looksLikeDeadKey(each.codePointAt(0)!) || REWRITTEN.test(each));
  if (index < 0) return;
  const hex = characters[index].codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  throw new DeskError("unavailable", `Apps on X11 would misread character ${index + 1} of the text, U+${hex}`, {
    hint: "Nothing was typed. Use `ccdesk set-value`, or paste it: `ccdesk clipboard set`, then the key ctrl+v.",
  });
}
