import { runProgram, SYSTEM_PATH } from "../os/programs.ts";

/** The id of the Flatpak that a process runs in, from the file that its sandbox cannot change. */
export async function flatpakIdOf(pid: number, signal: AbortSignal): Promise<string | undefined> {
  // /proc is closed to ccdesk's permission set.
  const read = ["-c", 'exec timeout 2 grep -m1 ^name= "$0"', `/proc/${pid}/root/.flatpak-info`];
  const { text } = await runProgram("/bin/sh", read, { signal, env: { PATH: SYSTEM_PATH } });
  return text.match(/^name=(.+)/)?.[1];
}
