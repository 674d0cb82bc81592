import { DeskError, toDeskError } from "../../../errors.ts";
import { characterOfKeysym } from "../../../keys.ts";
import { sleep } from "../../../os/wait.ts";
import type { KeyCombo, Modifier, Pacing } from "../../../types.ts";
import { managerCaughtUp } from "../windows/manager.ts";
import type { Burst } from "./burst.ts";
import { keymapNotTaken, KeySession } from "./key_session.ts";
import { isBorrowed, type Stroke } from "./layout.ts";
import { waitChecking, waitWatched } from "../../pacing.ts";
import { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";

/** With Control, these edit or move within a field. Any other shortcut may put the focus somewhere else. */
const EDITING_KEY = /^([acvxyz]|Left|Right|Up|Down|Home|End|BackSpace|Delete|Insert|plus|minus|equal)$/;
/** The server acts on these itself, which it does not do for a borrowed key. */
const STATE_KEY = /_(L|R|Lock|Shift|Group|switch)$/;

function mayMoveFocus({ modifiers, key }: KeyCombo): boolean {
  if (/^F\d+$|^Super_|^Alt_|^Menu$/.test(key) || modifiers.includes("alt") || modifiers.includes("super")) return true;
  return modifiers.includes("ctrl") && !EDITING_KEY.test(key);
}

/** Apps read ctrl+ц on the Russian layout's own key as ctrl+w, which is not the chord that the guards were shown. */
export function mustBorrow({ modifiers, keysym }: KeyCombo): boolean {
  return /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(characterOfKeysym(keysym) ?? "") &&
    (modifiers.includes("ctrl") || modifiers.includes("super"));
}

async function prepareChord(
  session: KeySession,
  combo: KeyCombo,
  onWaited: () => Promise<void>,
): Promise<{ burst: Burst; borrows: boolean }> {
  const find = ({ layout, locks }: Burst): Stroke | undefined => {
    return layout.find(combo.keysym, locks, (key) => isBorrowed(key) || !mustBorrow(combo));
  };
  let burst = await session.burst(onWaited);
  if (!find(burst)) {
    if (STATE_KEY.test(combo.key)) {
      throw new DeskError("unavailable", `The keyboard layout has no ${combo.key} key`, {
        hint: "See its keys with xmodmap -pke.",
      });
    }
    await session.borrow([combo.keysym]);
    await onWaited();
    burst = await session.burst(onWaited);
  }
  const stroke = find(burst);
  if (!stroke) throw keymapNotTaken();
  const isMnemonic = combo.modifiers.join() === "alt" && /[\p{L}\p{N}]/u.test(characterOfKeysym(combo.keysym) ?? "");
  burst.press(stroke, combo.modifiers, { isMnemonic });
  return { burst, borrows: stroke.isBorrowed };
}

/** The focus may pass to a new window, whose app then has its own start to finish. */
async function followFocus(seat: Seat, receiver: Receiver, signal: AbortSignal): Promise<void> {
  await receiver.settle(signal);
  // The shortcut may be the manager's own, or have opened a window. One that is frozen has taken no focus either.
  await managerCaughtUp(seat.x11, signal).catch(() => signal.throwIfAborted());
  const next = await Receiver.focused(seat, signal);
  if (next.window?.id !== receiver.window?.id) await next.settle(signal);
}

export async function pressChords(
  seat: Seat,
  combos: KeyCombo[],
  { repeat, holdMs }: { repeat: number; holdMs: number },
  pacing: Pacing,
): Promise<void> {
  const { signal } = pacing;
  const total = combos.length * repeat;
  let sent = 0;
  try {
    await using session = await KeySession.open(seat, signal);
    while (sent < total) {
      const combo = combos[sent % combos.length];
      const receiver = await Receiver.focused(seat, signal);
      if (/^(Return|KP_Enter)$/.test(combo.key) && await receiver.isSlowToAccept(signal)) {
        await waitChecking(pacing, sent, (signal) => receiver.readyForEnter(signal));
      }
      const { burst, borrows } = await prepareChord(session, combo, () => pacing.checkpoint(sent));
      const reader = borrows ? receiver : undefined;
      if (holdMs > 0) {
        await using _held = await session.sendHeld(burst, reader);
        sent++;
        await waitWatched(pacing, sent, (signal) => sleep(holdMs, signal));
      } else {
        await session.send(burst, reader);
        sent++;
      }
      if (sent === total) {
        await session.drain();
        if (await receiver.catchUp(signal)) pacing.onRead?.();
        if (mayMoveFocus(combo)) await followFocus(seat, receiver, signal);
      } else {
        await waitChecking(pacing, sent, async (signal) => {
          await receiver.keepPace(signal);
          if (combos.length === 1) return;
          await session.drain(signal);
          if (mayMoveFocus(combo)) await followFocus(seat, receiver, signal);
          else if (combo.key === "Tab") await session.waitForPage(receiver, signal);
        });
      }
    }
  } catch (error) {
    throw sent > 0 ? toDeskError(error).with({ details: { sent } }) : error;
  }
}

export async function holdModifiers(seat: Seat, modifiers: Modifier[], signal: AbortSignal): Promise<AsyncDisposable> {
  await using session = await KeySession.open(seat, signal);
  const burst = await session.burst();
  burst.hold(modifiers);
  return await session.sendHeld(burst);
}

export async function holdKey(seat: Seat, combo: KeyCombo, pacing: Pacing): Promise<AsyncDisposable> {
  await using stack = new AsyncDisposableStack();
  // A borrowed key is given back only once it is up.
  const session = stack.use(await KeySession.open(seat, pacing.signal));
  const receiver = await Receiver.focused(seat, pacing.signal);
  const { burst, borrows } = await prepareChord(session, combo, () => pacing.checkpoint(0));
  stack.use(await session.sendHeld(burst, borrows ? receiver : undefined));
  await receiver.catchUp(pacing.signal);
  return stack.move();
}
