// Which windows and apps are off limits.
import { basename } from "@std/path/posix";
import type { WindowInfo } from "../../backends/types.ts";
import type { Config } from "../config/config.ts";
import type { Connection } from "../desktop/connection.ts";

/** Brands that mean a vault wherever they stand, a browser's title included. */
const VAULT_BRANDS =
  /(?<![a-z])(keepass|bitwarden|vaultwarden|1password|onepassword|lastpass|dashlane|enpass|nordpass|roboform|proton[ .-]?pass(?![a-z]))/i;
/** Words that mean one only as a program's name. */
const VAULT_PROGRAMS =
  /(?<![a-z])(seahorse|kwalletmanager|kwalletd|gnome[.-](world\.)?secrets|passwordsafe|pwsafe|qtpass|gcr-prompter|pinentry)/i;

/** The panel is where a person answers and lifts STOP, so no config allows it. Its title tells it in any browser's tab. */
export const PANEL_TITLE = "ccdesk panel";
export const PANEL_CLASS = "ccdesk-panel";

export function isForbiddenProgram(names: string[], { forbidden }: Config): boolean {
  return names.some((name) => {
    const program = basename(name);
    return isListed(name, forbidden.apps) ||
      forbidden.defaults && (VAULT_BRANDS.test(program) || VAULT_PROGRAMS.test(program));
  });
}

/** Whether a program's name, path, window class or id such as org.mozilla.firefox is on a list of apps. */
export function isListed(name: string, list: string[]): boolean {
  const spellings = (text: string): string[] => {
    const whole = basename(text.toLowerCase()).replace(/\.desktop$/, "");
    return /^\w+(\.[\w-]+){2,}$/.test(whole) ? [whole, whole.slice(whole.lastIndexOf(".") + 1)] : [whole];
  };
  const own = spellings(name);
  return name !== "" && list.some((entry) => spellings(entry).some((spelling) => own.includes(spelling)));
}

export function isForbiddenByName(window: Pick<WindowInfo, "title" | "class" | "instance">, config: Config): boolean {
  const { title, instance } = window;
  return title.includes(PANEL_TITLE) || window.class === PANEL_CLASS ||
    config.forbidden.defaults && VAULT_BRANDS.test(title) ||
    isForbiddenProgram([window.class, instance], config) ||
    config.forbidden.windows.some(({ matches }) => [title, window.class, instance].some(matches));
}

export function titlesByPattern(windows: WindowInfo[], { forbidden }: Config): Record<string, string[]> {
  return Object.fromEntries(forbidden.windows.map(({ source, matches }) => {
    const matched = windows.filter((window) => [window.title, window.class, window.instance].some(matches));
    return [source, matched.map((window) => window.title || window.class)];
  }));
}

const REMEMBERED_WINDOWS = 2000;

/** The names of each window's process, and the id of its Flatpak, which can differ from its class. One `ps` serves all that are new. */
export async function programNamesOf(
  windows: WindowInfo[],
  connection: Connection,
  signal: AbortSignal,
): Promise<string[][]> {
  const known = connection.programNames;
  const keyOf = ({ id, pid }: WindowInfo): string => `${id} ${pid}`;
  if (known.size > REMEMBERED_WINDOWS) known.clear();
  const missing = windows.filter((window) => window.pid !== null && !known.has(keyOf(window)));
  if (missing.length > 0) {
    const { listProcesses } = await import("../../backends/os/processes.ts");
    const purpose = "Telling which program a window belongs to";
    const pids = [Deno.pid, ...missing.map(({ pid }) => pid)].join();
    const lines = await listProcesses(["-p", pids], ["pid", "pidns", "comm:16", "args"], signal, purpose);
    const processes = lines.map((line) => line.match(/^(\d+) +(\S+) (.{16}) (\S*)/) ?? []);
    const rowOf = (wanted: number | null): string[] =>
      processes.find(([, pid]) => Number(pid) === wanted)?.slice(2) ?? [];
    const [ownNamespace] = rowOf(Deno.pid);
    for (const window of missing) {
      const [namespace, ...names] = rowOf(window.pid);
      const id = namespace && namespace !== ownNamespace &&
        await (await import("../../backends/apps/flatpak.ts")).flatpakIdOf(window.pid!, signal);
      known.set(keyOf(window), [...names.map((name) => name.trim()), ...id ? [id] : []]);
    }
  }
  return windows.map((window) => known.get(keyOf(window)) ?? []);
}
