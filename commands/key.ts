import { DeskError, isDeskError, usageError } from "../backends/errors.ts";
import { formatCombo, keysOfChord, modifierOf, parseCombo } from "../backends/keys.ts";
import { shorten } from "../backends/text.ts";
import type { KeyCombo, Modifier } from "../backends/types.ts";
import type { Desk, Outcome, Stay } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { checkHold, holdOptions, inWindow, modifiersOf, receiverOf } from "./shared/input/options.ts";
import { confirmOption, inputOptions } from "./shared/options.ts";
import { findWindow } from "./shared/windows/find.ts";

const MAX_PRESSES = 10_000;

/** Keys that go down in turn. All but the last are still down when that is pressed. */
type Chord = KeyCombo[];

function parseChord(text: string, modifiers: Modifier[]): Chord {
  const keys = keysOfChord(text);
  const ordinary = keys.filter((key) => !modifierOf(key));
  if (ordinary.length < 2) return [parseCombo([...modifiers, formatCombo(parseCombo(text))].join("+"))];
  return [...modifiers.map(parseCombo), ...keys];
}

/** One text may hold a sequence, as a model writes it, unless it reads as one chord: "Page Down", "ctrl + s". */
function parseSequence(text: string, modifiers: Modifier[]): Chord[] {
  try {
    return [parseChord(text, modifiers)];
  } catch (error) {
    const words = text.trim().replace(/ +\+ +/g, "+").split(/\s+/);
    if (words.length > 1 && isDeskError(error, "usage")) return words.map((word) => parseChord(word, modifiers));
    throw error;
  }
}

function chordsOf(args: { key: string[]; modifiers: string[] | undefined; repeat: number }): Chord[] {
  const combos = args.key.flatMap((text) => parseSequence(text, modifiersOf(args.modifiers)));
  if (combos.length === 0) {
    throw new DeskError("usage", "No key was given", { hint: "Give one, such as Enter or ctrl+s." });
  }
  if (combos.length * args.repeat <= MAX_PRESSES) return combos;
  throw new DeskError("usage", "That is over the limit of 10,000 key presses", {
    hint: "For text, use `ccdesk type`.",
  });
}

async function letGo(keys: KeyCombo[], desk: Desk): Promise<void> {
  const { keys: held } = await desk.held();
  const other = keys.find(({ key }) => !held.some((each) => each.key === key));
  if (!other) return await desk.letGo(keys);
  throw usageError(`${formatCombo(other)} is not down`, "Press it with --down, in the same batch, flow or connection.");
}

export default defineCommand({
  name: "key",
  summary: "Press keys or shortcuts, one after another",
  details: "Names are in any letter case, so a capital is shift+a. After a shortcut that may move the focus, such as " +
    "ctrl+l, it returns once the app has acted on it. A chord may have several ordinary keys, as w+d has.",
  args: {
    key: arg.list("A key or a chord, such as Enter, F5, ctrl+shift+t or ctrl++", "COMBO"),
    modifiers: arg.optional(arg.list("Modifiers to add to each", "KEYS")),
    repeat: arg.withDefault(arg.integer("How many times to press them all", { min: 1, max: MAX_PRESSES }), 1),
    hold_ms: arg.withDefault(arg.integer("How long to keep each down", { min: 0, max: 60_000 }), 0),
    ...holdOptions,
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
    listed: {
      key: "Such as Enter, ctrl+s",
      modifiers: "",
      repeat: "",
      down: "",
      up: "",
      confirm: "Needed for keys that close things",
    },
  },
  check(args) {
    chordsOf(args);
    checkHold(args, args.repeat > 1 || args.hold_ms > 0);
  },
  async run(args, context) {
    const { repeat, hold_ms: holdMs } = args;
    const chords = chordsOf(args);
    const pressed = chords.map((chord) => chord.map(formatCombo).join("+")).join(" ");
    const singly = chords.flat().flatMap((combo) => keysOfChord(formatCombo(combo)));
    const desk = await context.desk();
    if (args.up) return await letGo(singly, desk).then(() => ({ pressed, window: null, outcome: "sent" }));
    const window = args.window === undefined ? undefined : await findWindow(args.window, context);
    const isSimple = !args.down && chords.every(({ length }) => length === 1);
    if (isSimple) {
      return {
        pressed,
        window: receiverOf(await desk.act({ kind: "keys", combos: chords.flat(), repeat, holdMs, window })),
      };
    }
    using _seat = await desk.holdSeat();
    const aimed = { kind: "keys", repeat: 1, holdMs: 0, window } as const;
    let outcome: Pick<Outcome, "window"> = { window: null };
    const keepDown = async (keys: KeyCombo[], stays: Stay): Promise<KeyCombo[]> => {
      const { keys: held } = await desk.held();
      const fresh = keys.filter(({ key }) => !held.some((each) => each.key === key));
      for (const combo of fresh) outcome = await desk.act({ ...aimed, combos: [combo], stays });
      return fresh;
    };
    if (args.down) await keepDown(singly, "beyond");
    for (const chord of args.down ? [] : Array.from({ length: repeat }, () => chords).flat()) {
      const held = await keepDown(chord.slice(0, -1), "call");
      outcome = await desk.act({ ...aimed, combos: chord.slice(-1), holdMs });
      await desk.letGo(held);
    }
    return { pressed, window: receiverOf(outcome) };
  },
  text: ({ pressed, window }, { repeat, down, up }) => {
    if (down || up) return `${down ? "Holding" : "Let go of"} ${shorten(pressed, 200)}${inWindow(window)}`;
    return `Pressed ${shorten(pressed, 200)}${repeat > 1 ? ` ${repeat} times` : ""}${inWindow(window)}`;
  },
});
