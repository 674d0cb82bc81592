import { BACKGROUND } from "../backends/screens/background.ts";
import { oneLine } from "../backends/text.ts";
import { describeBusy, readBusy } from "../safety/person/busy.ts";
import { describePolicy } from "../safety/config/config.ts";
import { loadConfig } from "../safety/config/load.ts";
import { stopInForce } from "../safety/person/stop.ts";
import { isDeskError } from "../backends/errors.ts";
import { defineCommand } from "./kit/define.ts";

const STOP_TEXT = { user: "on, set by a person", cli: "on", off: "off" };

export default defineCommand({
  name: "status",
  summary: "Show whether STOP is on, and the policy in force",
  args: {},
  examples: [[]],
  touches: { looks: true },
  tool: { name: "status", standard: false, listed: {} },
  async run(_args, context) {
    const { caller, options } = context;
    const stop = stopInForce();
    // A broken config must not hide that STOP is on.
    const policy = await loadConfig().then(describePolicy, (error: unknown) => {
      if (!isDeskError(error)) throw error;
      return [`config: broken, so every call on a desktop is refused. ${error.message}`];
    });
    const server = context.conversation.place;
    const desk = server && await context.desk(null).catch(() => undefined);
    return {
      ...desk && { person: await readBusy(desk, desk.address, context.signal) },
      stopped: stop !== undefined,
      by: stop ?? null,
      read_only: caller.readOnly,
      screen: server?.isInBackground ? BACKGROUND : options.screen,
      policy,
    };
  },
  text: ({ by, read_only, screen, policy, person }) =>
    [
      `STOP: ${STOP_TEXT[by ?? "off"]}`,
      ...screen ? [`screen: ${screen}`] : [],
      ...read_only ? ["read-only"] : [],
      ...person ? [describeBusy(person)] : [],
      ...policy,
    ]
      .map(oneLine).join("\n"),
});
