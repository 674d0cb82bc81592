import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { DEFAULT_MAX_MB, startRecording } from "./control.ts";

export default defineCommand({
  name: "record start",
  summary: "Record what every ccdesk call does on this screen",
  details: "Each action is kept with what it hit, what changed, and pictures from before and after, without secrets " +
    "and forbidden windows. A person's own mouse and keys are not recorded.",
  args: {
    name: arg.optional(arg.name("Its name; by default the date and time")),
    max_mb: arg.withDefault(arg.number("Its size cap, in MiB", { min: 0.01, max: 100_000 }), DEFAULT_MAX_MB),
  },
  positional: ["name"],
  examples: [["signup"], ["--max-mb", "50"]],
  touches: { state: "start a recording" },
  run: ({ name, max_mb }, context) => startRecording({ name, maxMb: max_mb }, context),
  text: ({ name }) => `Recording ${name}`,
});
