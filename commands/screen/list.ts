import { allScreens } from "../../backends/screens/state_file.ts";
import { defineCommand } from "../kit/define.ts";
import { describeAll, summarise } from "./describe.ts";

export default defineCommand({
  name: "screen list",
  summary: "List the private screens",
  details: "Those of headless servers and of `screen run` are marked temporary. A crashed one is listed until it is " +
    "stopped or started again.",
  args: {},
  examples: [[], ["--json"]],
  touches: { looks: true },
  run: () => Promise.resolve({ screens: allScreens().map(summarise) }),
  text: ({ screens }) => describeAll(screens),
});
