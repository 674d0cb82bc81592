import type { Connection } from "./connection.ts";
import { createHiddenWindow } from "./requests.ts";

const windows = new WeakMap<Connection, number>();

/** The connection's own window, which is never mapped. It is made on first use, and costs no round trip. */
export function hiddenWindow(x11: Connection): number {
  let id = windows.get(x11);
  if (id === undefined) {
    windows.set(x11, id = x11.newId());
    x11.send(createHiddenWindow(id, x11.root));
  }
  return id;
}
