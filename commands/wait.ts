import { sleep } from "../backends/os/wait.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { limitWait, noteNeedlessSleep } from "./shared/waiting.ts";

export default defineCommand({
  name: "wait",
  summary: "Wait for a fixed time",
  details: "After an action, `wait-change` and `expect` are quicker and surer: they end when the app is ready.",
  args: { seconds: arg.duration("How long") },
  positional: ["seconds"],
  examples: [["2"], ["500ms"]],
  effect: "looks",
  tool: { name: "wait", standard: true, description: "Sleep. Prefer wait_for or wait_for_change.", listed: { seconds: "" } },
  async run({ seconds: ms }, context) {
    await sleep(limitWait(context, ms), context.signal);
    await noteNeedlessSleep(context, ms);
    return { waited_ms: ms };
  },
  text: ({ waited_ms }) => `Waited ${waited_ms / 1000} s`,
});
