import { DeskError, isDeskError } from "../../backends/errors.ts";
import { stopScreen } from "../../backends/screens/life_cycle.ts";
import { allScreens } from "../../backends/screens/state_file.ts";
import { requireWritable } from "../../safety/guards/read_only.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { chosenName, screenName } from "./options.ts";

export default defineCommand({
  name: "screen stop",
  summary: "End a private screen and all that runs on it",
  details: "Apps get SIGTERM, and SIGKILL two seconds later. A named screen's HOME and logs are kept.",
  args: { name: screenName, all: arg.flag("Stop every private screen") },
  positional: ["name"],
  examples: [["work"], ["--all"]],
  effect: "manages",
  check({ name, all }) {
    if (name && all) throw new DeskError("usage", "Both a name and --all were given", { hint: "Give one of them." });
  },
  async run({ name, all }, context) {
    requireWritable(context.caller, "stop a screen");
    const names = all ? allScreens().map((screen) => screen.name) : [chosenName(name, context)];
    await Promise.all(names.map((each) =>
      stopScreen(each, context.signal).catch((error: unknown) => {
        if (!all || !isDeskError(error, "no_screen")) throw error;
      })
    ));
    return { name: all ? null : names[0], stopped: names };
  },
  text: ({ stopped }) => stopped.length > 0 ? `Stopped ${stopped.join(", ")}` : "No private screen is running",
});
