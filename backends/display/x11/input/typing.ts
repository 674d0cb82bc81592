import { toDeskError } from "../../../errors.ts";
import { keysymOfCharacter, parseCombo, typeableText } from "../../../keys.ts";
import { NEVER_ABORTED, sleep } from "../../../os/wait.ts";
import type { Pacing } from "../../../types.ts";
import type { Burst } from "./burst.ts";
import { pressChords } from "./chords.ts";
import { keymapNotTaken, KeySession } from "./key_session.ts";
import { isBorrowed } from "./layout.ts";
import { hexOf, mayBeMisread, routeFor } from "./misread.ts";
import { pieceEnd, waitChecking, waitWatched } from "../../pacing.ts";
import { watchNewWindows } from "../windows/manager.ts";
import { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";

/** How many characters go out between two checkpoints. Each pause costs the app a repaint, so a quick one gets more. */
const [MIN_CHUNK, MAX_CHUNK] = [32, 128];
/** What the app is given to do at once: so long may it go on typing after a stop. */
const CHUNK_MS = 60;
/** How far a page may fall behind its browser. Finding out takes far longer than a ping. */
const PAGE_CHUNK = 512;
const TAB = keysymOfCharacter("\t");
const ENTER = keysymOfCharacter("\n");
const MOVES_FOCUS = new Set([TAB, ENTER]);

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

/** Types the keysyms from the one at `sent` on. */
async function typeKeys(seat: Seat, keysyms: number[], sent: number, delayMs: number, pacing: Pacing): Promise<void> {
  const { signal } = pacing;
  try {
    await using session = await KeySession.open(seat, signal);
    let receiver = await Receiver.focused(seat, signal);
    using newWindows = watchNewWindows(seat.x11);
    let chunk = MIN_CHUNK;
    for (let hasJustBorrowed = false; sent < keysyms.length;) {
      if (keysyms[sent] === ENTER && await receiver.isSlowToAccept(signal)) {
        await waitChecking(pacing, sent, (signal) => receiver.readyForEnter(signal));
      }
      const burst = await session.burst(() => pacing.checkpoint(sent));
      const { count, borrows } = fill(burst, keysyms.slice(sent, pieceEnd(pacing, sent, delayMs > 0 ? 1 : chunk)));
      if (count === 0) {
        if (hasJustBorrowed) throw keymapNotTaken();
        if (sent > 0) await waitChecking(pacing, sent, (signal) => session.drain(signal));
        await session.borrow(lacking(burst, keysyms, sent));
        await pacing.checkpoint(sent);
        hasJustBorrowed = true;
        continue;
      }
      hasJustBorrowed = false;
      await session.send(burst, borrows ? receiver : undefined);
      sent += count;
      if (sent === keysyms.length) break;
      await waitWatched(pacing, sent, async (signal) => {
        const started = performance.now();
        await Promise.all([receiver.keepPace(signal), delayMs > 0 && sleep(delayMs, signal)]);
        const fitting = Math.floor(count * CHUNK_MS / (performance.now() - started));
        if (count === chunk) chunk = Math.max(MIN_CHUNK, Math.min(MAX_CHUNK, fitting));
        if (keysyms[sent - 1] === TAB || sent % PAGE_CHUNK < count) await session.waitForPage(receiver, signal);
        if (pacing.pausesBefore?.(sent)) await newWindows.letIn(signal, keysyms[sent] === ENTER);
        if (!session.hasUnreadKeys) return;
        // The app may be busy for long with what a newline asks of it, and would then seem not to have read its keys.
        const now = await Receiver.focused(seat, signal, receiver);
        if (MOVES_FOCUS.has(keysyms[sent]) || now.window?.id !== receiver.window?.id) await session.drain(signal);
      });
      [receiver] = await Promise.all([Receiver.focused(seat, signal, receiver), pacing.checkpoint(sent)]);
    }
    await session.drain();
    if (await receiver.catchUp(signal)) pacing.onRead?.();
  } catch (error) {
    throw sent > 0 ? toDeskError(error).with({ details: { sent } }) : error;
  }
}

/** Nothing cuts it short, since half a number would stay in the field. */
async function typeByNumber(seat: Seat, character: string): Promise<void> {
  const whole: Pacing = { signal: NEVER_ABORTED, checkpoint: () => Promise.resolve() };
  await pressChords(seat, [parseCombo("ctrl+shift+u")], { repeat: 1, holdMs: 0 }, whole);
  await typeKeys(seat, [...`${hexOf(character)} `].map(keysymOfCharacter), 0, 0, whole);
}

export async function typeText(seat: Seat, text: string, options: { delayMs?: number }, pacing: Pacing): Promise<void> {
  const { signal } = pacing;
  const { delayMs = 0 } = options;
  const characters = [...typeableText(text)];
  const keysyms = characters.map(keysymOfCharacter);
  const odd = characters.flatMap((character, index) => mayBeMisread(character) ? [index] : []);
  const route = async (index: number): Promise<"key" | "number"> => {
    return await routeFor(characters, index, seat, await Receiver.focused(seat, signal), signal);
  };
  // An app that has no way to take one of them gets none of the text.
  for (const index of new Map(odd.map((index) => [characters[index], index])).values()) await route(index);
  let sent = 0;
  for (const index of odd) {
    if (index > sent) await typeKeys(seat, keysyms.slice(0, index), sent, delayMs, pacing);
    sent = index;
    try {
      if (sent > 0) await waitChecking(pacing, sent, (signal) => sleep(delayMs, signal));
      // A tab or a newline may have led to another app.
      if (await route(index) === "key") continue;
      await typeByNumber(seat, characters[index]);
      if (++sent < keysyms.length) await waitChecking(pacing, sent, (signal) => sleep(delayMs, signal));
    } catch (error) {
      throw toDeskError(error).with({ details: { sent } });
    }
  }
  if (sent < keysyms.length || sent === 0) await typeKeys(seat, keysyms, sent, delayMs, pacing);
}
