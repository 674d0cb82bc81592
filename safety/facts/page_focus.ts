// A browser says that it has read a Tab or a click before its page, in another process, has moved the focus.
import { sleep } from "../../backends/os/wait.ts";
import type { WindowInfo } from "../../backends/types.ts";
import type { Connection } from "../desktop/connection.ts";

/** No event can be waited for instead: where the focus stays put, none comes. */
const PAGE_LAG_MS = 250;

const movedAt = new WeakMap<Connection, number>();

export function isBrowser(windowClass: string): boolean {
  return /firefox|navigator|librewolf|waterfox|floorp|^zen|chrom|brave|microsoft-edge|vivaldi|opera|epiphany|falkon|browser/i
    .test(windowClass);
}

export function noteFocusMove(connection: Connection): void {
  movedAt.set(connection, performance.now());
}

export async function awaitPageFocus(connection: Connection, window: WindowInfo, signal: AbortSignal): Promise<void> {
  const leftMs = (movedAt.get(connection) ?? -Infinity) + PAGE_LAG_MS - performance.now();
  if (leftMs > 0 && isBrowser(window.class)) await sleep(leftMs, signal);
}
