import { isDeskError, usageError } from "../../backends/errors.ts";
import { stopScreen } from "../../backends/screens/life_cycle.ts";
import { allScreens } from "../../backends/screens/state_file.ts";
import * as arg from "../kit/args.ts";
import { type Context, defineCommand } from "../kit/define.ts";
import { chosenName, screenName } from "./options.ts";

function namesOf({ name, all }: { name: string | undefined; all: boolean }, context: Context): string[] {
  return all ? allScreens().map((screen) => screen.name) : [chosenName(name, context)];
}

export default defineCommand({
  name: "screen stop",
  summary: "End a private screen and all that runs on it",
  details: "Apps get SIGTERM, and SIGKILL two seconds later. A named screen's HOME and logs are kept.",
  args: { name: screenName, all: arg.flag("Stop every private screen") },
  positional: ["name"],
  examples: [["work"], ["--all"]],
  touches: { state: "stop a screen", screens: namesOf },
  check({ name, all }) {
    if (name && all) throw usageError("Both a name and --all were given", "Give one of them.");
  },
  async run(args, context) {
    const [{ all }, names] = [args, namesOf(args, context)];
    await Promise.all(names.map((each) =>
      stopScreen(each, context.signal).catch((error: unknown) => {
        if (!all || !isDeskError(error, "no_screen")) throw error;
      })
    ));
    return { name: all ? null : names[0], stopped: names };
  },
  text: ({ stopped }) => stopped.length > 0 ? `Stopped ${stopped.join(", ")}` : "No private screen is running",
});
