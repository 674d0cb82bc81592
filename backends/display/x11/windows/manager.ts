// Talking to the window manager.
import { DeskError } from "../../../errors.ts";
import { until, Wakeup } from "../../../os/wait.ts";
import type { Connection } from "../connection.ts";
import { EVENT, EVENT_MASK, getGeometry, placeWindow, sendMessage } from "../requests.ts";
import { eventCode, type Request } from "../wire.ts";

const MANAGER_LIMIT_MS = 3000;
/** For what a manager does after it has read a request: an animation, a redraw that it waits for, an app taking focus. */
export const GRACE_MS = 400;

export function managerMessage(x11: Connection, window: number, type: number, data: number[]): Request {
  return sendMessage(x11.root, EVENT_MASK.substructure | EVENT_MASK.substructureRedirect, window, type, data);
}

/**
 * Returns once the manager has read all that was sent to it, which is how a refusal is told from slowness: it never says
 * no. The server passes it a move of any top-level window, and every manager grants that for one it does not manage.
 */
export async function managerCaughtUp(x11: Connection, signal: AbortSignal): Promise<void> {
  const window = x11.hiddenWindow();
  const wakeup = new Wakeup();
  using _moves = x11.selectEvents(window, EVENT_MASK.structure);
  using _listener = x11.listen((event) => eventCode(event) === EVENT.configure && wakeup.notify(), wakeup.notify);
  const before = await x11.ask(getGeometry(window), signal);
  const hasMoved = async (): Promise<true | undefined> => {
    // With each look: an openbox that has just started sleeps on the requests it has read until another comes.
    x11.send(placeWindow(window, { ...before, x: -1 - (-before.x % 1000) }));
    return (await x11.ask(getGeometry(window), signal)).x !== before.x || undefined;
  };
  if (await until(hasMoved, { limitMs: MANAGER_LIMIT_MS, signal, wakeup })) return;
  throw new DeskError("timeout", `The window manager has not answered for ${MANAGER_LIMIT_MS / 1000} s`, {
    hint: "It is frozen, and may still act on the request when it wakes. Check with `ccdesk windows`.",
  });
}

interface NewWindows extends Disposable {
  /** Waits for the manager if a window has been made. `isDue` waits in any case: a dialog may be shown again. */
  letIn(signal: AbortSignal, isDue: boolean): Promise<void>;
}

/** An app has asked for its new window to be shown well before the manager shows it, and gives it the keyboard. */
export function watchNewWindows(x11: Connection): NewWindows {
  let wasMade = false;
  const held = new DisposableStack();
  held.use(x11.selectEvents(x11.root, EVENT_MASK.substructure));
  held.use(x11.listen((event) => wasMade ||= eventCode(event) === EVENT.create && event.u32(8) !== x11.hiddenWindow()));
  return Object.assign(held, {
    async letIn(signal: AbortSignal, isDue: boolean): Promise<void> {
      if (!wasMade && !isDue) return;
      wasMade = false;
      // A manager that is frozen moves no focus.
      await managerCaughtUp(x11, signal).catch(() => signal.throwIfAborted());
    },
  });
}
