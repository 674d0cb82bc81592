// The window that an agent's input is pinned to.
import { readState, writeState } from "../../backends/os/files.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { sameWindow } from "../../backends/window_state.ts";
import type { Connection } from "../desktop/connection.ts";
import type { Pin } from "./family.ts";
import type { Caller } from "../types.ts";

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
