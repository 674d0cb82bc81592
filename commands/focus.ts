import { defineCommand } from "./kit/define.ts";
import { actOn } from "./shared/elements/act_on.ts";
import { elementLine } from "./shared/elements/describe.ts";
import { takeFocus } from "./shared/elements/focusing.ts";
import { checkTarget, elementArg, targetOf, whichOptions } from "./shared/elements/target.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { windowSummary } from "./shared/windows/find.ts";

export default defineCommand({
  name: "focus",
  summary: "Give an element the keyboard, and check that it has it",
  args: { ref: elementArg, ...whichOptions, ...inputOptions, ...waitOptions },
  positional: ["ref"],
  examples: [["Email"], ["text field:", "--window", "Editor"]],
  touches: { input: true },
  tool: { name: "focus_element", standard: false, listed: { ref: "e12, a name, or role:name", window: "", nth: "" } },
  check: (args) => checkTarget(args.ref, args),
  async run(args, context) {
    return await actOn(targetOf(args.ref, args), context, {}, async (handle) => {
      await takeFocus(handle);
      return { element: await handle.summary(), window: windowSummary(handle.window), outcome: outcomeOf(true) };
    });
  },
  text: ({ element }) => `Focused ${elementLine(element)}`,
});
