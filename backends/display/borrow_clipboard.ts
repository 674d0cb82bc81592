import { MAX_CLIPBOARD_BYTES, SECRET_HINT } from "../clipboard.ts";
import { passOver } from "../errors.ts";
import { NEVER_ABORTED } from "../os/wait.ts";
import type { Clipboard, Offer } from "../types.ts";

/** First, since some desktops can be given back only one form. */
const PREFERRED = ["text/uri-list", "text/plain;charset=utf-8", "UTF8_STRING", "image/png"];

export function byPreference(types: string[]): string[] {
  const rank = (type: string): number => PREFERRED.includes(type) ? PREFERRED.indexOf(type) : PREFERRED.length;
  return types.toSorted((a, b) => rank(a) - rank(b));
}

/** Puts the offers on the clipboard until disposal. Undefined where what it holds could not be put back as it was. */
export async function borrowClipboard(
  clipboard: Clipboard,
  offers: Offer[],
  signal: AbortSignal,
): Promise<AsyncDisposable | undefined> {
  const types = await clipboard.types("clipboard", signal);
  if (types.includes(SECRET_HINT)) return undefined;
  const before: Offer[] = [];
  let total = 0;
  for (const type of byPreference(types).slice(0, clipboard.offersOneForm ? 1 : undefined)) {
    const bytes = await clipboard.read("clipboard", type, signal).catch(passOver(signal, "usage", "timeout"));
    if (!bytes || (total += bytes.length) > MAX_CLIPBOARD_BYTES) return undefined;
    before.push({ type, bytes });
  }
  await using loan = new AsyncDisposableStack();
  loan.defer(() => clipboard.offer("clipboard", before, NEVER_ABORTED));
  await clipboard.offer("clipboard", offers, signal);
  return loan.move();
}
