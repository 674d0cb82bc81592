import { defineCommand } from "../kit/define.ts";
import { allRecordings, describe } from "./control.ts";

export default defineCommand({
  name: "record list",
  summary: "List the recordings",
  args: {},
  examples: [[]],
  touches: { looks: true },
  run: () => Promise.resolve({ recordings: allRecordings() }),
  text: ({ recordings }) => recordings.map(describe).join("\n") || "There is no recording",
});
