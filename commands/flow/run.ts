import { type DeskError, isDeskError, toDeskError, usageError } from "../../backends/errors.ts";
import { removeIfThere, writeAtomic } from "../../backends/os/files.ts";
import { makeFolder } from "../../backends/os/paths.ts";
import { oneLine, plural, quote } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import { type ArgsOf, type Context, defineCommand } from "../kit/define.ts";
import { changeOptions, inputOptions, waitOptions } from "../shared/options.ts";
import { emptyReport, writeOutput } from "../shared/output/file.ts";
import type { Replay } from "./as_test.ts";
import type { Flow } from "./file.ts";
import { prepareFlow, type ReadyStep } from "./prepare.ts";
import { Runner, type StepResult } from "./runner.ts";
import { isFileOf, readFlow } from "./saved.ts";
import { varArg } from "./var_arg.ts";
import { Values } from "./variables.ts";

const args = {
  flow: arg.path("A file, - for stdin, or the name of a saved flow", "FILE|NAME"),
  var: varArg,
  junit: arg.optional(arg.path("Write a JUnit report, with a test case for each step")),
  artifacts: arg.optional(arg.path("Write the run's account here, and after a failure what was on screen", "DIR")),
  update: arg.flag("Write the baselines of `expect --picture` that are missing or differ"),
  as_test: arg.optional(
    arg.path("As `ccdesk test` runs it: a crash fails it, and a failure leaves its replay here", "DIR"),
  ),
  expect_title: inputOptions.expect_title,
  expect_class: inputOptions.expect_class,
  ...waitOptions,
  ...changeOptions,
};

interface Ran {
  flow: string;
  done: number;
  steps: StepResult[];
  goal: string | null;
  rounds: number;
  duration_ms: number;
}

/** What there is of a run so far. It can fail at any point, and is reported all the same. */
interface Progress {
  values?: Values;
  flow?: Flow<ReadyStep>;
  runner?: Runner;
  replay?: Replay;
}

async function perform(
  { flow: given, var: assignments, changes, show_change, update, artifacts, as_test }: ArgsOf<typeof args>,
  progress: Progress,
  context: Context,
): Promise<Pick<Ran, "goal" | "rounds">> {
  // The YAML parser is not loaded with the definition, which help and every MCP server read.
  const written = await (await import("./includes.ts")).loadFlow(await readFlow(given, context), context.registry);
  const secret = written.variables.find(({ source }) => source);
  await context.permit({ secret: secret?.name });
  if (secret && (changes || show_change)) {
    throw usageError(`What changed might show the secret ${secret.name}`, "Leave --changes and --show-change out.");
  }
  const values = progress.values = new Values(written.variables, assignments, "run");
  const flow = progress.flow = await prepareFlow(
    written,
    values,
    context,
    update || (as_test ?? artifacts) ? { update, differences: as_test ?? artifacts } : {},
  );
  const runner = progress.runner = new Runner(context, flow.timeoutMs, (text) => values.hide(text));
  if (as_test === undefined) return await runSteps(flow, runner, context);
  progress.replay = await (await import("./as_test.ts")).recordForReplay(context);
  const crashes = runner.failAtCrashes();
  try {
    const outcome = await runSteps(flow, runner, context, crashes.signal);
    crashes.signal.throwIfAborted();
    return outcome;
  } catch (error) {
    throw await crashes.explain(toDeskError(error));
  }
}

async function runSteps(
  flow: Flow<ReadyStep>,
  runner: Runner,
  context: Context,
  signal?: AbortSignal,
): Promise<Pick<Ran, "goal" | "rounds">> {
  const screens = flow.rules.length > 0 ? await import("./screens.ts") : undefined;
  try {
    await runner.runAll(flow.steps, "", signal);
    if (screens && flow.rules.some(({ kind }) => kind === "goal")) {
      return await screens.reachGoal(
        flow,
        runner,
        signal ? { ...context, signal: AbortSignal.any([signal, context.signal]) } : context,
      );
    }
  } catch (error) {
    // An error screen is why a step finds nothing.
    const isMiss = isDeskError(error, "not_found", "timeout", "wrong_window") && !context.signal.aborted;
    throw isMiss && await screens?.shownError(flow.rules, context).catch(() => undefined) || error;
  }
  const error = await screens?.shownError(flow.rules, context);
  if (error) throw error;
  return { goal: null, rounds: 0 };
}

/** Gives its failure, if it has one. */
async function tearDown({ flow, runner }: Progress, { signal }: Context): Promise<DeskError | undefined> {
  if (flow && runner && !signal.aborted) {
    return await runner.runAll(flow.tearDown, "after ").then(() => undefined, toDeskError);
  }
}

