import * as arg from "../kit/args.ts";
import { defineCommand } from "../kit/define.ts";
import { grammarOf } from "./grammar.ts";
import { shownCommands } from "./outline.ts";
import { SHELLS } from "./shells.ts";

export default defineCommand({
  name: "completions",
  summary: "Print a shell's completion script",
  details: "Save it as ~/.local/share/bash-completion/completions/ccdesk, as _ccdesk in a folder of zsh's fpath, or " +
    "as ~/.config/fish/completions/ccdesk.fish.",
  args: { shell: arg.choice("The shell", ["bash", "zsh", "fish"]) },
  positional: ["shell"],
  examples: [["bash"], ["fish"]],
  touches: { looks: true },
  unlogged: () => true,
  run: async ({ shell }, { registry }) => ({ script: SHELLS[shell](grammarOf(await shownCommands(registry))) }),
  text: ({ script }) => script,
});
