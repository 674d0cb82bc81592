import { toDeskError, usageError } from "../backends/errors.ts";
import { decodeText } from "../backends/os/files.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { changeOptions, inputOptions, waitOptions } from "./shared/options.ts";
import { checkSteps, parseSteps } from "./shared/steps/parse.ts";

const MAX_STEPS = 50;
const MAX_FILE_BYTES = 2 ** 20;

// A flag gives a list of one text, and some clients send a list as its JSON.
const stepsArg = arg.objects<unknown[] | string>("steps", (given) => {
  const [only] = [given].flat();
  if (typeof only === "string" && /^\s*[[{]/.test(only) && [given].flat().length === 1) return only;
  return Array.isArray(given) ? given : undefined;
});

async function readSteps(
  file: string | undefined,
  steps: unknown[] | string | undefined,
  context: Context,
): Promise<unknown[]> {
  if (steps !== undefined) return typeof steps === "string" ? parseSteps(steps, "steps") : steps;
  const what = file === "-" || file === undefined ? "stdin" : file;
  return parseSteps(decodeText(await context.readInput(file ?? "-", MAX_FILE_BYTES), what), what);
}

/** The step's own `--json` fields, and these. */
interface StepResult {
  tool: string;
  summary: string;
}

function numbered(results: StepResult[]): string {
  return results.map(({ summary }, index) => `${index + 1}. ${summary}`).join("\n");
}

export default defineCommand({
  name: "batch",
  summary: "Run several steps in one call, stopping at the first that fails",
  details:
    'A step names a tool or a command, with its arguments: {"tool": "set_value", "ref": "Email", "text": "a@b.c"}. ' +
    "The file is a JSON list of steps, or has one on each line. All are checked before the first is run, and no other " +
    "caller's input comes between them. --timeout is for each step.",
  args: {
    file: arg.optional(arg.path("The steps, or - for stdin")),
    steps: arg.optional(stepsArg),
    expect_title: inputOptions.expect_title,
    expect_class: inputOptions.expect_class,
    ...waitOptions,
    ...changeOptions,
  },
  positional: ["file"],
  examples: [["signup.json"], ["-", "--changes"], ["--steps", '[{"tool": "click_element", "ref": "button:OK"}]']],
  touches: { input: true },
  runsSteps: true,
  tool: {
    name: "batch",
    standard: true,
    description:
      "Run up to 50 tool calls in one, stopping at the first failure. Use it whenever you know the next steps.",
    listed: { steps: '[{"tool":"set_value","ref":"Email","text":"a@b.c"},{"tool":"click_element","ref":"button:OK"}]' },
    required: ["steps"],
    cliOnly: ["file"],
  },
  check({ file, steps }) {
    if ((file === undefined) !== (steps === undefined)) return;
    throw usageError("batch takes either a file or steps", "Give one of the two; the file - is stdin.");
  },
  async run(args, context) {
    const given = await readSteps(args.file, args.steps, context);
    if (given.length === 0 || given.length > MAX_STEPS) {
      const problem = given.length === 0
        ? "no steps"
        : `${given.length} steps, which is over the limit of ${MAX_STEPS}`;
      throw usageError(`The batch has ${problem}`, `Give 1 to ${MAX_STEPS} steps.`);
    }
    const steps = await checkSteps(given, context);
    using _seat = await (await context.desk()).holdSeat();
    const results: StepResult[] = [];
    for (const step of steps) {
      try {
        const { data, text, pictures } = await context.call(step);
        pictures.forEach(context.attach);
        results.push({ ...data, tool: step.tool, summary: text });
      } catch (thrown) {
        const error = toDeskError(thrown);
        const done = results.length;
        throw error.with({
          message: `Step ${done + 1} of ${steps.length} (${step.tool}) failed, with ${done} done: ${error.message}`,
          details: { done, steps: results, failed: { step: done + 1, tool: step.tool } },
          report: numbered(results),
        });
      }
    }
    return { done: results.length, steps: results, failed: null };
  },
  text: ({ steps }) => numbered(steps),
});
