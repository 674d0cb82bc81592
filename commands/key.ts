import { DeskError, isDeskError } from "../backends/errors.ts";
import { formatCombo, parseCombo } from "../backends/keys.ts";
import { shorten } from "../backends/text.ts";
import type { KeyCombo } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { confirmOption, inputOptions } from "./shared/options.ts";
import { findWindow } from "./shared/windows/find.ts";

const MAX_PRESSES = 10_000;

/** One text may hold a sequence, as a model writes it, unless it reads as one chord: "Page Down", "ctrl + s". */
function parseSequence(text: string): KeyCombo[] {
  try {
    return [parseCombo(text)];
  } catch (error) {
    const words = text.trim().replace(/ +\+ +/g, "+").split(/\s+/);
    if (words.length > 1 && isDeskError(error, "usage")) return words.map(parseCombo);
    throw error;
  }
}

function combosOf(args: { key: string[]; modifiers: string[] | undefined; repeat: number }): KeyCombo[] {
  const modifiers = modifiersOf(args.modifiers);
  const combos = args.key.flatMap(parseSequence).map((combo) =>
    parseCombo([...modifiers, formatCombo(combo)].join("+"))
  );
  if (combos.length === 0) {
    throw new DeskError("usage", "No key was given", { hint: "Give one, such as Enter or ctrl+s." });
  }
  if (combos.length * args.repeat <= MAX_PRESSES) return combos;
  throw new DeskError("usage", "That is over the limit of 10,000 key presses", {
    hint: "For text, use `ccdesk type`.",
  });
}

export default defineCommand({
  name: "key",
  summary: "Press keys or shortcuts, one after another",
  details: "Names are in any letter case, so a capital is shift+a. After a shortcut that may move the focus, such as " +
    "ctrl+l, it returns once the app has acted on it.",
  args: {
    key: arg.list("A key or a chord, such as Enter, F5, ctrl+shift+t or ctrl++", "COMBO"),
    modifiers: arg.optional(arg.list("Modifiers to add to each", "KEYS")),
    repeat: arg.withDefault(arg.integer("How many times to press them all", { min: 1, max: MAX_PRESSES }), 1),
    hold_ms: arg.withDefault(arg.integer("How long to keep each down", { min: 0, max: 60_000 }), 0),
    ...confirmOption,
    ...inputOptions,
  },
  positional: ["key"],
  examples: [["Enter"], ["ctrl+a", "ctrl+c"], ["Down", "--repeat", "5"], ["space", "--hold-ms", "500"]],
  touches: { input: true },
  tool: {
    name: "press_key",
    standard: true,
    description: "Press keys or shortcuts in turn.",
    asText: ["key"],
    listed: { key: "Such as Enter, ctrl+s", modifiers: "", repeat: "", confirm: "Needed for keys that close things" },
  },
  check: (args) => void combosOf(args),
  async run(args, context) {
    const combos = combosOf(args);
    const window = args.window === undefined ? undefined : await findWindow(args.window, context);
    const desk = await context.desk();
    const outcome = await desk.act({ kind: "keys", combos, repeat: args.repeat, holdMs: args.hold_ms, window });
    return { pressed: combos.map(formatCombo).join(" "), window: receiverOf(outcome) };
  },
  text: ({ pressed, window }, { repeat }) => {
    return `Pressed ${shorten(pressed, 200)}${repeat > 1 ? ` ${repeat} times` : ""}${inWindow(window)}`;
  },
});
