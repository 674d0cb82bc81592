import { Wakeup } from "../os/wait.ts";
import type { Pacing } from "../types.ts";

const CHECK_EVERY_MS = 40;

export type Wait = (signal: AbortSignal) => Promise<unknown>;

/** A wait that a guard can cut short. */
export async function waitWatched(pacing: Pacing, sent: number, wait: Wait): Promise<void> {
  const [giveUp, done] = [new AbortController(), new Wakeup()];
  const waiting = wait(giveUp.signal);
  waiting.then(done.notify, done.notify);
  try {
    while (!await done.wait(CHECK_EVERY_MS, pacing.signal)) await pacing.checkpoint(sent, "waiting");
    await waiting;
  } finally {
    giveUp.abort();
  }
}

/** A wait between two pieces of an input, after which the next one may go. */
export async function waitChecking(pacing: Pacing, sent: number, wait: Wait): Promise<void> {
  await waitWatched(pacing, sent, wait);
  await pacing.checkpoint(sent);
}

/** Where the piece of a text that starts at `sent` ends, with at most that many characters. */
export function pieceEnd({ pausesBefore }: Pacing, sent: number, most: number): number {
  let end = sent + 1;
  while (end < sent + most && !pausesBefore?.(end)) end++;
  return end;
}
