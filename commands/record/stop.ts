import { defineCommand } from "../kit/define.ts";
import { describe, stopRecording } from "./control.ts";

export default defineCommand({
  name: "record stop",
  summary: "End this screen's recording",
  args: {},
  examples: [[]],
  touches: { state: "stop a recording" },
  run: (_args, context) => stopRecording(context),
  text: describe,
});
