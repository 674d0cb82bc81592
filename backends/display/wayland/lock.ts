import { DeskError } from "../../errors.ts";
import { runProgram } from "../../os/programs.ts";
import { findSystemProgram } from "../../os/system_programs.ts";

const LOCKERS = "swaylock,hyprlock,gtklock,waylock,swaylock-plugin";

export function lockedError(): DeskError {
  return new DeskError("unavailable", "The desktop is locked", { hint: "Try again when it has been unlocked." });
}

/** No protocol tells a client that the session is locked, but a locker runs only while it is. */
export async function isLockerRunning(signal: AbortSignal): Promise<boolean> {
  const ps = findSystemProgram("ps");
  if (!ps) return false;
  const { stdout } = await runProgram(ps, ["-C", LOCKERS, "-o", "ruid=,state="], { signal });
  return new RegExp(`^\\s*${Deno.uid()} [^Z]`, "m").test(new TextDecoder().decode(stdout));
}
