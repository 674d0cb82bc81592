// The wait loop under every search of the screen, whether by tree, by OCR or for an icon.
import { isDeskError } from "../../../backends/errors.ts";
import { sleep, Wakeup } from "../../../backends/os/wait.ts";
import type { Context } from "../../kit/define.ts";
import { DEFAULT_WAIT_MS } from "../locate.ts";
import { Obstacle } from "../patience.ts";

export interface Attempt {
  waitedMs: number;
  /** No other look will follow. */
  isLast: boolean;
}

/** A window that is covered or away changes without drawing. */
const LOOK_EVERY_MS = 250;
/** A screen that never rests gets at most this share of the time spent looking at it. */
const MAX_BUSY_SHARE = 0.6;

/**
 * Looks whenever something is drawn, until nothing is in the way. The last look begins after the time is up, so a slow
 * one cannot hide what came while it ran.
 */
export async function lookAgainUntil<Found>(
  context: Context,
  look: (attempt: Attempt) => Promise<Found | Obstacle>,
): Promise<Found> {
  const { signal } = context;
  const desk = await context.desk();
  const limitMs = context.waitMs(DEFAULT_WAIT_MS);
  const start = performance.now();
  const elapsedMs = (): number => performance.now() - start;
  const wakeup = new Wakeup();
  using _damage = await desk.watchDamage(wakeup.notify).catch((error) => {
    // Without reports of damage, the regular looks are enough.
    if (!isDeskError(error, "unavailable")) throw error;
    return undefined;
  });
  for (let waitedMs = 0;; waitedMs = elapsedMs()) {
    const isLast = waitedMs >= limitMs;
    const result = await look({ waitedMs, isLast });
    if (!(result instanceof Obstacle)) return result;
    if (isLast) throw result.outcome;
    const restMs = Math.min(LOOK_EVERY_MS, Math.max(10, (elapsedMs() - waitedMs) * (1 / MAX_BUSY_SHARE - 1)));
    await sleep(Math.min(restMs, limitMs - elapsedMs()), signal);
    await wakeup.wait(Math.min(LOOK_EVERY_MS - restMs, limitMs - elapsedMs()), signal);
  }
}

/** For a finder that would wait by itself, when it is called inside the loop. */
export function withoutWaiting(context: Context): Context {
  return { ...context, waitMs: () => 0 };
}
