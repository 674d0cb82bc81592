import { restartScreen } from "../../backends/screens/life_cycle.ts";
import { requireWritable } from "../../safety/guards/read_only.ts";
import { defineCommand } from "../kit/define.ts";
import { describe, noteShortfalls, summarise } from "./describe.ts";
import { chosenName, givenOptions, screenName, startOptions } from "./options.ts";

export default defineCommand({
  name: "screen restart",
  summary: "End a private screen's apps and start it afresh",
  details: "It keeps the options that it had, except those given. One that has crashed or is not running is started.",
  args: { name: screenName, ...startOptions },
  positional: ["name"],
  examples: [["work"], ["work", "--size", "1920x1080"]],
  effect: "manages",
  async run(args, context) {
    requireWritable(context.caller, "restart a screen");
    const given = givenOptions(args);
    const screen = await restartScreen(chosenName(args.name, context), given, context.signal);
    noteShortfalls(screen, given, context);
    return summarise(screen);
  },
  text: (screen) => `Restarted ${describe(screen)}`,
});
