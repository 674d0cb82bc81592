// Wayland lets only the compositor ping an app. What is left is to see the app's threads go to sleep.
import { DeskError } from "../../errors.ts";
import { stretched } from "../../os/crowding.ts";
import { sleep } from "../../os/wait.ts";
import { quote } from "../../text.ts";
import type { WindowInfo } from "../../types.ts";

/** For an app that is only busy, perhaps with a video. */
const PATIENCE_MS = 1000;
/** An app that is stopped for this long is frozen. */
const FROZEN_MS = 9000;
/** For an app that cannot be watched. */
const BLIND_WAIT_MS = 100;

async function restOf(window: WindowInfo | null | undefined, limitMs: number, signal: AbortSignal): Promise<string> {
  if (!window?.pid) return "unknown";
  return await (await import("../../os/asleep.ts")).waitUntilAsleep(window.pid, limitMs, signal);
}

/** For `Windows.caughtUp`. */
export async function hasCaughtUp(
  window: WindowInfo | undefined,
  limitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  return await restOf(window, Math.min(limitMs, stretched(PATIENCE_MS)), signal) === "asleep";
}

/** Gives the window's app time to act on its input. A frozen one is an error: a compositor cuts off an app that is far behind. */
export async function settle(window: WindowInfo | null, signal: AbortSignal): Promise<void> {
  const rest = await restOf(window, stretched(PATIENCE_MS), signal);
  if (rest === "unknown") await sleep(BLIND_WAIT_MS, signal);
  if (rest !== "stuck" || await restOf(window, FROZEN_MS, signal) !== "stuck") return;
  throw new DeskError("timeout", `The window ${quote(window?.title ?? "", 60)} has stopped taking input`, {
    hint: "Its app is frozen or busy. Wait for it, and check what has arrived before sending more.",
  });
}
