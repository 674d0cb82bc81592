import { DeskError } from "../backends/errors.ts";
import { MAX_TYPED_CHARACTERS, parseCombo, typeableText } from "../backends/keys.ts";
import { decodeText } from "../backends/os/files.ts";
import { countCharacters, plural, quote } from "../backends/text.ts";
import type { Element, WindowInfo } from "../backends/types.ts";
import { sameWindow } from "../backends/window_state.ts";
import { isPopupOf, nameOf } from "../safety/windows/family.ts";
import type { Desk, Typed } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { describeElement } from "./shared/elements/describe.ts";
import { inWindow, outcomeOf, receiverOf } from "./shared/input/options.ts";
import { typeOver } from "./shared/input/replace.ts";
import { inputOptions } from "./shared/options.ts";
import { findWindow } from "./shared/windows/find.ts";

/** Four bytes for each character, and a byte order mark. */
const MAX_INPUT_BYTES = 4 * MAX_TYPED_CHARACTERS + 4;

async function readText(
  { text, secret }: { text: string | undefined; secret: boolean },
  context: Context,
): Promise<string> {
  // Over MCP there is no stdin, and a dash is a dash.
  if (text !== undefined && (text !== "-" || context.caller.via === "mcp")) return typeableText(text);
  const input = decodeText(await context.readInput("-", MAX_INPUT_BYTES), "The text on stdin");
  if (!secret) return typeableText(input);
  const password = input.replace(/\r?\n$/, "");
  // A newline or a tab would send the rest of it to the next field, where it may be shown.
  if (password !== "" && !/\p{Cc}/u.test(password)) return typeableText(password);
  const message = `The secret on stdin ${password ? "has more than one line, or a control character" : "is empty"}`;
  throw new DeskError("usage", message, {
    hint: "Give the secret alone, as in: pass show mail | head -n 1 | ccdesk type --secret",
  });
}

/** Enter must not answer a window or press a button that came forward while the text was typed. */
async function requireStillFocused(window: WindowInfo | null, holder: Element | undefined, desk: Desk): Promise<void> {
  if (holder && !holder.role.endsWith("field")) {
    const hint = "Press it with `ccdesk click-element` if that is what you mean.";
    throw new DeskError("wrong_window", `The app moved the focus to ${describeElement(holder)}`, { hint });
  }
  if (!window) return;
  const now = await desk.focused();
  if (now && (sameWindow(now, window) || isPopupOf(now, window))) return;
  throw new DeskError("wrong_window", `Enter would reach ${nameOf(now)}, not ${nameOf(window)}`, {
    hint: "Look at that window with `ccdesk tree` before you go on: it may be a dialog that needs an answer.",
  });
}

function remarksOn(result: Omit<Typed, "moves"> & { focus_moved?: Pick<Element, "role" | "name">[] }): string[] {
  const { verified, holds, focus_moved = [] } = result;
  const differs = holds === undefined ? "the field holds something else" : `the field holds ${quote(holds)}`;
  return [
    ...focus_moved.length > 0 ? [`The focus moved on to ${focus_moved.map(describeElement).join(", then ")}.`] : [],
    ...verified === false ? [`Not verified: ${differs}.`] : [],
  ];
}

export default defineCommand({
  name: "type",
  summary: "Type text exactly, on any keyboard layout",
  details:
    "A newline presses Enter and a tab presses Tab. Other control characters are refused before anything is typed. " +
    "Each field is read back: `verified` is false where the app changed the text, and null where it cannot be read.",
  args: {
    text: arg.optional(arg.text("The text; stdin when it is - or left out")),
    submit: arg.flag("Press Enter afterwards"),
    replace: arg.flag("Replace what the field holds"),
    verify: arg.flag(
      "Fail with exit 17, before any Enter of --submit, unless the field is read back and holds the text",
    ),
    secret: arg.flag("Read a password from stdin, less one trailing newline, and log only its length"),
    delay_ms: arg.optional(
      arg.integer("A pause after each character, for an app that needs one", { min: 0, max: 10_000 }),
    ),
    ...inputOptions,
  },
  positional: ["text"],
  examples: [["Zoë 👩‍💻"], ["example.org", "--replace", "--submit"], ["--secret", "--window", "Login"]],
  touches: { input: true },
  tool: {
    name: "type_text",
    standard: true,
    description: "Type into the focused field. Prefer set_value.",
    listed: { text: "", submit: "Then press Enter", replace: "Clear it first" },
    required: ["text"],
    cliOnly: ["secret"],
  },
  check({ text, secret }) {
    if (text === undefined || text === "-") return;
    if (!secret) return void typeableText(text);
    throw new DeskError("usage", "A secret is read from stdin, since other programs can see a command's arguments", {
      hint: "Pipe it in, as in: pass show mail | head -n 1 | ccdesk type --secret",
    });
  },
  async run(args, context) {
    const text = await readText(args, context);
    const window = args.window === undefined ? undefined : await findWindow(args.window, context);
    const desk = await context.desk();
    using _seat = args.replace || args.submit ? await desk.holdSeat() : undefined;
    const action = {
      kind: "text",
      text,
      delayMs: args.delay_ms,
      secret: args.secret,
      readsBack: true,
      window,
    } as const;
    const outcome = await (args.replace ? typeOver(action, desk) : desk.act(action));
    const typed = countCharacters(text);
    const { moves = [], ...reading } = outcome.typed ?? { verified: null };
    const focus_moved = moves.map(({ to: { role, name }, sent }) => ({ role, name, sent }));
    const result = {
      typed_chars: typed,
      ...reading,
      ...moves.length > 0 && { focus_moved },
      window: receiverOf(outcome),
    };
    if (args.verify && !result.verified) {
      const why = result.verified === null ? "The field cannot be read back." : remarksOn(result).join(" ");
      throw new DeskError(
        "no_effect",
        `The text was typed${args.submit ? " but not submitted" : ""}. ${why.slice(0, -1)}`,
        {
          hint: "Look at the field with `ccdesk read`, or try `ccdesk set-value`.",
          details: { ...result, sent: typed },
        },
      );
    }
    if (args.submit) {
      // A script's Enter is for whatever the app has put forward.
      const holder = context.caller.kind === "agent" ? moves.at(-1)?.to : undefined;
      const confirm = args.force ? undefined : () => requireStillFocused(outcome.window, holder, desk);
      const combos = [parseCombo("Return")];
      await desk.act({ kind: "keys", combos, repeat: 1, holdMs: 0, window, confirm }).catch((error: unknown) => {
        if (!(error instanceof DeskError)) throw error;
        const message = `The text was typed, but not submitted. ${error.message}`;
        throw error.with({ message, details: { ...error.details, sent: typed } });
      });
    }
    // What an Enter did is not known.
    return { ...result, outcome: outcomeOf(result.verified === true && !args.submit && !text.endsWith("\n")) };
  },
  text: (result, { submit }) => {
    const typed = `Typed ${plural(result.typed_chars, "character")}${submit ? " and Enter" : ""}`;
    return [typed + inWindow(result.window), ...remarksOn(result)].join("\n");
  },
});
