// When a desktop was last acted on, and by which agents.
import { readState, writeState } from "../../backends/os/files.ts";
import type { Box, WindowInfo } from "../../backends/types.ts";
import type { Caller } from "../types.ts";
import type { Connection } from "./connection.ts";

/** One agent's action in one window, which is null for a launch and the like. */
interface Visit {
  agent: string;
  window: string | null;
  /** It was input, or an activation. */
  tookFocus: boolean;
}

/** What a terminal will echo. */
interface TypedLine {
  window: string;
  line: string;
  at: number;
}

export interface ScreenCopyMark {
  stamp: number;
  box: Box;
}

interface LastAction {
  at: number;
  screenCopy?: ScreenCopyMark;
  /** It put text into this window. */
  wroteIn?: string;
  /** Oldest first, and only the last of those that are alike. */
  visits?: Visit[];
  /** The last for each window, oldest first. */
  typed?: TypedLine[];
}

const [MAX_VISITS, MAX_TYPED_LINES, LONGEST_LINE] = [64, 8, 500];

export function readLastAction(stateDir: string): LastAction | undefined {
  return readState<LastAction>(`${stateDir}/last-action`);
}

/** Where other agents have acted since this one last took the focus. Any of that may have moved it. */
export function visitsOfOthers(connection: Connection, name: string): Visit[] {
  const visits = readLastAction(connection.address.stateDir)?.visits ?? [];
  const since = connection.hasOwnFocus
    ? -1
    : visits.findLastIndex(({ agent, tookFocus }) => agent === name && tookFocus);
  return visits.slice(since + 1).filter(({ agent }) => agent !== name);
}

export function writeLastAction(
  connection: Connection,
  { caller, screenCopy }: { caller: Caller; screenCopy?: ScreenCopyMark },
  receiver: WindowInfo | null,
  { tookFocus, wrote, text }: { tookFocus: boolean; wrote: boolean; text?: string },
): void {
  const agent = caller.name ?? (caller.kind === "agent" ? `mcp:${Deno.pid}` : null);
  const window = receiver?.kind === "popup" ? receiver.owner : receiver?.id ?? null;
  let { visits = [], typed } = readLastAction(connection.address.stateDir) ?? {};
  const line = text?.split("\n").findLast((each) => each.trim() !== "")?.slice(-LONGEST_LINE);
  if (line && window) {
    typed = [...(typed ?? []).filter((each) => each.window !== window), { window, line, at: Date.now() }].slice(
      -MAX_TYPED_LINES,
    );
  }
  if (agent !== null) {
    const isRepeat = (visit: Visit): boolean =>
      visit.agent === agent && visit.window === window && visit.tookFocus === tookFocus;
    visits = [...visits.filter((visit) => !isRepeat(visit)), { agent, window, tookFocus }].slice(-MAX_VISITS);
  } else if (tookFocus) {
    // A script stands for the person, who has now put the focus where they want it.
    visits = [];
  }
  const wroteIn = wrote && window || undefined;
  writeState(
    `${connection.address.stateDir}/last-action`,
    { at: Date.now(), screenCopy, visits, wroteIn, typed } satisfies LastAction,
  );
}
