import { restartScreen } from "../../backends/screens/life_cycle.ts";
import { defineCommand } from "../kit/define.ts";
import { describe, noteShortfalls, summarise } from "./describe.ts";
import { chosenName, chosenWindowManager, givenOptions, screenName, sharedData, startOptions } from "./options.ts";

export default defineCommand({
  name: "screen restart",
  summary: "End a private screen's apps and start it afresh",
  details: "It keeps the options that it had, except those given. One that has crashed or is not running is started.",
  args: { name: screenName, ...startOptions },
  positional: ["name"],
  examples: [["work"], ["work", "--size", "1920x1080"]],
  touches: {
    state: "restart a screen",
    screens: ({ name }, context) => [chosenName(name, context)],
    programs: chosenWindowManager,
    shares: sharedData,
  },
  async run(args, context) {
    const given = givenOptions(args);
    const screen = await restartScreen(chosenName(args.name, context), given, context.signal);
    noteShortfalls(screen, given, context);
    return summarise(screen);
  },
  text: (screen) => `Restarted ${describe(screen)}`,
});
