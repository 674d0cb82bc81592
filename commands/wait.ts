import { passOver, usageError } from "../backends/errors.ts";
import { sleep } from "../backends/os/wait.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";

const MCP_LIMIT_MS = 300_000;

export default defineCommand({
  name: "wait",
  summary: "Wait for a fixed time",
  details: "After an action, `wait-change` and `expect` are quicker and surer: they end when the app is ready.",
  args: { seconds: arg.duration("How long") },
  positional: ["seconds"],
  examples: [["2"], ["500ms"]],
  touches: { looks: true },
  tool: {
    name: "wait",
    standard: true,
    description: "Sleep. Prefer wait_for or wait_for_change.",
    listed: { seconds: "" },
  },
  async run({ seconds: ms }, context) {
    if (context.caller.via === "mcp" && ms > MCP_LIMIT_MS) {
      throw usageError(`A wait over MCP has a limit of ${MCP_LIMIT_MS / 1000} s`, "Wait in parts.");
    }
    if (context.caller.kind === "agent") {
      // Sleeping needs no desktop.
      const desk = await context.desk().catch(passOver(context.signal, "unavailable", "no_screen"));
      if (desk) (await import("./shared/changes/cost_notes.ts")).noteNeedlessSleep(context, desk);
    }
    await sleep(ms, context.signal);
    return { waited_ms: ms };
  },
  text: ({ waited_ms }) => `Waited ${waited_ms / 1000} s`,
});
