import { readState, writeState } from "../../os/files.ts";
import type { Box, WindowInfo } from "../../types.ts";

/** How a window was before ccdesk arranged it, so that a later call can restore it. */
export interface Earlier {
  wasTiled?: boolean;
  /** Before it was minimized, which floats it on sway. */
  hiddenTiled?: boolean;
  workspace?: number;
  /** Before it was maximized. */
  box?: Box;
}

/** Ids are used again. */
function keyOf({ id, pid }: WindowInfo): string {
  return `${id} ${pid}`;
}

export class Arrangements {
  readonly #path: string;

  constructor(stateDir: string) {
    this.#path = `${stateDir}/arrangements.json`;
  }

  read(): (window: WindowInfo) => Earlier | undefined {
    const all = readState<Record<string, Earlier>>(this.#path) ?? {};
    return (window) => all[keyOf(window)];
  }

  /** Also forgets the windows that are not among `open`. */
  write(window: WindowInfo, earlier: Earlier, open: WindowInfo[]): void {
    const known = this.read();
    writeState(this.#path, {
      ...Object.fromEntries(open.map((each) => [keyOf(each), known(each)])),
      [keyOf(window)]: earlier,
    });
  }
}
