import { screenEnded, startScreen } from "../../backends/screens/life_cycle.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { describe, noteShortfalls, summarise } from "./describe.ts";
import { chosenName, chosenWindowManager, givenOptions, screenName, sharedData, startOptions } from "./options.ts";

export default defineCommand({
  name: "screen start",
  summary: "Start a private screen and leave it running",
  details: "It returns once the screen is ready. Starting one that is running succeeds, unless an option differs.",
  args: {
    name: screenName,
    ...startOptions,
    foreground: arg.flag("Stay until the screen is stopped, and take it along when ended by a signal"),
  },
  positional: ["name"],
  examples: [["work"], ["small", "--size", "800x600", "--no-gl"]],
  touches: { state: "start a screen", programs: chosenWindowManager, shares: sharedData },
  async run(args, context) {
    const given = givenOptions(args);
    await using screen = await startScreen(chosenName(args.name, context), given, !args.foreground, context.signal);
    const summary = summarise(screen.record);
    if (!screen.alreadyRunning) noteShortfalls(screen.record, given, context);
    if (args.foreground) {
      context.progress(`${screen.alreadyRunning ? "Already running:" : "Started"} ${describe(summary)}`);
      await screenEnded(screen.record, context.signal);
    }
    return { ...summary, already_running: screen.alreadyRunning };
  },
  text(screen, { foreground }) {
    if (foreground) return `Stopped ${screen.name}`;
    return `${screen.already_running ? "Already running:" : "Started"} ${describe(screen)}`;
  },
});
