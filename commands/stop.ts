import { letGoForTheKilled } from "../safety/desktop/let_go.ts";
import { setStop, stopInForce } from "../safety/person/stop.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";

export default defineCommand({
  name: "stop",
  summary: "STOP: halt all input from every ccdesk process, on every screen",
  details:
    "Typing stops part way and held keys are let go. Looking still works. Bind `ccdesk stop --user` to a shortcut.",
  args: { user: arg.flag("A STOP that only a person can lift, in the panel or at a terminal") },
  examples: [[], ["--user"]],
  touches: {},
  async run({ user }, { options }) {
    setStop(user ? "user" : "cli");
    // STOP is on whatever comes of this.
    await letGoForTheKilled(options.backend).catch(() => {});
    return { stopped: true, by: stopInForce() };
  },
  text: ({ by }) =>
    `STOP is on. ${
      by === "user" ? "A person can lift it in the panel, or at a terminal with" : "To lift it"
    }: ccdesk resume`,
});
