import { defineCommand } from "../kit/define.ts";
import { currentRecording, describe } from "./control.ts";

export default defineCommand({
  name: "record status",
  summary: "Say whether this screen is being recorded",
  args: {},
  examples: [[]],
  touches: { looks: true },
  run: async (_args, context) => ({ recording: await currentRecording(context) }),
  text: ({ recording }) => recording ? describe(recording) : "No recording is on here",
});
