import { DeskError, usageError } from "../backends/errors.ts";
import { decodeText } from "../backends/os/files.ts";
import { countCharacters, oneLine, plural, shorten } from "../backends/text.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";

const MAX_BYTES = 16 * 2 ** 20;
const PAGE_BYTES = 8000;

function checkText(text: string): void {
  if (!text.isWellFormed()) {
    throw usageError("The text has half of a surrogate pair", "Give whole characters.");
  }
  if (3 * text.length > MAX_BYTES && new TextEncoder().encode(text).length > MAX_BYTES) {
    const hint = "Split it into smaller parts.";
    throw usageError(`The text is over the clipboard's limit of ${MAX_BYTES / 2 ** 20} MiB`, hint);
  }
}

async function textToSet(given: string | undefined, context: Context): Promise<string> {
  if (given !== undefined && (given !== "-" || context.caller.via === "mcp")) return given;
  if (context.caller.via === "mcp") throw usageError("set needs a text", "Pass it as `text`.");
  const text = decodeText(await context.readInput("-", MAX_BYTES), "The text on stdin");
  checkText(text);
  return text;
}

/** The text in parts that each fit one result, cut between characters. */
function pagesOf(text: string): string[] {
  const room = new Uint8Array(PAGE_BYTES);
  const pages: string[] = [];
  for (let at = 0; at < text.length; at += pages[pages.length - 1].length) {
    pages.push(text.slice(at, at + new TextEncoder().encodeInto(text.slice(at, at + PAGE_BYTES + 1), room).read));
  }
  return pages;
}

function onePage(text: string, page: number, context: Context): string {
  const pages = pagesOf(text);
  if (page > pages.length) {
    const hint = "Ask for an earlier one.";
    throw usageError(`There is no page ${page}: the text has ${plural(pages.length, "page")}`, hint);
  }
  if (pages.length > 1) context.note(`This is page ${page} of ${pages.length}. Ask for another with \`page\`.`);
  return pages[page - 1];
}

/** Line breaks and tabs stay; all else that could steer a terminal is spelt out. */
function show(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, oneLine);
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
    page: arg.optional(
      arg.integer(`Get only this part of ${PAGE_BYTES} bytes; over MCP, the first`, { min: 1, max: 9999 }),
    ),
  },
  positional: ["action", "text"],
  examples: [["get"], ["set", "Hello"], ["get", "--primary"]],
  touches: { desktop: true },
  tool: { name: "clipboard", standard: true, listed: { action: "", text: "" } },
  check({ action, text }) {
    if (text === undefined) return;
    if (action === "get") throw usageError("clipboard get takes no text", "Did you mean set?");
    checkText(text);
  },
  async run({ action, text: given, primary, page }, context): Promise<{ text: string } | { set_chars: number }> {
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
      const message = `${name} holds no text, only ${oneLine(shorten(content.types.join(", "), 200))}`;
      throw new DeskError("not_found", message, { hint: "Copy some text first.", details: { types: content.types } });
    }
    if (content.kind === "empty") {
      context.note(`${name} is empty.`);
      return { text: "" };
    }
    const isPaged = page !== undefined || context.caller.via === "mcp";
    return { text: isPaged ? onePage(content.text, page ?? 1, context) : content.text };
  },
  text: (result) => "text" in result ? show(result.text) : `Copied ${plural(result.set_chars, "character")}`,
  exact: (result) => "text" in result ? result.text : undefined,
});
