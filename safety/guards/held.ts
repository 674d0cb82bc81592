import { heldError } from "../person/holds.ts";
import { ALLOW, type Guard } from "./guard.ts";

/** Nothing goes out while a person answers a question or has taken the screen over, with or without `force`. */
export const held: Guard = {
  unknown: "user_active",
  stages: ["intent", "raise", "aim", "recheck", "midway"],
  judge(_action, { connection, call }) {
    const error = heldError(connection.address.screen, call.caller.isPerson === true);
    return error ? { is: "deny", error } : ALLOW;
  },
};
