import type { Size } from "../geometry.ts";
import { listFolder, readState } from "../os/files.ts";
import { isLocked } from "../os/locks.ts";
import { folder } from "../os/paths.ts";

export const SCREEN_FORMAT = 1;
export const WAYLAND_SOCKET = "wayland-1";

export interface ScreenOptions {
  size: Size;
  gl: boolean;
  /** A program, `none`, or `auto` for the first usual one that is installed. */
  wm: string;
  workspaces: number;
  server: "xvfb" | "xvnc" | "wayland";
  shareHome: boolean;
  passEnv: string[];
  /** As systemd writes it, such as 4G, or `none`. */
  memory: string;
}

/** A screen that was started and has not been stopped. It may have crashed since. */
export interface ScreenState {
  format: typeof SCREEN_FORMAT;
  name: string;
  /** The digits that begin the mark of each of its processes. */
  family: string;
  helperMark: string;
  /** Its X display. On a Wayland screen that is Xwayland's, and without one it is the Wayland socket. */
  display: string;
  /** Fresh for each start, and removed with the screen. It is the apps' XDG_RUNTIME_DIR too. */
  folder: string;
  home: string;
  logs: string;
  options: ScreenOptions;
  /** The window manager that runs, or `none`. */
  wm: string;
  /** The values that the `passEnv` variables had at the start, for callers that lack them. */
  passed: Record<string, string>;
  /** Words to put before a command to run it under the memory cap. None where there is no cap. */
  capWords: string[];
  /** False for a screen that ends with the process that started it. */
  lasting: boolean;
  startedAt: string;
}

export function screensFolder(): string {
  return folder("runtime", "screens");
}

export function stateFileOf(name: string): string {
  return `${screensFolder()}/${name}.json`;
}

export function readScreen(name: string): ScreenState | undefined {
  if (!/^[\w-]{1,32}$/.test(name)) return undefined;
  const record = readState<ScreenState | null>(stateFileOf(name));
  return record?.format === SCREEN_FORMAT && record.name === name && record.folder ? record : undefined;
}

/** By name, crashed ones too. */
export function allScreens(): ScreenState[] {
  return listFolder(screensFolder())
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) => readScreen(file.slice(0, -".json".length)) ?? []);
}

/** The server itself holds this lock, so it is free from the moment that the server dies. */
export function serverLockPath(screen: Pick<ScreenState, "folder">): string {
  return `${screen.folder}/server.lock`;
}

/** Under root, a Wayland screen's compositor is another user, who cannot enter the screen's own folder. */
export function compositorFolder({ folder, family }: Pick<ScreenState, "folder" | "family">): string {
  return Deno.uid() === 0 ? `/tmp/ccdesk-compositor-${family}` : `${folder}/sway`;
}

export function isRunning(screen: ScreenState): boolean {
  return isLocked(serverLockPath(screen));
}
