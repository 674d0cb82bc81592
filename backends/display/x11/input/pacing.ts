import { Wakeup } from "../../../os/wait.ts";
import type { Pacing } from "../../../types.ts";

const CHECK_EVERY_MS = 40;

/** Waits between two pieces of an input, with a checkpoint now and then, and one at the end. */
export async function waitChecking(
  pacing: Pacing,
  sent: number,
  wait: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const [giveUp, done] = [new AbortController(), new Wakeup()];
  const waiting = wait(giveUp.signal);
  waiting.then(done.notify, done.notify);
  try {
    while (!await done.wait(CHECK_EVERY_MS, pacing.signal)) await pacing.checkpoint(sent);
    await waiting;
  } finally {
    giveUp.abort();
  }
  await pacing.checkpoint(sent);
}
