// The wait loop under every search of a tree.
import { type DeskError, isDeskError } from "../../backends/errors.ts";
import { findProgram, runProgram } from "../../backends/os/programs.ts";
import { until, Wakeup } from "../../backends/os/wait.ts";
import type { WindowInfo } from "../../backends/types.ts";
import type { Context } from "../kit/define.ts";

/** What stands in the way for now, with what comes of it if it is still there when the time is up. */
export class Obstacle<Found = never> {
  constructor(readonly outcome: DeskError | { settleFor: Found }) {}
}

/** A busy app must not be made to walk its tree without pause. */
const LOOK_EVERY_MS = 150;

/** A process that is computing or loading, unlike one that is stopped or stuck waiting, is likely to answer again. */
async function isAtWork(window: WindowInfo, signal: AbortSignal): Promise<boolean> {
  const ps = findProgram("ps");
  if (!ps || window.pid === null) return false;
  const { stdout } = await runProgram(ps, ["-o", "stat=", "-p", String(window.pid)], { signal });
  return /^[RD]/.test(new TextDecoder().decode(stdout));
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
  let obstacle: Obstacle<Found>["outcome"] | undefined;
  let wokenAt = -Infinity;
  // A page that animates reports changes without end.
  const onTreeChange = (): void => {
    if (performance.now() - wokenAt < LOOK_EVERY_MS) return;
    wokenAt = performance.now();
    wakeup.notify();
  };
  const found = await until(async () => {
    const window = await chooseWindow();
    try {
      const result = await look(window);
      if (!(result instanceof Obstacle)) return { result };
      obstacle = result.outcome;
      if (!isWatching && limitMs > 0) {
        isWatching = true;
        watches.use(await desk.watchWindows(wakeup.notify));
        // Each new listener makes ATK apps list all their objects, which stalls Chromium on a long page. A server pays
        // that once, but every CLI call would.
        if (context.caller.via === "mcp") watches.use(await (await desk.elements(window)).watch(onTreeChange, signal));
      }
    } catch (error) {
      if (signal.aborted || !isDeskError(error, "timeout")) throw error;
      if (context.waitMs(0) === 0 && !await isAtWork(window, signal)) throw error;
      obstacle = error;
    }
  }, { limitMs, signal, wakeup, everyMs: LOOK_EVERY_MS });
  if (found) return found.result;
  if (obstacle && "settleFor" in obstacle) return obstacle.settleFor;
  throw obstacle;
}
