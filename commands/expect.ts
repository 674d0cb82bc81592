import { usageError } from "../backends/errors.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { parseState } from "./shared/elements/states.ts";
import { checkTarget, elementArg, whichOptions } from "./shared/elements/target.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { conditionOf } from "./shared/text/conditions.ts";
import type { Expectation } from "./shared/text/element_condition.ts";
import { checkWanted, ocrOptions } from "./shared/text/options.ts";
import { lookAgainUntil } from "./shared/look_until.ts";

function checkCombination(args: Expectation): void {
  const given = (...keys: (keyof Expectation)[]): string[] =>
    keys.filter((key) => args[key] !== undefined && args[key] !== false);
  const refuse = (key: keyof Expectation, ...others: (keyof Expectation)[]): void => {
    const [other] = given(key).length > 0 ? given(...others) : [];
    if (other) {
      throw usageError(
        `--${key} cannot go with ${other === "text" ? "a text" : `--${other}`}`,
        "Wait for each in a call of its own.",
      );
    }
  };
  refuse("picture", "text", "value", "state", "matches", "count", "gone", "new");
  refuse("count", "gone", "value", "state", "nth", "new");
  refuse("matches", "text", "value");
  if (args.matches === "") throw usageError("The expression is empty", "For an empty value, write ^$.");
  const [stray] = args.picture === undefined ? given("tolerance", "update", "differences") : [];
  if (stray) throw usageError(`--${stray} is about a picture`, "Name it with --picture.");
}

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
    matches: arg.optional(
      arg.text("A regular expression, in any letter case, for the element's value or the text", "REGEX"),
    ),
    count: arg.optional(
      arg.integer("How many such elements, texts or windows there must be", { min: 0, max: 100_000 }),
    ),
    picture: arg.optional(arg.path("A PNG that the window or the element must look like, but for its caret")),
    tolerance: arg.optional(arg.number("The share of its pixels that may differ, in percent", { min: 0, max: 100 })),
    update: arg.flag("Write the picture, where it is missing or differs"),
    differences: arg.optional(
      arg.path("Where a failure leaves NAME.actual.png and NAME.diff.png; by default beside it", "DIR"),
    ),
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
    ["--element", "Total", "--matches", "^\\d+ items$"],
    ["--element", "list item:", "--within", "Cart", "--count", "3"],
    ["--window", "Signup", "--picture", "signup.png"],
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
    cliOnly: ["picture", "tolerance", "update", "differences"],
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
    if ((text ?? window ?? element ?? args.matches ?? args.picture) === undefined) {
      throw usageError("There is nothing to wait for", "Give a text, --window or --element.");
    }
    if (text !== undefined) checkWanted(text);
    state?.forEach(parseState);
    checkCombination(args);
    const hasDetail = (value ?? state) !== undefined;
    if ((hasDetail || nth !== undefined) && element === undefined) {
      throw usageError("--value, --state and --nth are about an element", "Name it with --element.");
    }
    if (args.new && (gone || hasDetail || (text ?? args.matches) === undefined)) {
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
