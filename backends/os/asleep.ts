// An app with input still to handle has a thread that can run. So once all of its threads sleep, it has handled it.
import { findProgram, runProgram } from "./programs.ts";
import { until } from "./wait.ts";

/** An app that has had the processor for this long without a rest is animating, not behind. */
const BUSY_LIMIT_MS = 2000;

/** `stuck` is stopped or waiting for a disk; `unknown` is a process that `ps` does not show. */
export type Rest = "asleep" | "busy" | "stuck" | "unknown";

async function ps(path: string, args: string[], signal: AbortSignal): Promise<string[]> {
  const { stdout } = await runProgram(path, args, { signal });
  return new TextDecoder().decode(stdout).split("\n").map((line) => line.trim()).filter(Boolean);
}

/** The process and its helpers. What runs inside a terminal is in a process group of its own, and is left out. */
async function family(path: string, pid: number, signal: AbortSignal): Promise<number[]> {
  const rows = (await ps(path, ["-eo", "pid=,ppid=,pgid="], signal)).map((line) => line.split(/\s+/).map(Number));
  const group = rows.find(([each]) => each === pid)?.[2];
  const members = group === undefined ? [] : [pid];
  for (const member of members) {
    members.push(...rows.filter(([, parent, pgid]) => parent === member && pgid === group).map(([child]) => child));
  }
  return members.filter((member) => member !== Deno.pid);
}

export async function hasHelpers(pid: number, signal: AbortSignal): Promise<boolean> {
  const path = findProgram("ps");
  return path !== undefined && (await family(path, pid, signal)).length > 1;
}

export async function waitUntilAsleep(pid: number, limitMs: number, signal: AbortSignal): Promise<Rest> {
  const path = findProgram("ps");
  const pids = path ? await family(path, pid, signal) : [];
  if (!path || pids.length === 0) return "unknown";
  const started = performance.now();
  let quietLooks = 0;
  const look = async (): Promise<Rest | undefined> => {
    const states = (await ps(path, ["-Lo", "state=", "-p", pids.join(",")], signal)).join("");
    // Threads are not all seen at one instant, and work may pass from one to another in between.
    quietLooks = /[RDTt]/.test(states) ? 0 : quietLooks + 1;
    if (quietLooks === 2) return "asleep";
    const isLate = performance.now() - started >= Math.min(limitMs, BUSY_LIMIT_MS);
    return isLate && !/[DTt]/.test(states[0] ?? "") ? "busy" : undefined;
  };
  return await until(look, { limitMs, signal, everyMs: 8 }) ?? "stuck";
}
