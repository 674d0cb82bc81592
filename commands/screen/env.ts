import { commandEnvironment, screenVariables } from "../../backends/screens/environment.ts";
import { runningScreen } from "../../backends/screens/find.ts";
import { shellQuote } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { fishQuote } from "../shared/output/fish.ts";
import { chosenName, screenName } from "./options.ts";

export default defineCommand({
  name: "screen env",
  summary: "Print the exports that put a shell's programs on a private screen",
  details:
    'Use it as eval "$(ccdesk screen env work)", best in a subshell. HOME stays yours, so an app that is open on ' +
    "your desktop may hand over to that copy; `launch` has no such trouble.",
  args: { name: screenName, shell: arg.withDefault(arg.choice("The syntax", ["sh", "fish"]), "sh") },
  positional: ["name"],
  examples: [["work"], ["work", "--shell", "fish"]],
  touches: { looks: true },
  run({ name }, context) {
    const screen = runningScreen(chosenName(name, context));
    const kept = commandEnvironment(screen);
    const unset = Object.keys(Deno.env.toObject()).filter((variable) => !(variable in kept) && /^\w+$/.test(variable));
    return Promise.resolve({ name: screen.name, env: screenVariables(screen), unset: unset.sort() });
  },
  text({ env, unset }, { shell }) {
    const isFish = shell === "fish";
    const exports = Object.entries(env).map(([name, value]) =>
      isFish ? `set -gx ${name} ${fishQuote(value)};` : `export ${name}=${shellQuote(value)};`
    );
    return [...unset.map((name) => isFish ? `set -e ${name};` : `unset ${name};`), ...exports].join("\n");
  },
});
