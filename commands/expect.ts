import { usageError } from "../backends/errors.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { parseState } from "./shared/elements/states.ts";
import { checkTarget, elementArg, whichOptions } from "./shared/elements/target.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { conditionOf } from "./shared/text/conditions.ts";
import { checkWanted, ocrOptions } from "./shared/text/options.ts";
import { lookAgainUntil } from "./shared/look_until.ts";

export default defineCommand({
  name: "expect",
  summary: "Wait for a text, a window, or an element's value or state, or until it has gone",
  details: "It waits 5 s unless --timeout says otherwise. A failure is exit 7, and says what was there instead.",
  args: {
    text: arg.optional(arg.text("Words that must be on the screen, or in the window or element")),
    window: windowArg,
    element: arg.optional(elementArg),
    ...whichOptions,
    value: arg.optional(arg.text("The element's exact value", "TEXT", { isPrivate: true })),
    state: arg.optional(arg.list("A state of the element, such as checked, enabled or not-focused", "STATE")),
    gone: arg.flag("Wait until it is no longer there"),
    new: arg.flag("Count only what a terminal has shown after the line that was last typed into it"),
    ...ocrOptions,
    ...waitOptions,
  },
  positional: ["text"],
  examples: [
    ["Saved"],
    ["Loading", "--gone", "--timeout", "1m"],
    ["--window", "Save As"],
    ["passed", "--new"],
    ["--element", "Email", "--value", "zoe@example.org"],
    ["--element", "button:Submit", "--state", "enabled"],
    ["--element", "icon:spinner", "--gone"],
  ],
  touches: { looks: true },
  tool: {
    name: "wait_for",
    standard: true,
    description: "Wait for text, a window, or an element's value or state.",
    asText: ["state"],
    listed: {
      text: "",
      window: "",
      element: "",
      value: "",
      state: "",
      gone: "",
      new: "Terminal output after the typed line",
      timeout: "Seconds",
    },
  },
  check(args) {
    const { text, window, element, value, state, nth, gone } = args;
    checkTarget(element, args);
    if ((text ?? window ?? element) === undefined) {
      throw usageError("There is nothing to wait for", "Give a text, --window or --element.");
    }
    if (text !== undefined) checkWanted(text);
    state?.forEach(parseState);
    const hasDetail = (value ?? state) !== undefined;
    if ((hasDetail || nth !== undefined) && element === undefined) {
      throw usageError("--value, --state and --nth are about an element", "Name it with --element.");
    }
    if (args.new && (gone || hasDetail || text === undefined)) {
      throw usageError("--new waits for a text to come", "Give a text, and no --gone, --value or --state.");
    }
    if (hasDetail && gone) {
      throw usageError("--gone cannot go with --value or --state", "For the opposite of a state, write not-checked.");
    }
    if (element?.startsWith("icon:") && (hasDetail || text !== undefined)) {
      throw usageError("An icon has no text, value or state", "Wait for the icon alone.");
    }
  },
  async run(args, context) {
    const start = performance.now();
    const met = await lookAgainUntil(context, await conditionOf(args, context));
    return { waited_ms: Math.round(performance.now() - start), ...met };
  },
  text: ({ met, waited_ms }) => `${met} (after ${waited_ms} ms)`,
});
