// The one wait loop under every search, whether by tree, by OCR or for an icon.
import { type DeskError, isDeskError, passOver } from "../../backends/errors.ts";
import { listProcesses } from "../../backends/os/processes.ts";
import { sleep, Wakeup } from "../../backends/os/wait.ts";
import type { WindowInfo } from "../../backends/types.ts";
import type { Context } from "../kit/define.ts";

/** What stands in the way for now, with what comes of it if it is still there when the time is up. */
export class Obstacle<Found = never> {
  constructor(readonly outcome: DeskError | { settleFor: Found }) {}
}

export interface Attempt {
  waitedMs: number;
  /** No other look will follow. */
  isLast: boolean;
}

export const DEFAULT_WAIT_MS = 5000;
/** Not every change is announced: a window that is covered or away changes without drawing. */
const LOOK_EVERY_MS = 200;
const SHORTEST_PAUSE_MS = 10;
/** A screen or a tree that never rests gets at most this share of the time spent looking at it. */
const MAX_BUSY_SHARE = 0.6;

/**
 * Looks whenever `wakeup` is notified, until nothing is in the way. The last look begins after the time is up, so a slow
 * one cannot hide what came while it ran.
 */
async function keepLooking<Found>(
  { limitMs, wakeup, signal }: { limitMs: number; wakeup: Wakeup; signal: AbortSignal },
  look: (attempt: Attempt) => Promise<Found | Obstacle<Found>>,
): Promise<Found> {
  const start = performance.now();
  const elapsedMs = (): number => performance.now() - start;
  for (let waitedMs = 0;; waitedMs = elapsedMs()) {
    signal.throwIfAborted();
    const isLast = waitedMs >= limitMs;
    const result = await look({ waitedMs, isLast });
    if (!(result instanceof Obstacle)) return result;
    if (isLast && "settleFor" in result.outcome) return result.outcome.settleFor;
    if (isLast) throw result.outcome;
    const bounded = (ms: number): number => Math.min(LOOK_EVERY_MS, Math.max(SHORTEST_PAUSE_MS, ms));
    const restMs = bounded((elapsedMs() - waitedMs) * (1 / MAX_BUSY_SHARE - 1));
    await sleep(Math.min(restMs, limitMs - elapsedMs()), signal);
    // What is awaited most often comes soon, so the pauses start short.
    await wakeup.wait(Math.min(bounded(waitedMs) - restMs, limitMs - elapsedMs()), signal);
  }
}

/** Looks at the screen whenever something is drawn, until nothing is in the way. */
export async function lookAgainUntil<Found>(
  context: Context,
  look: (attempt: Attempt) => Promise<Found | Obstacle>,
): Promise<Found> {
  const wakeup = new Wakeup();
  const desk = await context.desk();
  // Without reports of damage, the regular looks are enough.
  using _damage = await desk.watchDamage(wakeup.notify).catch(passOver(context.signal, "unavailable"));
  return await keepLooking<Found>({ limitMs: context.waitMs(DEFAULT_WAIT_MS), wakeup, signal: context.signal }, look);
}

/** For a finder that would wait by itself, when it is called inside the loop. */
export function withoutWaiting(context: Context): Context {
  return { ...context, waitMs: () => 0 };
}

/** A process that is computing or loading, unlike one that is stopped or stuck waiting, is likely to answer again. */
async function isAtWork(window: WindowInfo, signal: AbortSignal): Promise<boolean> {
  if (window.pid === null) return false;
  const [state] = await listProcesses(["-p", String(window.pid)], ["state"], signal);
  return state === "R" || state === "D";
}

/**
 * Looks into a window until nothing is in the way. The window is chosen anew each time, since a dialog may be about to
 * open. A silent app ends the wait at once, unless it is at work or the caller gave a timeout.
 */
export async function lookUntil<Found>(
  context: Context,
  limitMs: number,
  chooseWindow: () => Promise<WindowInfo>,
  look: (window: WindowInfo) => Promise<Found | Obstacle<Found>>,
): Promise<Found> {
  const { signal } = context;
  const desk = await context.desk();
  const wakeup = new Wakeup();
  using watches = new DisposableStack();
  let isWatching = false;
  let wokenAt = -Infinity;
  // A page that animates reports changes without end.
  const onTreeChange = (): void => {
    if (performance.now() - wokenAt < LOOK_EVERY_MS) return;
    wokenAt = performance.now();
    wakeup.notify();
  };
  return await keepLooking<Found>({ limitMs, wakeup, signal }, async ({ isLast }) => {
    const window = await chooseWindow();
    try {
      const result = await look(window);
      if (result instanceof Obstacle && !isWatching && !isLast) {
        isWatching = true;
        watches.use(await desk.watchWindows(wakeup.notify));
        watches.use(await (await desk.elements(window)).watch(onTreeChange, signal));
      }
      return result;
    } catch (error) {
      if (signal.aborted || !isDeskError(error, "timeout")) throw error;
      if (context.waitMs(0) === 0 && !await isAtWork(window, signal)) throw error;
      return new Obstacle<Found>(error);
    }
  });
}
