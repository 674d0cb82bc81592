// What a login session leaves where a process outside it can look.
import { isDeskError, orNothing } from "../../errors.ts";
import { listFolder } from "../../os/files.ts";
import { isOwnFolder, sessionRuntimeFolder } from "../../os/paths.ts";
import { findProgram, runProgram } from "../../os/programs.ts";

export type Environment = Record<string, string>;

export interface Search {
  /** Put before /tmp and /run: "" for this machine's own. */
  root: string;
  /** Whose desktop is wanted. */
  uid: number;
  /** What the process inherited. */
  env: Environment;
  signal: AbortSignal;
}

export interface Session {
  runtime?: string;
  /** The variables that the desktop gave to systemd. They outlast it, so each is checked against a live socket. */
  announced: Environment;
}

export function infoOf(path: string): Deno.FileInfo | undefined {
  return orNothing(() => Deno.statSync(path));
}

/** The paths in a folder whose names match. None where it cannot be read. */
export function pathsIn(folder: string | undefined, name: RegExp): string[] {
  if (folder === undefined) return [];
  return (orNothing(() => listFolder(folder)) ?? []).filter((each) => name.test(each)).map((each) =>
    `${folder}/${each}`
  );
}

/** A crash leaves the socket's file behind, so only a connection tells. */
export async function isListening(path: string): Promise<boolean> {
  return await Deno.connect({ transport: "unix", path }).then((socket) => (socket.close(), true), () => false);
}

export async function isOwnLiveSocket(path: string, { uid }: Search): Promise<boolean> {
  return infoOf(path)?.uid === uid && await isListening(path);
}

/** The output of `systemctl show-environment`, which writes an unusual value as `$'...'`. */
function parseAnnounced(text: string): Environment {
  const escapes: Environment = { n: "\n", t: "\t" };
  const unquote = (value: string): string =>
    value.match(/^\$'(.*)'$/)?.[1].replace(/\\(.)/g, (_, mark) => escapes[mark] ?? mark) ?? value;
  return Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, value]) => [name, unquote(value)]));
}

async function askSystemd(runtime: string, { env, signal }: Search): Promise<Environment> {
  const systemctl = findProgram("systemctl", env.PATH);
  if (!systemctl) return {};
  try {
    const options = { signal, limitMs: 3000, env: { XDG_RUNTIME_DIR: runtime } };
    const { text } = await runProgram(systemctl, ["--user", "show-environment"], options);
    return parseAnnounced(text);
  } catch (error) {
    signal.throwIfAborted();
    if (isDeskError(error, "timeout")) return {};
    throw error;
  }
}

export async function readSession(search: Search): Promise<Session> {
  const { root, uid } = search;
  const runtime = root === "" ? sessionRuntimeFolder() : [`${root}/run/user/${uid}`].find(isOwnFolder);
  return { runtime, announced: runtime ? await askSystemd(runtime, search) : {} };
}

/** Variables that say what kind of desktop it is, or that its apps need. Never PATH, and never a secret. */
const DESKTOP_VARIABLE = new RegExp(
  "^(XDG_(CURRENT_DESKTOP|SESSION_(TYPE|DESKTOP)|(DATA|CONFIG)_DIRS|MENU_PREFIX)|DBUS_SESSION_BUS_ADDRESS|" +
    "KDE_(FULL_SESSION|SESSION_VERSION)|GTK_(IM_MODULE|MODULES)|GDK_(DPI_)?SCALE|XMODIFIERS|LANG|" +
    "QT_(ACCESSIBILITY|IM_MODULE|QPA_PLATFORMTHEME|SCALE_FACTOR))$",
);

/** The runtime folder and the bus, and with `isAnnounced` the rest of what the desktop gave to systemd. */
export function sessionVariables({ runtime, announced }: Session, isAnnounced: boolean, { uid }: Search): Environment {
  if (runtime === undefined) return {};
  const bus = `${runtime}/bus`;
  return {
    XDG_RUNTIME_DIR: runtime,
    ...(infoOf(bus)?.uid === uid && { DBUS_SESSION_BUS_ADDRESS: `unix:path=${bus}` }),
    ...(isAnnounced && Object.fromEntries(Object.entries(announced).filter(([name]) => DESKTOP_VARIABLE.test(name)))),
  };
}
