import { DeskError } from "../../backends/errors.ts";
import { restartScreen, startScreen, stopScreen } from "../../backends/screens/life_cycle.ts";
import { allScreens } from "../../backends/screens/state_file.ts";
import { quote } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { describeAll, noteShortfalls, summarise } from "./describe.ts";
import { chosenName, screenName, startOptions } from "./options.ts";

// A model gets no --wm, --share-home or --pass-env: each would hand it a program or the person's own data.
export default defineCommand({
  name: "screen manage",
  summary: "Start, stop, restart or list private screens",
  hidden: true,
  args: {
    action: arg.choice("What to do", ["list", "start", "stop", "restart"]),
    name: screenName,
    size: startOptions.size,
    server: startOptions.server,
  },
  positional: ["action", "name"],
  examples: [["restart", "work"]],
  touches: {
    state: ({ action }) => action === "list" ? undefined : `${action} a screen`,
    screens: ({ action, name }, context) =>
      action === "stop" || action === "restart" ? [chosenName(name, context)] : [],
  },
  tool: {
    name: "manage_screen",
    standard: false,
    description: "Start, stop, restart or list private screens. Stopping or restarting one ends its apps.",
    listed: { action: "", name: "By default this server's", size: "Such as 1280x800", server: "" },
  },
  async run({ action, name: given, size, server }, context) {
    const joined = context.options.screen;
    if (action === "list") {
      return { screens: allScreens().filter(({ name }) => joined === null || name === joined).map(summarise) };
    }
    const name = chosenName(given, context);
    if (joined !== null && name !== joined) {
      const message = `This server is bound to the screen ${quote(joined)}, and cannot ${action} another`;
      throw new DeskError("denied", message, { hint: "Leave the name out." });
    }
    if (action === "stop") return { screens: [], stopped: (await stopScreen(name, context.signal)).name };
    const screen = action === "start"
      ? (await startScreen(name, { size, server }, true, context.signal)).record
      : await restartScreen(name, { size, server }, context.signal);
    noteShortfalls(screen, {}, context);
    return { screens: [summarise(screen)] };
  },
  text: ({ screens, stopped }) => stopped ? `Stopped ${stopped}` : describeAll(screens),
});
