// Whether the person is in the middle of something. It only looks.
import { isDeskError, passOver } from "../../backends/errors.ts";
import { readState, writeState } from "../../backends/os/files.ts";
import { quote } from "../../backends/text.ts";
import type { DesktopAddress, WindowInfo } from "../../backends/types.ts";
import { nameOf } from "../windows/family.ts";
import type { View } from "../types.ts";

export interface BusySign {
  kind: "fullscreen" | "playing" | "input" | "forbidden" | "game" | "locked";
  detail: string;
}

export interface BusyReport {
  busy: boolean;
  reasons: BusySign[];
  /** Null where this desktop does not say. */
  idle_ms: number | null;
  unchecked: string[];
}

const RECENT_INPUT_MS = 30_000;
/** How long "My screen" holds: a task's length, and not the next film's. */
const CHOICE_MS = 30 * 60_000;
const GAME_CLASS = /^(steam_app_\d+|gamescope|retroarch|minecraft.*)$/i;
/** Not every player speaks MPRIS. */
const PLAYER_CLASS =
  /^(mpv|vlc|s?mplayer|celluloid|totem|kodi|haruna|parole|ffplay)$|\.(celluloid|totem|showtime|haruna)$/i;

async function isGame(window: WindowInfo): Promise<boolean> {
  const names = [window.class, window.instance].filter(Boolean).map((name) => name.toLowerCase());
  if (names.some((name) => GAME_CLASS.test(name))) return true;
  const [{ installedEntries }, { namesOfEntry }] = await Promise.all([
    import("../../backends/apps/desktop_entries.ts"),
    import("../../backends/apps/names.ts"),
  ]);
  return installedEntries().some((entry) =>
    entry.keys.get("Categories")?.split(";").includes("Game") &&
    namesOfEntry(entry).some((name) => names.includes(name))
  );
}

/** Undefined where the bus cannot be asked. */
async function players({ env }: DesktopAddress, signal: AbortSignal): Promise<string[] | undefined> {
  const { playingPlayers } = await import("../../backends/dbus/services/players.ts");
  return await playingPlayers(env, signal).catch(passOver(signal));
}

function fullscreenOf(windows: WindowInfo[]): WindowInfo[] {
  return windows.filter(({ shown, states }) => shown && states.includes("fullscreen"));
}

/** A fullscreen window that is a game or a video. An editor that fills the screen is neither. */
export async function showInProgress(
  windows: WindowInfo[],
  address: DesktopAddress,
  signal: AbortSignal,
): Promise<WindowInfo | undefined> {
  for (const window of fullscreenOf(windows)) {
    if (PLAYER_CLASS.test(window.class) || await isGame(window) || (await players(address, signal))?.length) {
      return window;
    }
  }
}

export async function readBusy(view: View, address: DesktopAddress, signal: AbortSignal): Promise<BusyReport> {
  const { isSessionLocked } = await import("../../backends/dbus/services/session_lock.ts");
  const unlessUnavailable = (error: unknown): undefined => {
    if (!isDeskError(error, "unavailable")) throw error;
  };
  const [windows, idleMs, playing, isLocked] = await Promise.all([
    view.windows().catch(unlessUnavailable),
    view.personIdleMs().catch(unlessUnavailable),
    players(address, signal),
    isSessionLocked(address.env, signal),
  ]);
  const front = windows?.find(({ active }) => active);
  const reasons: BusySign[] = [];
  const add = (kind: BusySign["kind"], detail: string): number => reasons.push({ kind, detail });
  if (isLocked) add("locked", "the screen is locked");
  for (const window of fullscreenOf(windows ?? [])) add("fullscreen", `${nameOf(window)} fills the screen`);
  for (const player of playing ?? []) add("playing", `${quote(player)} is playing`);
  if (idleMs !== undefined && idleMs < RECENT_INPUT_MS) {
    add("input", `the last input was ${Math.round(idleMs / 1000)} s ago`);
  }
  if (front && view.isForbidden(front)) add("forbidden", "a forbidden window is in front");
  else if (front && await isGame(front)) add("game", `the game ${nameOf(front)} is in front`);
  const unchecked = Object.entries({ windows, input: idleMs, players: playing }).filter(([, seen]) =>
    seen === undefined
  );
  return {
    busy: reasons.length > 0,
    reasons,
    idle_ms: idleMs === undefined ? null : Math.round(idleMs),
    unchecked: unchecked.map(([name]) => name),
  };
}

export function describeBusy({ busy, reasons }: BusyReport): string {
  return busy ? `The person is busy: ${reasons.map(({ detail }) => detail).join("; ")}.` : "The person is not busy.";
}

export function rememberChoice({ stateDir }: DesktopAddress, isMyScreen: boolean): void {
  writeState(`${stateDir}/my-screen`, { until: isMyScreen ? Date.now() + CHOICE_MS : 0 });
}

export function choseMyScreen({ stateDir }: DesktopAddress): boolean {
  return (readState<{ until: number }>(`${stateDir}/my-screen`)?.until ?? 0) > Date.now();
}
