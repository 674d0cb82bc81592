// Keeps a screen from crowding out the person's own work. All its processes share one systemd slice, so the cap is on
// their sum, although each app is started by another call.
import { exists } from "../os/files.ts";
import { markingWords } from "../os/process_marks.ts";
import { sessionRuntimeFolder } from "../os/paths.ts";
import { findProgram, findSystemProgram, runProgram } from "../os/programs.ts";
import type { ScreenState } from "./state_file.ts";

export const NICENESS = "5";

export interface MemoryCap {
  /** To put before a command. They leave the person's runtime folder and bus in its environment. */
  words: string[];
  /** The commands that remove the slice. */
  removal: string[][];
}

/** Undefined where the user has no systemd of their own, as in most containers. */
export async function capMemory(family: string, memory: string, signal: AbortSignal): Promise<MemoryCap | undefined> {
  const session = sessionRuntimeFolder();
  if (memory === "none" || !session || !exists(`${session}/systemd/private`)) return undefined;
  const [env, systemctl, systemdRun] = [findSystemProgram("env"), findProgram("systemctl"), findProgram("systemd-run")];
  if (!env || !systemctl || !systemdRun) return undefined;

  const inSession = [env, `XDG_RUNTIME_DIR=${session}`, `DBUS_SESSION_BUS_ADDRESS=unix:path=${session}/bus`];
  const works = async ([program, ...args]: string[]): Promise<boolean> => {
    const result = await runProgram(program, args, { signal, limitMs: 3000 }).catch(() => signal.throwIfAborted());
    return result?.code === 0;
  };
  const slice = `ccdesk-${family}.slice`;
  const control = [...inSession, systemctl, "--user", "--quiet"];
  const removal = [[...control, "revert", slice], [...control, "--no-block", "stop", slice]];
  if (!await works([...control, "set-property", "--runtime", slice, `MemoryMax=${memory}`])) return undefined;
  const scope = [...inSession, systemdRun, "--user", "--scope", "--quiet", "--collect", `--slice=${slice}`];
  // A systemd that knows this option may otherwise expand $WORDS in an app's arguments.
  for (const words of [[...scope, "--expand-environment=no", "--"], [...scope, "--"]]) {
    if (await works([...words, "/bin/true"])) return { words, removal };
  }
  for (const command of removal) await works(command);
  return undefined;
}

/** Words to put before a command that has that environment, so that it runs under the screen's cap. */
export function cappingWords({ capWords }: ScreenState, env: Record<string, string>): string[] {
  if (capWords.length === 0) return [];
  const [envProgram] = capWords;
  const restored = ["XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"].map((name) => `${name}=${env[name]}`);
  return [...capWords, envProgram, ...restored];
}

/** Words to put before a command so that it runs with that mark, at low priority and under the screen's cap. */
export function confiningWords(screen: ScreenState, mark: string, env: Record<string, string>): string[] {
  const nice = findSystemProgram("nice");
  return [
    ...cappingWords(screen, env),
    ...(nice ? [nice, "-n", NICENESS] : []),
    ...markingWords(mark),
  ];
}
