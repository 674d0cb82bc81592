import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { commandHelp, overview, usageLine } from "./kit/help.ts";
import { loadAll, unknownCommand } from "./kit/lookup.ts";

export default defineCommand({
  name: "help",
  summary: "List the commands, or explain one with examples",
  args: { command: arg.withDefault(arg.list("A command's name", "COMMAND"), []) },
  positional: ["command"],
  examples: [[], ["click"], ["screen", "start"]],
  touches: { looks: true },
  async run({ command }, { registry }) {
    const wanted = command.join(" ");
    const named = Object.entries(registry).filter(([name]) => wanted === "" || `${name} `.startsWith(`${wanted} `));
    if (named.length === 0) throw await unknownCommand(command, registry);
    const commands = (await loadAll(Object.fromEntries(named))).filter(({ hidden }) => !hidden);
    return {
      commands: commands.map((each) => ({ name: each.name, summary: each.summary, usage: usageLine(each) })),
      help: wanted === "" ? overview(commands) : commands.map(commandHelp).join("\n\n\n"),
    };
  },
  text: ({ help }) => help,
});
