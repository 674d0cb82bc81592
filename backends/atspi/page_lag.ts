// A page runs in another process than its browser, whose tree may be behind it.
import { waitUntilAsleep } from "../os/asleep.ts";
import { stretched } from "../os/crowding.ts";
import { sleep } from "../os/wait.ts";
import type { Remote } from "./application.ts";

/** A page sends its changes with a frame. */
const ANSWER_MS = 30;

/** Chromium holds a page's changes back for up to 150 ms, unless a hit test or an action asks for them. */
export async function hearFromPage(
  { app, signal }: Remote,
  pid: number | null,
  hitTest: () => Promise<unknown>,
  limitMs: number,
): Promise<void> {
  await hitTest();
  await Promise.all([
    sleep(ANSWER_MS, signal),
    app.toolkit.hitTestsLate && pid !== null && waitUntilAsleep(pid, stretched(limitMs), signal),
  ]);
}