/** Before any input. */
function clearReports(junit: string | undefined, artifacts: string | undefined): void {
  if (artifacts !== undefined) {
    makeFolder(artifacts);
    for (const file of ["run.json", "screenshot.png", "windows.txt"]) removeIfThere(`${artifacts}/${file}`);
  }
  if (junit !== undefined) emptyReport(junit);
}

export default defineCommand({
  name: "flow run",
  summary: "Run a flow: steps that wait for their targets, and rules for the screens that may come",
  details: "A flow is YAML with `steps`, each like `- set-value: [Email, zoe@example.org]`. It may also have `vars`, " +
    "`secrets` (environment variables), a `timeout`, other flows to run `before` and `after`, and `screens`: rules with `when` and one of `do`, `goal` and " +
    "`error`. The whole file is checked before any input. A failure names its line and has that step's exit code; an " +
    "error screen is exit 11. --timeout is for each step.",
  args,
  positional: ["flow"],
  examples: [["signup.yaml", "--var", "name=Zoë"], ["nightly", "--junit", "report.xml", "--artifacts", "out"]],
  touches: { input: true },
  runsSteps: true,
  tool: {
    name: "run_flow",
    standard: false,
    description: "Run a flow that the person has saved. An unknown name lists them.",
    listed: { flow: "", var: "NAME=VALUE" },
    rename: { flow: "name" },
    cliOnly: ["junit", "artifacts", "update", "as_test"],
  },
  async run(args, context): Promise<Ran> {
    const { flow: given, junit, artifacts, as_test } = args;
    if (junit === "-") {
      throw usageError("--junit cannot write to stdout, which has the steps", "Name a file.");
    }
    if (junit !== undefined && isFileOf(given, junit)) {
      throw usageError("--junit names the flow itself", "Name a file for the report.");
    }
    clearReports(junit, artifacts);
    const start = performance.now();
    const progress: Progress = {};
    const main = await perform(args, progress, context).catch(toDeskError);
    const { values, flow, runner, replay } = progress;
    const remarks: string[] = [];
    const keepScreen = async (): Promise<void> => {
      const folder = artifacts ?? as_test;
      if (folder === undefined || !runner) return;
      remarks.push(...await (await import("./artifacts.ts")).saveScreen(makeFolder(folder), values, context));
    };
    // Before the tear-down takes away what went wrong.
    if (isDeskError(main)) await keepScreen();
    const late = await tearDown(progress, context);
    if (late && isDeskError(main)) remarks.push(`Then ${values?.hide(late.message)}`);
    else if (late) await keepScreen();
    const outcome = isDeskError(main) ? main : late ?? main;
    if (isDeskError(outcome)) await replay?.keepIn(as_test!, flow?.description || given);
    const error = isDeskError(outcome) ? values?.hideIn(outcome) ?? outcome : undefined;
    const steps = values?.hide(runner?.results ?? []) ?? [];
    const ran: Ran = {
      flow: given,
      done: steps.filter(({ ok }) => ok).length,
      steps,
      ...isDeskError(outcome) ? { goal: null, rounds: 0 } : outcome,
      duration_ms: Math.round(performance.now() - start),
    };
    if (junit !== undefined) {
      const notRun = flow?.steps.slice(steps.length) ?? [];
      const { junitXml } = await import("./junit.ts");
      writeOutput(junit, junitXml({ flow: given, results: steps, notRun, error, durationMs: ran.duration_ms }));
    }
    if (artifacts !== undefined) {
      const failure = error && { code: error.code, name: error.name, message: error.message, hint: error.hint };
      writeAtomic(
        `${artifacts}/run.json`,
        `${JSON.stringify({ version: 1, ...ran, error: failure ?? null }, null, 2)}\n`,
      );
    }
    if (error) {
      throw error.with({
        details: { done: ran.done, steps },
        report: remarks.map(oneLine).join("\n"),
      });
    }
    return ran;
  },
  text({ flow, done, steps, goal, duration_ms }, _args, caller) {
    const summaries = caller.kind === "agent" ? steps.map(({ summary }, index) => `${index + 1}. ${summary}`) : [];
    const reached = goal === null ? "" : `, and reached ${quote(goal)}`;
    const verdict = `Ran ${plural(done, "step")} of ${oneLine(flow)} in ${(duration_ms / 1000).toFixed(1)} s${reached}`;
    return [verdict, ...summaries].join("\n");
  },
});
