import { oneLine } from "../backends/text.ts";
import { describePolicy, loadConfig } from "../safety/config.ts";
import { stopInForce } from "../safety/stop.ts";
import { isDeskError } from "../backends/errors.ts";
import { defineCommand } from "./kit/define.ts";

const STOP_TEXT = { user: "on, set by a person", cli: "on", off: "off" };

export default defineCommand({
  name: "status",
  summary: "Show whether STOP is on, and the policy in force",
  args: {},
  examples: [[]],
  effect: "looks",
  tool: { name: "status", standard: false, listed: {} },
  async run(_args, { caller, options }) {
    const stop = stopInForce();
    // A broken config must not hide that STOP is on.
    const policy = await loadConfig().then(describePolicy, (error: unknown) => {
      if (!isDeskError(error)) throw error;
      return [`config: broken, so every call on a desktop is refused. ${error.message}`];
    });
    return {
      stopped: stop !== undefined,
      by: stop ?? null,
      read_only: caller.readOnly,
      screen: options.screen,
      policy,
    };
  },
  text: ({ by, read_only, screen, policy }) =>
    [
      `STOP: ${STOP_TEXT[by ?? "off"]}`,
      ...screen ? [`screen: ${screen}`] : [],
      ...read_only ? ["read-only"] : [],
      ...policy,
    ]
      .map(oneLine).join("\n"),
});
