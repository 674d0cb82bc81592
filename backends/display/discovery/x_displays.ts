// The X servers on this machine that belong to a user, and the cookie file of each.
import { basename } from "@std/path/posix";
import { listProcesses } from "../../os/processes.ts";
import { screenOfDisplay } from "../../screens/find.ts";
import { connectX11 } from "../x11/connect.ts";
import { readCredentials } from "../x11/cookie.ts";
import { type Environment, infoOf, isListening, pathsIn, type Search, type Session } from "./session.ts";

export interface XDisplay {
  number: number;
  /** DISPLAY, and XAUTHORITY where there is a cookie. */
  env: Environment;
  /** For an Xwayland, the program that holds its lock: its compositor. */
  compositor?: string;
}

/** The number of a display on a local socket. */
export function displayNumber(display: string | undefined): number | undefined {
  const digits = display?.match(/^(?:unix)?:(\d+)(?:\.\d+)?$/)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The user's own files with a cookie for that display, those of the running session first. */
function cookieFiles(number: number, { runtime, announced }: Session, { root, uid, env }: Search): string[] {
  const usual = [
    env.XAUTHORITY,
    announced.XAUTHORITY,
    runtime && `${runtime}/gdm/Xauthority`,
    ...pathsIn(runtime, /^(xauth|\.mutter-Xwaylandauth\.|Xauthority$|lyxauth$)/),
    ...pathsIn(`${root}/tmp`, /^(xauth[_-]|serverauth\.)/),
    env.LOGNAME && `${root}/run/lightdm/${env.LOGNAME}/xauthority`,
    env.HOME && `${env.HOME}/.Xauthority`,
  ];
  return [...new Set(usual)].filter((path): path is string => {
    return !!path && infoOf(path)?.uid === uid && !!readCredentials({ ...env, XAUTHORITY: path }, number).cookie;
  });
}

async function isAccepted(env: Environment, signal: AbortSignal): Promise<boolean> {
  try {
    await using _connection = await connectX11(env, signal);
    return true;
  } catch {
    signal.throwIfAborted();
    return false;
  }
}

/** A compositor takes the lock for its Xwayland itself, and often starts that only when a client connects. */
async function compositorOf(number: number, { root, signal }: Search): Promise<string | undefined> {
  const lock = `${root}/tmp/.X${number}-lock`;
  if (!infoOf(lock)?.isFile) return undefined;
  const pid = (await Deno.readTextFile(lock).catch(() => "")).match(/^\s*(\d+)\s*$/)?.[1];
  if (pid === undefined) return undefined;
  const [holder = ""] = await listProcesses(["-p", pid], ["comm"], signal);
  return holder === "" || /^X(?!wayland)|^nxagent/.test(holder) ? undefined : holder;
}

/** Undefined when that display is not running, is a private screen, or is not this user's. */
export async function examineDisplay(
  number: number,
  session: Session,
  hasWayland: boolean,
  search: Search,
): Promise<XDisplay | undefined> {
  const socket = `${search.root}/tmp/.X11-unix/X${number}`;
  const owner = infoOf(socket)?.uid;
  const DISPLAY = `:${number}`;
  if ((owner !== search.uid && owner !== 0) || await screenOfDisplay(DISPLAY)) return undefined;
  const files = cookieFiles(number, session, search);
  const found = (file?: string): XDisplay => ({ number, env: { DISPLAY, ...(file && { XAUTHORITY: file }) } });
  const isOwn = owner === search.uid;
  const compositor = isOwn && hasWayland ? await compositorOf(number, search) : undefined;
  if (compositor) return { ...found(files[0]), compositor };
  if ((!isOwn && files.length === 0) || !await isListening(socket)) return undefined;
  if (isOwn && files.length <= 1) return found(files[0]);
  // Old sessions leave cookies behind. And LightDM and SDDM run the server as root: then it is this user's only if it
  // takes a cookie that this user owns.
  for (const file of files) {
    if (await isAccepted({ ...search.env, ...found(file).env }, search.signal)) return found(file);
  }
  return isOwn ? found(files[0]) : undefined;
}

export async function findXDisplays(session: Session, hasWayland: boolean, search: Search): Promise<XDisplay[]> {
  const numbers = pathsIn(`${search.root}/tmp/.X11-unix`, /^X\d+$/).map((path) => Number(basename(path).slice(1)));
  const examined = numbers.sort((a, b) => a - b).map((number) => examineDisplay(number, session, hasWayland, search));
  return (await Promise.all(examined)).filter((display) => display !== undefined);
}
