// What the commands that change a user's files and settings share.
import { DeskError } from "../../../backends/errors.ts";
import { takeLock } from "../../../backends/os/locks.ts";
import { folder } from "../../../backends/os/paths.ts";
import { type Change, commandLine, Plan } from "../../../backends/setup/plan.ts";
import { oneLine } from "../../../backends/text.ts";
import * as arg from "../../kit/args.ts";
import type { Context } from "../../kit/define.ts";

export const dryRunOption = { dry_run: arg.flag("Print each file, checksum and command, and change nothing") };

/** For a command's `touches`. `what` reads like "install". */
export function unlessDryRun(what: string): (args: { dry_run: boolean }) => string | undefined {
  return ({ dry_run }) => dry_run ? undefined : what;
}

export interface PlanResult {
  dry_run: boolean;
  changes: Change[];
}

async function lockSetup(signal: AbortSignal): Promise<Disposable> {
  const lock = await takeLock(`${folder("runtime")}/setup.lock`, 60_000, signal);
  if (lock) return lock;
  throw new DeskError("timeout", "Another ccdesk is still changing the set-up", { hint: "Try again when it ends." });
}

/** Has `draw` fill a plan, and makes its changes unless this is a dry run. */
export async function carryOut<Found extends object>(
  dryRun: boolean,
  { signal }: Context,
  draw: (plan: Plan) => Promise<Found>,
): Promise<Found & PlanResult> {
  using _lock = dryRun ? undefined : await lockSetup(signal);
  const plan = new Plan();
  const found = await draw(plan);
  if (!dryRun) await plan.apply(signal);
  return { ...found, dry_run: dryRun, changes: plan.changes };
}

const DONE = { write: "Wrote", remove: "Removed", run: "Ran", set: "Set" } as const;

function objectOf(change: Change, dryRun: boolean): string {
  switch (change.action) {
    case "write":
      return dryRun ? `${change.path} (sha256 ${change.sha256})` : change.path;
    case "remove":
      return change.path;
    case "run":
      return commandLine(change.command);
    case "set":
      return `${change.setting} to ${change.value}`;
  }
}

export function changeLines({ changes, dry_run }: PlanResult): string[] {
  return changes.map((change) => {
    return `${dry_run ? `Would ${change.action}` : DONE[change.action]} ${oneLine(objectOf(change, dry_run))}`;
  });
}
