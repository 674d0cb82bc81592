import { oneLine } from "../../backends/text.ts";
import { savedIcons } from "../../backends/vision/icons/store.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "icon list",
  summary: "List the saved icons",
  args: {},
  examples: [[]],
  touches: { looks: true },
  run: () => Promise.resolve({ icons: savedIcons() }),
  text: ({ icons }) => icons.map(({ name, path }) => `${name} ${oneLine(path)}`).join("\n") || "No icons are saved",
});
