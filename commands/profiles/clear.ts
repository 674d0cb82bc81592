import { copiesOn, removeCopy } from "../../backends/profiles/copies.ts";
import { allScreens } from "../../backends/screens/state_file.ts";
import { requireWritable } from "../../safety/guards/read_only.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "profiles clear",
  summary: "Remove the copies of your data from private screens, and end the apps that use them",
  details: "With --screen, only that screen's.",
  args: {},
  examples: [[]],
  effect: "manages",
  async run(_args, { caller, options }) {
    requireWritable(caller, "remove a copy");
    const cleared = allScreens().filter(({ name }) => (options.screen ?? name) === name).flatMap(copiesOn);
    await Promise.all(cleared.map(removeCopy));
    return { cleared };
  },
  text: ({ cleared }) => `Removed ${cleared.length} ${cleared.length === 1 ? "copy" : "copies"}`,
});
