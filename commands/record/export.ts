import { DeskError, usageError } from "../../backends/errors.ts";
import { absolutePath, makeFolder } from "../../backends/os/paths.ts";
import { oneLine, plural, quote } from "../../backends/text.ts";
import { flowsFolder, savedFlows } from "../flow/saved.ts";
import * as arg from "../kit/args.ts";
import { type Context, defineCommand } from "../kit/define.ts";
import { loadAll } from "../kit/lookup.ts";
import { writeOutput } from "../shared/output/file.ts";
import type { Recording } from "./format.ts";
import { readRecording } from "./store.ts";

type Format = "html" | "yaml" | "sh";

const FORMATS = new Map<string, Format>([["html", "html"], ["htm", "html"], ["yaml", "yaml"], ["yml", "yaml"], [
  "sh",
  "sh",
]]);

function formatOf(path: string): Format {
  const format = FORMATS.get(path.match(/\.(\w+)$/)?.[1].toLowerCase() ?? "");
  if (format) return format;
  const hint = "End its name with .html for a page, .yaml for a flow or .sh for a script.";
  throw usageError(`Cannot tell a format from ${quote(path)}`, hint);
}

async function render(
  recording: Recording,
  format: Format,
  context: Context,
): Promise<{ text: string; steps: number; secrets: string[] }> {
  if (format === "html") {
    return {
      text: await (await import("./export/page.ts")).pageText(recording),
      steps: recording.steps.length,
      secrets: [],
    };
  }
  const { environmentName, planOf } = await import("./export/plan.ts");
  const plan = await planOf(recording);
  const steps = plan.steps.filter(({ command }) => command).length;
  if (steps === 0) {
    throw new DeskError("not_found", `The recording ${recording.name} has no action that succeeded`, {
      hint: "Export it to .html to see what it has.",
    });
  }
  if (steps < plan.steps.length) {
    context.note(`${plural(plan.steps.length - steps, "step")} could not be named. A comment marks each place.`);
  }
  const commands = new Map((await loadAll(context.registry)).map((command) => [command.name, command]));
  const write = format === "sh"
    ? (await import("./export/script_text.ts")).scriptText
    : (await import("./export/flow_text.ts")).flowText;
  return { text: write(plan, commands), steps, secrets: plan.secrets.map(environmentName) };
}

export default defineCommand({
  name: "record export",
  summary: "Write a recording as a page to step through, a flow or a shell script",
  details:
    "The file's extension chooses: .html, .yaml or .sh. A flow and a script name windows and elements, wait for " +
    "what changed, leave out looks and failed attempts, and take secrets from environment variables.",
  args: {
    name: arg.name("The recording"),
    out: arg.optional(arg.path("The file to write")),
    save: arg.flag("Write it among the saved flows, under the recording's name"),
  },
  positional: ["name"],
  examples: [["signup", "--out", "signup.html"], ["signup", "--out", "signup.yaml"], ["signup", "--save"]],
  touches: { state: ({ save }) => save ? "save a flow" : undefined },
  check({ out, save }) {
    if (out !== undefined) formatOf(out);
    if ((out === undefined) === save) return;
    throw usageError("record export takes either --out FILE or --save", "Give one of the two.");
  },
  async run({ name, out }, context) {
    const recording = readRecording(name);
    const path = out === undefined ? `${makeFolder(flowsFolder())}/${name}.yaml` : absolutePath(out);
    const saved = out === undefined && savedFlows().find((flow) => flow.name === name);
    if (saved) {
      throw usageError(`There is already a saved flow ${name}`, `Replace it with --out ${saved.path}`);
    }
    const format = formatOf(path);
    const { text, ...counts } = await render(recording, format, context);
    writeOutput(path, text, format === "sh" ? 0o700 : 0o600);
    if (recording.full) context.note("The recording reached its size cap, so its end may be missing.");
    return { path, format, ...counts };
  },
  text: ({ path, steps, secrets }) =>
    `Wrote ${plural(steps, "step")} to ${oneLine(path)}${
      secrets.length > 0 ? `\nIt needs: ${secrets.join(", ")}` : ""
    }`,
});
