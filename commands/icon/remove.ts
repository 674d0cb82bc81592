import { removeIcon } from "../../backends/vision/icons/store.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "icon remove",
  summary: "Remove a saved icon",
  args: { name: arg.name("The icon's name") },
  positional: ["name"],
  examples: [["bold"]],
  touches: { state: "remove an icon" },
  run({ name }) {
    return Promise.resolve({ removed: removeIcon(name).name });
  },
  text: ({ removed }) => `Removed the icon ${removed}`,
});
