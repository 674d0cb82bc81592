import { readOnlyError } from "../policy.ts";
import { ALLOW, type Guard } from "./guard.ts";

export const readOnly: Guard = {
  unknown: "denied",
  stages: ["intent"],
  judge: (_action, { call: { caller } }) =>
    caller.readOnly ? { is: "deny", error: readOnlyError(caller, "act") } : ALLOW,
};
