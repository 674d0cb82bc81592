import { toDeskError } from "../../../errors.ts";
import { keysymOfCharacter, typeableText } from "../../../keys.ts";
import { sleep } from "../../../os/wait.ts";
import type { Pacing } from "../../../types.ts";
import type { Burst } from "./burst.ts";
import { keymapNotTaken, KeySession } from "./key_session.ts";
import { isBorrowed } from "./layout.ts";
import { refuseMisread } from "./misread.ts";
import { waitChecking } from "./pacing.ts";
import { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";

/** How many characters go out between two checkpoints. Each pause costs the app a repaint, so a quick one gets more. */
const [MIN_CHUNK, MAX_CHUNK] = [32, 128];
/** What the app is given to do at once: so long may it go on typing after a stop. */
const CHUNK_MS = 60;
/** How far a page may fall behind its browser. Finding out takes far longer than a ping. */
const PAGE_CHUNK = 512;
const TAB = keysymOfCharacter("\t");
const MOVES_FOCUS = new Set([TAB, keysymOfCharacter("\n")]);

/** Adds the keysyms to the burst, up to one that has no key or that may move the focus. Such a one goes by itself. */
function fill(burst: Burst, keysyms: number[]): { count: number; borrows: boolean } {
  let [count, borrows] = [0, false];
  for (const keysym of keysyms) {
    const stroke = burst.layout.find(keysym, burst.locks);
    if (!stroke || (count > 0 && MOVES_FOCUS.has(keysym))) break;
    burst.press(stroke);
    burst.release();
    borrows ||= stroke.isBorrowed;
    count++;
    if (MOVES_FOCUS.has(keysym)) break;
  }
  return { count, borrows };
}

function* lacking(burst: Burst, keysyms: number[], from: number): Iterable<number> {
  const seen = new Set<number>();
  for (let index = from; index < keysyms.length; index++) {
    const keysym = keysyms[index];
    if (!seen.has(keysym) && !burst.layout.find(keysym, burst.locks, (key) => !isBorrowed(key))) yield keysym;
    seen.add(keysym);
  }
}

export async function typeText(seat: Seat, text: string, options: { delayMs?: number }, pacing: Pacing): Promise<void> {
  const { signal } = pacing;
  const { delayMs = 0 } = options;
  const characters = [...typeableText(text)];
  refuseMisread(characters);
  const keysyms = characters.map(keysymOfCharacter);
  let sent = 0;
  try {
    await using session = await KeySession.open(seat, signal);
    let receiver = await Receiver.focused(seat, signal);
    let chunk = MIN_CHUNK;
    for (let hasJustBorrowed = false; sent < keysyms.length;) {
      const burst = await session.burst(() => pacing.checkpoint(sent));
      const { count, borrows } = fill(burst, keysyms.slice(sent, sent + (delayMs > 0 ? 1 : chunk)));
      if (count === 0) {
        if (hasJustBorrowed) throw keymapNotTaken();
        if (sent > 0) await waitChecking(pacing, sent, (signal) => session.drain(signal));
        await session.borrow(lacking(burst, keysyms, sent));
        hasJustBorrowed = true;
        continue;
      }
      hasJustBorrowed = false;
      await session.send(burst, borrows ? receiver : undefined);
      sent += count;
      if (sent === keysyms.length) break;
      await waitChecking(pacing, sent, async (signal) => {
        const started = performance.now();
        await Promise.all([receiver.keepPace(signal), delayMs > 0 && sleep(delayMs, signal)]);
        const fitting = Math.floor(count * CHUNK_MS / (performance.now() - started));
        if (count === chunk) chunk = Math.max(MIN_CHUNK, Math.min(MAX_CHUNK, fitting));
        if (keysyms[sent - 1] === TAB || sent % PAGE_CHUNK < count) await session.waitForPage(receiver, signal);
        const earlier = receiver;
        receiver = await Receiver.focused(seat, signal);
        // The app may be busy for long with what a newline asks of it, and would then seem not to have read its keys.
        if (MOVES_FOCUS.has(keysyms[sent]) || receiver.window?.id !== earlier.window?.id) await session.drain(signal);
      });
    }
    await session.drain();
    await receiver.catchUp(signal);
  } catch (error) {
    throw sent > 0 ? toDeskError(error).with({ details: { sent } }) : error;
  }
}
