import { defineCommand } from "./kit/define.ts";
import { actOn } from "./shared/elements/act_on.ts";
import { parseWanted } from "./shared/elements/names.ts";
import { elementLine } from "./shared/elements/describe.ts";
import { takeFocus } from "./shared/elements/focusing.ts";
import { elementArg, nthArg } from "./shared/elements/locate.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { windowSummary } from "./shared/windows/find.ts";

export default defineCommand({
  name: "focus",
  summary: "Give an element the keyboard, and check that it has it",
  args: { ref: elementArg, nth: nthArg, ...inputOptions, ...waitOptions },
  positional: ["ref"],
  examples: [["Email"], ["text field:", "--window", "Editor"]],
  touches: { input: true },
  tool: { name: "focus_element", standard: false, listed: { ref: "e12, a name, or role:name", window: "", nth: "" } },
  check: ({ ref }) => void parseWanted(ref),
  async run({ ref, window, nth }, context) {
    return await actOn({ element: ref, window, nth }, context, {}, async (handle) => {
      await takeFocus(handle);
      return { element: await handle.summary(), window: windowSummary(handle.window), outcome: outcomeOf(true) };
    });
  },
  text: ({ element }) => `Focused ${elementLine(element)}`,
});
