// Typing and chords in pieces, with the guards' checkpoints between them, for any Wayland desktop's keyboard.
import { isDeskError } from "../../errors.ts";
import { parseCombo, typeableText } from "../../keys.ts";
import { sleep } from "../../os/wait.ts";
import type { Keyboard, KeyCombo, Modifier, Pacing, WindowInfo } from "../../types.ts";
import { pieceEnd, waitChecking, waitWatched } from "../pacing.ts";
import { asOwnInput } from "./own_input.ts";
import type { Seat } from "./seat.ts";
import { settle } from "./settle.ts";

/** How many pieces an app may be behind before it is waited for. */
const PIECES_UNCHECKED = 8;
const MAX_PIECE = 1000;
const KEY_OF_CHARACTER: Record<string, string> = { "\n": "Return", "\t": "Tab" };

/** Each method returns once the compositor has the input. `receiver` has the focus, where that is known. */
export interface KeyboardDevice extends Pick<Keyboard, "prepare" | "layout" | "forgetsHeld"> {
  /** Before the first key of a call: whatever keeps it from being lost. */
  ready?(signal: AbortSignal): Promise<void>;
  /** After the last key of a call, also of one that failed. */
  done?(): Promise<void>;
  /**
   * Types as many of the first characters as can go out in about 100 ms, at least one, and gives that count. There is no
   * tab or newline among them.
   */
  type(characters: string[], receiver: WindowInfo | null, signal: AbortSignal): Promise<number>;
  /** Holds the chord down until disposal. */
  down(combo: KeyCombo, receiver: WindowInfo | null, signal: AbortSignal): Promise<AsyncDisposable>;
  /** Where a press and release at once is better than `down` and disposal, which a slow moment could make repeat. */
  tap?(combo: KeyCombo, receiver: WindowInfo | null, signal: AbortSignal): Promise<void>;
  hold(modifiers: Modifier[], signal: AbortSignal): Promise<AsyncDisposable>;
}

export function createKeyboard(device: KeyboardDevice, seat: Seat): Keyboard {
  const own = <Result>(send: () => Promise<Result>): Promise<Result> => asOwnInput(seat.stateDir, send);
  // A keyboard that comes or goes counts as activity too.
  const ready = (signal: AbortSignal): Promise<void> => own(async () => await device.ready?.(signal));
  const done = (): Promise<void> => own(async () => await device.done?.());
  const held = async (press: () => Promise<AsyncDisposable>): Promise<AsyncDisposable> => {
    const keys = await own(press);
    return { [Symbol.asyncDispose]: () => own(async () => await keys[Symbol.asyncDispose]()) };
  };
  const tap = (combo: KeyCombo, receiver: WindowInfo | null, signal: AbortSignal): Promise<void> =>
    own(async () => {
      if (device.tap) return await device.tap(combo, receiver, signal);
      await using _keys = await device.down(combo, receiver, signal);
    });
  /** The focus may pass to a new window, whose app then has its own start to finish. */
  const followFocus = async (receiver: WindowInfo | null, signal: AbortSignal): Promise<void> => {
    await settle(receiver, signal);
    const next = await seat.receiver(null, signal);
    if (next?.id !== receiver?.id) await settle(next, signal);
  };
  /** Counts what has gone out, for the error that stops an input. */
  const counted = async (pacing: Pacing, send: (progress: { sent: number }) => Promise<void>): Promise<void> => {
    const progress = { sent: 0 };
    try {
      await ready(pacing.signal);
      await pacing.checkpoint(0);
      await send(progress);
    } catch (error) {
      if (isDeskError(error)) error.details.sent = progress.sent;
      throw error;
    } finally {
      await done();
    }
  };
  const keepDown = async (press: () => Promise<AsyncDisposable>, signal: AbortSignal): Promise<AsyncDisposable> => {
    await ready(signal);
    await using stack = new AsyncDisposableStack();
    stack.defer(done);
    stack.use(await held(press));
    return stack.move();
  };

  return {
    forgetsHeld: device.forgetsHeld,
    prepare: (signal) => device.prepare(signal),
    layout: (signal) => device.layout(signal),
    hold: (modifiers, signal) => keepDown(() => device.hold(modifiers, signal), signal),
    down: (combo, { signal }) =>
      keepDown(async () => device.down(combo, await seat.receiver(null, signal), signal), signal),

    type: (text, { delayMs = 0 }, pacing) =>
      counted(pacing, async (progress) => {
        const { signal } = pacing;
        const characters = [...typeableText(text)];
        for (let pieces = 1; progress.sent < characters.length; pieces++) {
          const receiver = await seat.receiver(null, signal);
          const next = characters.slice(progress.sent, pieceEnd(pacing, progress.sent, delayMs > 0 ? 1 : MAX_PIECE));
          const keyAt = next.findIndex((character) => character in KEY_OF_CHARACTER);
          if (keyAt === 0) await tap(parseCombo(KEY_OF_CHARACTER[next[0]]), receiver, signal);
          const plain = keyAt < 0 ? next : next.slice(0, keyAt);
          progress.sent += keyAt === 0 ? 1 : await own(() => device.type(plain, receiver, signal));
          if (progress.sent === characters.length) return await settle(receiver, signal);
          // An X app looks each key up when it reads it, and by then the next piece may have brought another keymap.
          const mustRead = pieces % PIECES_UNCHECKED === 0 || !!receiver?.instance ||
            characters[progress.sent] in KEY_OF_CHARACTER || pacing.pausesBefore?.(progress.sent);
          await waitChecking(pacing, progress.sent, async (signal) => {
            if (keyAt === 0) await followFocus(receiver, signal);
            else if (mustRead) await settle(receiver, signal);
            if (delayMs > 0) await sleep(delayMs, signal);
          });
        }
      }),

    press: (combos, { repeat, holdMs }, pacing) =>
      counted(pacing, async (progress) => {
        const { signal } = pacing;
        const total = combos.length * repeat;
        while (progress.sent < total) {
          const combo = combos[progress.sent % combos.length];
          const receiver = await seat.receiver(null, signal);
          if (holdMs > 0) {
            await using _keys = await held(() => device.down(combo, receiver, signal));
            await waitWatched(pacing, ++progress.sent, (signal) => sleep(holdMs, signal));
          } else {
            await tap(combo, receiver, signal);
            progress.sent++;
          }
          if (progress.sent === total) return await followFocus(receiver, signal);
          await waitChecking(pacing, progress.sent, (signal) => followFocus(receiver, signal));
        }
      }),
  };
}
