// An app with input still to handle has a thread that can run. So once all of its threads sleep, it has handled it.
import { listProcesses } from "./processes.ts";
import { until } from "./wait.ts";

/** An app that has had the processor for this long without a rest is animating, not behind. */
const BUSY_LIMIT_MS = 2000;

/** `stuck` is stopped or waiting for a disk; `unknown` is a process that `ps` does not show. */
export type Rest = "asleep" | "busy" | "stuck" | "unknown";

interface Listed {
  pid: number;
  parent: number;
  group: number;
  name: string;
}

async function everyProcess(signal: AbortSignal): Promise<Listed[]> {
  return (await listProcesses(["-e"], ["pid", "ppid", "pgid", "comm"], signal)).map((line) => {
    const [pid, parent, group, name] = line.split(/\s+/);
    return { pid: Number(pid), parent: Number(parent), group: Number(group), name };
  });
}

/** The process and its helpers. What runs inside a terminal is in a process group of its own, and is left out. */
function family(pid: number, all: Listed[]): number[] {
  const members = all.filter((each) => each.pid === pid);
  for (const member of members) {
    members.push(...all.filter(({ parent, group }) => parent === member.pid && group === member.group));
  }
  return members.map((member) => member.pid).filter((member) => member !== Deno.pid);
}

export async function hasHelpers(pid: number, signal: AbortSignal): Promise<boolean> {
  return family(pid, await everyProcess(signal)).length > 1;
}

/** The programs called `partner`, and those that started them, must sleep too: the app may be waiting for one. */
export async function waitUntilAsleep(
  pid: number,
  limitMs: number,
  signal: AbortSignal,
  partner?: string,
): Promise<Rest> {
  const all = await everyProcess(signal);
  const pids = family(pid, all);
  if (pids.length === 0) return "unknown";
  const partners = all.filter(({ name }) => name === partner).flatMap(({ pid, parent }) => [pid, parent]);
  pids.push(...partners.filter((each) => each > 1));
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
