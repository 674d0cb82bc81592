import { DeskError } from "../backends/errors.ts";
import { decodeText } from "../backends/os/files.ts";
import { countCharacters, oneLine, plural, shorten } from "../backends/text.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";

const MAX_BYTES = 16 * 2 ** 20;
/** More than this would fill a model's context, or a terminal. */
const MAX_SHOWN_CHARACTERS = 20_000;

function checkText(text: string): void {
  if (!text.isWellFormed()) {
    throw new DeskError("usage", "The text has half of a surrogate pair", { hint: "Give whole characters." });
  }
  if (3 * text.length > MAX_BYTES && new TextEncoder().encode(text).length > MAX_BYTES) {
    throw new DeskError("usage", `The text is over the clipboard's limit of ${MAX_BYTES / 2 ** 20} MiB`, {
      hint: "Split it into smaller parts.",
    });
  }
}

async function textToSet(given: string | undefined, context: Context): Promise<string> {
  if (given !== undefined && (given !== "-" || context.caller.via === "mcp")) return given;
  if (context.caller.via === "mcp") throw new DeskError("usage", "set needs a text", { hint: "Pass it as `text`." });
  const text = decodeText(await context.readInput("-", MAX_BYTES), "The text on stdin");
  checkText(text);
  return text;
}

/** Line breaks and tabs stay; all else that could steer a terminal is spelt out. */
function show(text: string): string {
  const shown = shorten(text, MAX_SHOWN_CHARACTERS);
  const cut = shown === text ? "" : `\n(the first ${MAX_SHOWN_CHARACTERS} of ${countCharacters(text)} characters)`;
  return shown.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, oneLine) + cut;
}

export default defineCommand({
  name: "clipboard",
  summary: "Get or set the clipboard's text",
  details: "`set` reads stdin when it has no TEXT, and the text stays after ccdesk has left. Into a pipe or a file, " +
    "`get` writes the text exactly, with no newline added. A clipboard that holds something else than text is exit 6.",
  args: {
    action: arg.choice("What to do", ["get", "set"]),
    text: arg.optional(arg.text("The text to set; - or none for stdin", "TEXT", { isPrivate: true })),
    primary: arg.flag("Use the selection that a middle click pastes"),
  },
  positional: ["action", "text"],
  examples: [["get"], ["set", "Hello"], ["get", "--primary"]],
  effect: "manages",
  tool: { name: "clipboard", standard: true, listed: { action: "", text: "" } },
  check({ action, text }) {
    if (text === undefined) return;
    if (action === "get") throw new DeskError("usage", "clipboard get takes no text", { hint: "Did you mean set?" });
    checkText(text);
  },
  async run({ action, text: given, primary }, context): Promise<{ text: string } | { set_chars: number }> {
    const selection = primary ? "primary" : "clipboard";
    const desk = await context.desk();
    if (action === "set") {
      const text = await textToSet(given, context);
      await desk.act({ kind: "clipboard", selection, text });
      return { set_chars: countCharacters(text) };
    }
    const content = await desk.clipboard(selection);
    const name = primary ? "The primary selection" : "The clipboard";
    if (content.kind === "other") {
      throw new DeskError(
        "not_found",
        `${name} holds no text, only ${oneLine(shorten(content.types.join(", "), 200))}`,
        {
          hint: "Copy some text first.",
          details: { types: content.types },
        },
      );
    }
    if (content.kind === "empty") context.note(`${name} is empty.`);
    return { text: content.kind === "text" ? content.text : "" };
  },
  text: (result) => "text" in result ? show(result.text) : `Copied ${plural(result.set_chars, "character")}`,
  exact: (result) => "text" in result ? result.text : undefined,
});
