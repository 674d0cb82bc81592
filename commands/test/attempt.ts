// One run of one test: in a repl of its own, whose screen ends with it however this process ends.
import { DeskError, type ErrorName, EXIT_CODES } from "../../backends/errors.ts";
import { linesOf } from "../../backends/os/lines.ts";
import { signalChild } from "../../backends/os/programs.ts";
import { selfCommand } from "../../backends/os/self.ts";
import type { StepResult } from "../flow/runner.ts";
import type { Context, Step } from "../kit/define.ts";

export interface Plan {
  /** For `ccdesk repl`. */
  flags: string[];
  /** For `flow run`. */
  run: Omit<Step, "tool">;
}

interface Answer {
  error?: { name: ErrorName; message: string; hint?: string };
  report?: string;
  steps?: StepResult[];
}

export interface Attempted {
  failure?: DeskError;
  /** The baselines that it wrote. */
  updated: string[];
}

const MAX_LINE_CHARACTERS = 2 ** 26;
const KEPT_ASIDES = 10;

function callerFlags({ caller, options, waitMs }: Context): string[] {
  const values = { agent: caller.name, "audit-log": options.auditLog, timeout: waitMs(-1) >= 0 && `${waitMs(-1)}ms` };
  return [
    ...Object.entries(values).flatMap(([name, value]) => value ? [`--${name}=${value}`] : []),
    ...caller.confirmKeys.map((keys) => `--confirm-keys=${keys}`),
  ];
}

export async function attempt(
  { flags, run }: Plan,
  onStep: (label: string) => void,
  context: Context,
): Promise<Attempted> {
  const [program, ...args] = [
    ...selfCommand(),
    ...callerFlags(context),
    "--json",
    "repl",
    "--headless",
    "--with-stdin",
    ...flags,
  ];
  const child = new Deno.Command(program, { args, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
  const end = (): void => signalChild(child, "SIGTERM");
  context.signal.addEventListener("abort", end);
  const asides: string[] = [];
  const listening = (async () => {
    for await (const line of linesOf(child.stderr, MAX_LINE_CHARACTERS)) {
      asides.splice(0, asides.push(line) - KEPT_ASIDES);
      onStep(line);
    }
  })();
  const stdin = child.stdin.getWriter();
  try {
    await stdin.write(new TextEncoder().encode(`${JSON.stringify({ tool: "flow run", ...run })}\n`)).catch(() => {});
    const { value } = await linesOf(child.stdout, MAX_LINE_CHARACTERS).next();
    context.signal.throwIfAborted();
    if (value === undefined) {
      await listening;
      const message = `ccdesk ended with status ${(await child.status).code} during the test`;
      return { failure: new DeskError("internal", message, { report: asides.join("\n") }), updated: [] };
    }
    const { error, report, steps = [] }: Answer = JSON.parse(value);
    const failure = error &&
      new DeskError(error.name in EXIT_CODES ? error.name : "internal", error.message, { hint: error.hint, report });
    return { failure, updated: steps.flatMap(({ updated }) => updated ?? []) };
  } finally {
    await stdin.close().catch(() => {});
    await child.status;
    context.signal.removeEventListener("abort", end);
  }
}
