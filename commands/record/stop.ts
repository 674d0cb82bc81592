import { defineCommand } from "../kit/define.ts";
import { describe, stopRecording } from "./control.ts";

export default defineCommand({
  name: "record stop",
  summary: "End this screen's recording",
  args: {},
  examples: [[]],
  effect: "manages",
  run: (_args, context) => stopRecording(context),
  text: describe,
});
