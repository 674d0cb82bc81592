// A job in a real app, written once for the tests, the replays and the benchmarks.
import type { Step } from "../../../commands/kit/define.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export interface Task {
  /** The app's command line, for `launch`. */
  launch: string[];
  /** As a batch takes them, with the CLI's names for commands and arguments. */
  steps: Step[];
  /** Throws unless the app's own output shows that the job was done. It waits for that output. */
  check(): Promise<void>;
}

const POSITIONAL = ["ref", "text"];

/** The step as a command line. */
export function argvOf({ tool, ...args }: Step): string[] {
  const positional = tool === "menu"
    ? ["window", "items"]
    : tool === "key"
    ? ["key"]
    : tool === "choose-file"
    ? ["path"]
    : POSITIONAL;
  const flags = Object.entries(args).filter(([name]) => !positional.includes(name));
  return [
    tool,
    ...flags.map(([name, value]) => `--${name.replaceAll("_", "-")}${value === true ? "" : `=${value}`}`),
    "--",
    ...positional.flatMap((name) => args[name] as string | string[] ?? []),
  ];
}

/** Long enough for a crowded machine. Nothing waits this long when all is well. */
export const PATIENCE = "--timeout=60";

/** Each step in a ccdesk process of its own. */
export async function runFromShell(sandbox: Sandbox, task: Task) {
  await sandbox.ok([PATIENCE, "launch", "--", ...task.launch]);
  for (const step of task.steps) await sandbox.ok([PATIENCE, ...argvOf(step)]);
  await task.check();
}
