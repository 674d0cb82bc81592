import { DeskError } from "../../errors.ts";
import { listProcesses } from "../../os/processes.ts";

const LOCKERS = "swaylock,hyprlock,gtklock,waylock,swaylock-plugin";

export function lockedError(): DeskError {
  return new DeskError("unavailable", "The desktop is locked", { hint: "Try again when it has been unlocked." });
}

/** No protocol tells a client that the session is locked, but a locker runs only while it is. */
export async function isLockerRunning(signal: AbortSignal): Promise<boolean> {
  const lockers = await listProcesses(["-C", LOCKERS], ["ruid", "state"], signal);
  return lockers.some((line) => line.startsWith(`${Deno.uid()} `) && !line.endsWith("Z"));
}
