// The window that an agent's input is pinned to, and who last sent input.
import { readState, writeState } from "../../backends/os/files.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { sameWindow } from "../../backends/window_state.ts";
import type { Connection } from "../desktop/connection.ts";
import type { WindowKey } from "./family.ts";
import type { Caller } from "../types.ts";

export type Pin = WindowKey & Pick<WindowInfo, "title" | "class">;

/** An MCP connection's pin ends with it. A CLI call's must reach the next call. */
function pinFile({ address }: Connection, caller: Caller): string | undefined {
  return caller.via === "cli" ? `${address.stateDir}/pin-${caller.name ?? ""}.json` : undefined;
}

export function readPin(connection: Connection, caller: Caller): Pin | undefined {
  const file = pinFile(connection, caller);
  return file === undefined ? connection.pin : readState<Pin>(file);
}

export function writePin(connection: Connection, caller: Caller, window: WindowInfo): void {
  const { id, pid, client, owner, kind, title } = window;
  const pin: Pin = { id, pid, client, owner, kind, title, class: window.class };
  const file = pinFile(connection, caller);
  if (file === undefined) connection.pin = pin;
  else writeState(file, pin);
}

/** The pinned window, or for a dialog that has closed the window that it was a dialog of. */
export function findPinned(pin: Pin, windows: WindowInfo[]): WindowInfo | undefined {
  const itself = windows.find((window) => sameWindow(window, pin));
  return itself ?? windows.find(({ id, pid }) => id === pin.owner && pid === pin.pid);
}

/** One agent's action in one window, which is null for a launch and the like. */
interface Visit {
  agent: string;
  window: string | null;
  /** It was input, or an activation. */
  tookFocus: boolean;
}

export interface LastAction {
  at: number;
  /** Oldest first, and only the last of those that are alike. */
  visits?: Visit[];
}

const MAX_VISITS = 64;

function readVisits({ address }: Connection): Visit[] {
  return readState<LastAction>(`${address.stateDir}/last-action`)?.visits ?? [];
}

/** Where other agents have acted since this one last took the focus. Any of that may have moved it. */
export function visitsOfOthers(connection: Connection, name: string): Visit[] {
  const visits = readVisits(connection);
  const since = connection.hasOwnFocus
    ? -1
    : visits.findLastIndex(({ agent, tookFocus }) => agent === name && tookFocus);
  return visits.slice(since + 1).filter(({ agent }) => agent !== name);
}

export function writeLastAction(
  connection: Connection,
  caller: Caller,
  receiver: WindowInfo | null,
  tookFocus: boolean,
): void {
  const agent = caller.name ?? (caller.kind === "agent" ? `mcp:${Deno.pid}` : null);
  const window = receiver?.kind === "popup" ? receiver.owner : receiver?.id ?? null;
  let visits = readVisits(connection);
  if (agent !== null) {
    const isRepeat = (visit: Visit): boolean =>
      visit.agent === agent && visit.window === window && visit.tookFocus === tookFocus;
    visits = [...visits.filter((visit) => !isRepeat(visit)), { agent, window, tookFocus }].slice(-MAX_VISITS);
  } else if (tookFocus) {
    // A script stands for the person, who has now put the focus where they want it.
    visits = [];
  }
  writeState(`${connection.address.stateDir}/last-action`, { at: Date.now(), visits } satisfies LastAction);
}
