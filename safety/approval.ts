import { DeskError } from "../backends/errors.ts";
import type { Caller } from "./types.ts";

const QUESTION_MS = 45_000;

/** Returns when a person has said yes. No channel, no answer and a late answer are all denials. */
export async function requireApproval(
  caller: Caller,
  what: string,
  leftMs: number,
  signal: AbortSignal,
): Promise<void> {
  const refuse = (why: string): DeskError => {
    const hint = caller.kind === "script"
      ? "Pass --approved if a person has approved this."
      : "Do not look for another way. Tell the person, and let them do this step.";
    return new DeskError("denied", `To ${what} needs a person's approval, and ${why}`, { hint });
  };
  if (!caller.approver) throw refuse("there is no way to ask for it");
  const text = `${caller.name === null ? "An agent" : `The agent ${caller.name}`} wants to ${what}. Allow it once?`;
  const isApproved = await caller.approver({ text, limitMs: Math.min(QUESTION_MS, leftMs) }, signal);
  signal.throwIfAborted();
  if (!isApproved) throw refuse("it was not given");
}
