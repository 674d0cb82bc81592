import { DeskError } from "../backends/errors.ts";
import { MAX_TYPED_CHARACTERS, parseCombo, typeableText } from "../backends/keys.ts";
import { decodeText } from "../backends/os/files.ts";
import { countCharacters, plural } from "../backends/text.ts";
import type { WindowInfo } from "../backends/types.ts";
import { sameWindow } from "../backends/window_state.ts";
import { nameOf, sameApp } from "../safety/windows/family.ts";
import type { Desk, Outcome } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { inWindow, receiverOf } from "./shared/input/options.ts";
import { inputOptions } from "./shared/options.ts";
import { findWindow } from "./shared/windows/find.ts";

/** Four bytes for each character, and a byte order mark. */
const MAX_INPUT_BYTES = 4 * MAX_TYPED_CHARACTERS + 4;
const TERMINAL =
  /term(inal|inator|ite)?\b|rxvt|^(konsole|alacritty|kitty|foot|footclient|st|st-256color|tilix|kgx)$|ghostty|ptyxis/i;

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

/** In a terminal ctrl+a selects nothing: it goes to the start of the line. */
function keysThatClear(window: WindowInfo | null, isFollowedByText: boolean): string[] {
  if (TERMINAL.test(window?.class ?? "")) return ["ctrl+e", "ctrl+u"];
  return isFollowedByText ? ["ctrl+a"] : ["ctrl+a", "BackSpace"];
}

/** Enter must not answer a window that came up while the text was typed. */
async function requireStillFocused(window: WindowInfo | null, desk: Desk): Promise<void> {
  if (!window) return;
  const now = await desk.focused();
  if (now && (sameWindow(now, window) || now.kind === "popup" && sameApp(now, window))) return;
  throw new DeskError("wrong_window", `Enter would reach ${nameOf(now)}, not ${nameOf(window)}`, {
    hint: "Look at that window with `ccdesk tree` before you go on: it may be a dialog that needs an answer.",
  });
}

export default defineCommand({
  name: "type",
  summary: "Type text exactly, on any keyboard layout",
  details:
    "A newline presses Enter and a tab presses Tab. Other control characters are refused before anything is typed.",
  args: {
    text: arg.optional(arg.text("The text; stdin when it is - or left out")),
    submit: arg.flag("Press Enter afterwards"),
    replace: arg.flag("Replace what the field holds"),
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
    const press = (names: string[], more: { replaces?: boolean; confirm?(): Promise<void> }): Promise<Outcome> => {
      return desk.act({ kind: "keys", combos: names.map(parseCombo), repeat: 1, holdMs: 0, window, ...more });
    };
    using _seat = args.replace || args.submit ? await desk.holdSeat() : undefined;
    // Enter and Tab do not replace a selection in every field.
    if (args.replace) {
      await press(keysThatClear(window ?? await desk.focused(), /^[^\n\t]/.test(text)), { replaces: true });
    }
    const outcome = await desk.act({ kind: "text", text, delayMs: args.delay_ms, secret: args.secret, window });
    const typed = countCharacters(text);
    if (args.submit) {
      const confirm = args.force ? undefined : () => requireStillFocused(outcome.window, desk);
      await press(["Return"], { confirm }).catch((error: unknown) => {
        if (!(error instanceof DeskError)) throw error;
        const message = `The text was typed, but not submitted. ${error.message}`;
        throw error.with({ message, details: { ...error.details, sent: typed } });
      });
    }
    return { typed_chars: typed, window: receiverOf(outcome) };
  },
  text: ({ typed_chars, window }, { submit }) => {
    return `Typed ${plural(typed_chars, "character")}${submit ? " and Enter" : ""}${inWindow(window)}`;
  },
});
