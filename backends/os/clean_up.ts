import { DeskError } from "../errors.ts";
import { stretched } from "./crowding.ts";
import { after } from "./wait.ts";

const CLEAN_UP_MS = 5000;

/** A few seconds to put something back, after the call's own time is up. */
export function cleanUpSignal(): AbortSignal {
  const controller = new AbortController();
  after(stretched(CLEAN_UP_MS), () => controller.abort(new DeskError("timeout", "The app did not answer in time")));
  return controller.signal;
}
