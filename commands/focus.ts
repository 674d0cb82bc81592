import { defineCommand } from "./kit/define.ts";
import { parseWanted } from "./shared/elements/names.ts";
import { elementLine } from "./shared/elements/describe.ts";
import { takeFocus } from "./shared/elements/focusing.ts";
import { Handle } from "./shared/elements/handle.ts";
import { elementArg, locate, nthArg } from "./shared/elements/locate.ts";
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
    const handle = await Handle.of(await locate({ element: ref, window, nth }, context, { toAct: true }), context);
    await takeFocus(handle);
    return { element: await handle.summary(), window: windowSummary(handle.window) };
  },
  text: ({ element }) => `Focused ${elementLine(element)}`,
});
