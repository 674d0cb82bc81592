import { stoppedError } from "../person/stop.ts";
import { ALLOW, type Guard } from "./guard.ts";

export const stopped: Guard = {
  unknown: "stopped",
  stages: ["intent", "aim", "recheck", "midway"],
  judge() {
    const error = stoppedError();
    return error ? { is: "deny", error } : ALLOW;
  },
};
