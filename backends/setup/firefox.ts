// The user's own Firefox: whether it runs, and whether other programs can drive it.
import { resolve } from "@std/path/posix";
import { orNothing } from "../errors.ts";
import { exists, listFolder } from "../os/files.ts";
import { homeFolder } from "../os/paths.ts";
import { listProcesses } from "../os/processes.ts";
import { findProgram } from "../os/programs.ts";
import { userFolder } from "../os/xdg.ts";

/** Mozilla's MCP server needs both of Firefox's remote protocols. */
export const REMOTE_FLAGS = ["--marionette", "--remote-debugging-port"];

export const REMOTE_WARNING = "While Firefox runs with remote control on, any program on this machine can drive it, " +
  "with your logins, and ccdesk's guards do not apply. `ccdesk firefox --off` ends that.";

export interface RunningFirefox {
  pid: number;
  /** The flags of `REMOTE_FLAGS` that it was started with. */
  remoteFlags: string[];
}

export function findFirefox(): string | undefined {
  return ["firefox", "firefox-esr"].map((name) => findProgram(name)).find(Boolean);
}

function profileFolders(): string[] {
  const home = homeFolder();
  const roots = [
    `${home}/.mozilla/firefox`,
    `${userFolder("XDG_CONFIG_HOME", ".config")}/mozilla/firefox`,
    `${home}/snap/firefox/common/.mozilla/firefox`,
  ];
  return roots.flatMap((root) => {
    const index = exists(`${root}/profiles.ini`) ? Deno.readTextFileSync(`${root}/profiles.ini`) : "";
    const listed = [...index.matchAll(/^Path=(.+)$/gm)].map(([, path]) => path);
    return [...listFolder(root), ...listed].map((path) => resolve(root, path));
  });
}

/** A running Firefox links `lock` in its profile to `ADDRESS:+PID`. */
function lockHolder(profile: string): string | undefined {
  return orNothing(() => Deno.readLinkSync(`${profile}/lock`))?.match(/:\+?(\d+)$/)?.[1];
}

/** Each Firefox that has one of the user's own profiles open. An agent's or a test's profile is not among those. */
export async function runningFirefoxes(signal: AbortSignal): Promise<RunningFirefox[]> {
  const pids = new Set(profileFolders().flatMap((profile) => lockHolder(profile) ?? []));
  if (pids.size === 0) return [];
  const lines = await listProcesses(["-p", [...pids].join()], ["pid", "stat", "args"], signal, "Finding Firefox");
  return lines.flatMap((line) => {
    const [pid, state, ...words] = line.trim().split(/\s+/);
    // The link outlives a crash, and its pid may by now be another program's.
    if (!/firefox/i.test(words.join(" ")) || state.startsWith("Z")) return [];
    const flags = words.map((word) => word.replace(/^--?([^=]*).*/, "--$1"));
    return { pid: Number(pid), remoteFlags: REMOTE_FLAGS.filter((flag) => flags.includes(flag)) };
  });
}
