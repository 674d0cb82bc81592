import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { allRecordings, currentRecording, describe, startRecording, stopRecording } from "./control.ts";

// A model gets no export: a flow is something that the person reads and saves.
export default defineCommand({
  name: "record manage",
  summary: "Start, stop or list recordings",
  hidden: true,
  args: {
    action: arg.choice("What to do", ["start", "stop", "status", "list"]),
    name: arg.optional(arg.name("The name of the one to start")),
  },
  positional: ["action", "name"],
  examples: [["start", "signup"]],
  touches: { state: ({ action }) => action === "start" || action === "stop" ? `${action} a recording` : undefined },
  tool: {
    name: "record",
    standard: false,
    destructive: false,
    description: "Record the actions on this screen, for the person to replay or turn into a flow.",
    listed: { action: "", name: "For start" },
  },
  async run({ action, name }, context) {
    if (action === "list") return { recordings: allRecordings() };
    if (action === "start") return { recordings: [await startRecording({ name }, context)] };
    const one = await (action === "stop" ? stopRecording(context) : currentRecording(context));
    return { recordings: one ? [one] : [] };
  },
  text: ({ recordings }) => recordings.map(describe).join("\n") || "There is no recording",
});
