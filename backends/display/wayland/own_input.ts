// A compositor counts injected input as activity. So each ccdesk process notes when it sends, for all of them to read.
import { readState, writeState } from "../../os/files.ts";

/** For the compositor's word of an input to reach a process that watches. */
export const ECHO_MS = 200;
/** How long a process that was killed while it sent is taken to be sending still. */
const LONGEST_SEND_MS = 3000;

/** Runs one short piece of input. What a person does meanwhile is taken for ccdesk's. */
export async function asOwnInput<Result>(stateDir: string, send: () => Promise<Result>): Promise<Result> {
  const sendsUntil = (time: number): void => {
    try {
      writeState(`${stateDir}/own-input`, time);
    } catch { /* Keys must be let go on a full disk too. This input then counts as a person's, the safe side. */ }
  };
  sendsUntil(Date.now() + LONGEST_SEND_MS);
  try {
    return await send();
  } finally {
    sendsUntil(Date.now());
  }
}

/** The time, as `Date.now` gives it, up to which activity may be ccdesk's own. */
export function ownInputEnd(stateDir: string): number {
  const end = readState<number>(`${stateDir}/own-input`) ?? 0;
  // Further ahead than any send, it is from before the clock was put back.
  return end > Date.now() + LONGEST_SEND_MS ? 0 : end + ECHO_MS;
}
