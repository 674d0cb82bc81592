import { usageError } from "../../backends/errors.ts";
import { defineCommand } from "../kit/define.ts";
import { startOptions } from "../screen/options.ts";
import { serverOptions } from "../shared/server_options.ts";

export default defineCommand({
  name: "mcp",
  summary: "Serve the commands as MCP tools, over stdin and stdout",
  details:
    "It works on the person's desktop, on a named private screen with --screen, or on one of its own with --headless.",
  args: { ...serverOptions, size: startOptions.size },
  examples: [[], ["--headless"], ["--read-only"], ["--screen", "work", "--tools", "+read_table,+menu"]],
  touches: {},
  runsSteps: true,
  check({ headless, size }) {
    if (size && !headless) {
      throw usageError("--size is the size of a headless screen", "Add --headless.");
    }
  },
  async run(args, context) {
    await (await import("./server.ts")).serve(args, context);
    return {};
  },
  text: () => "",
});
