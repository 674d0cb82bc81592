import { VERSION } from "../backends/version.ts";
import { defineCommand } from "./kit/define.ts";

export default defineCommand({
  name: "version",
  summary: "Print the version",
  args: {},
  examples: [[]],
  touches: { looks: true },
  run: () => Promise.resolve({ version: VERSION, deno: Deno.version.deno }),
  text: ({ version }) => `ccdesk ${version}`,
});
