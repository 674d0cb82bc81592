import { DeskError } from "../../backends/errors.ts";
import type { Caller } from "../types.ts";
import { ALLOW, type Guard } from "./guard.ts";

function readOnlyError({ via }: Caller, what: string): DeskError {
  const hint = via === "mcp"
    ? "Ask the person to do it, or to start the server without --read-only."
    : "Leave out --read-only.";
  return new DeskError("denied", `Cannot ${what}: ccdesk is read-only here`, { hint });
}

/** For a change that does not go through the desk. `what` reads like "stop a screen". */
export function requireWritable(caller: Caller, what: string): void {
  if (caller.readOnly) throw readOnlyError(caller, what);
}

export const readOnly: Guard = {
  unknown: "denied",
  stages: ["intent"],
  judge: (_action, { call: { caller } }) =>
    caller.readOnly ? { is: "deny", error: readOnlyError(caller, "act") } : ALLOW,
};
