import { removeIcon } from "../../backends/vision/icons/store.ts";
import { requireWritable } from "../../safety/guards/read_only.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "icon remove",
  summary: "Remove a saved icon",
  args: { name: arg.name("The icon's name") },
  positional: ["name"],
  examples: [["bold"]],
  effect: "manages",
  run({ name }, context) {
    requireWritable(context.caller, "remove an icon");
    return Promise.resolve({ removed: removeIcon(name).name });
  },
  text: ({ removed }) => `Removed the icon ${removed}`,
});
