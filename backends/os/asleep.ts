// An app with input still to handle has a thread that can run. So once all of its threads sleep, it has handled it.
import { listProcesses } from "./processes.ts";
import { until } from "./wait.ts";

/** An app that has had the processor for this long without a rest is animating, not behind. */
const BUSY_LIMIT_MS = 2000;

/** `stuck` is stopped or waiting for a disk; `unknown` is a process that `ps` does not show. */
export type Rest = "asleep" | "busy" | "stuck" | "unknown";

/** The process and its helpers. What runs inside a terminal is in a process group of its own, and is left out. */
async function family(pid: number, signal: AbortSignal): Promise<number[]> {
  const rows = (await listProcesses(["-e"], ["pid", "ppid", "pgid"], signal)).map((line) =>
    line.split(/\s+/).map(Number)
  );
  const group = rows.find(([each]) => each === pid)?.[2];
  const members = group === undefined ? [] : [pid];
  for (const member of members) {
    members.push(...rows.filter(([, parent, pgid]) => parent === member && pgid === group).map(([child]) => child));
  }
  return members.filter((member) => member !== Deno.pid);
}

export async function hasHelpers(pid: number, signal: AbortSignal): Promise<boolean> {
  return (await family(pid, signal)).length > 1;
}

/** The programs of that name, and those that started them. */
export async function withParents(name: string, signal: AbortSignal): Promise<number[]> {
  const rows = (await listProcesses(["-e"], ["pid", "ppid", "comm"], signal)).map((line) => line.split(/\s+/));
  return rows.filter((row) => row[2] === name).flatMap((row) => row.slice(0, 2).map(Number)).filter((pid) => pid > 1);
}

/** `partners` must sleep at the same time, since the app may be waiting for one of them. */
export async function waitUntilAsleep(
  pid: number,
  limitMs: number,
  signal: AbortSignal,
  partners: number[] = [],
): Promise<Rest> {
  const pids = await family(pid, signal);
  if (pids.length === 0) return "unknown";
  pids.push(...partners);
  const started = performance.now();
  let quietLooks = 0;
  const look = async (): Promise<Rest | undefined> => {
    const states = (await listProcesses(["-L", "-p", pids.join()], ["state"], signal)).join("");
    // Threads are not all seen at one instant, and work may pass from one to another in between.
    quietLooks = /[RDTt]/.test(states) ? 0 : quietLooks + 1;
    if (quietLooks === 2) return "asleep";
    const isLate = performance.now() - started >= Math.min(limitMs, BUSY_LIMIT_MS);
    return isLate && !/[DTt]/.test(states[0] ?? "") ? "busy" : undefined;
  };
  return await until(look, { limitMs, signal, everyMs: 8 }) ?? "stuck";
}
