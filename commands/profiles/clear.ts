import { copiesOn, removeCopy } from "../../backends/profiles/copies.ts";
import { allScreens, type ScreenState } from "../../backends/screens/state_file.ts";
import { type Context, defineCommand } from "../kit/define.ts";

function screensWithCopies({ options }: Context): ScreenState[] {
  return allScreens().filter((screen) =>
    (options.screen ?? screen.name) === screen.name && copiesOn(screen).length > 0
  );
}

export default defineCommand({
  name: "profiles clear",
  summary: "Remove the copies of your data from private screens, and end the apps that use them",
  details: "With --screen, only that screen's.",
  args: {},
  examples: [[]],
  touches: { state: "remove a copy", screens: (_args, context) => screensWithCopies(context).map(({ name }) => name) },
  async run(_args, context) {
    const cleared = screensWithCopies(context).flatMap(copiesOn);
    await Promise.all(cleared.map(removeCopy));
    return { cleared };
  },
  text: ({ cleared }) => `Removed ${cleared.length} ${cleared.length === 1 ? "copy" : "copies"}`,
});
