import { MAX_CLIPBOARD_BYTES } from "../backends/clipboard.ts";
import { DeskError, orNothing, passOver, usageError } from "../backends/errors.ts";
import { decodeText } from "../backends/os/files.ts";
import { countCharacters, oneLine, plural, quote, shorten } from "../backends/text.ts";
import { decodeBase64, encodeBase64 } from "@std/encoding/base64";
import type { Offer, Selection } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { type ArgsOf, type Context, defineCommand } from "./kit/define.ts";
import {
  COPIED_FILES,
  existingPath,
  filesIn,
  isTextual,
  offersOfFiles,
  URI_LIST,
} from "./shared/input/clipboard_forms.ts";

const PAGE_BYTES = 8000;

function checkText(text: string): void {
  if (!text.isWellFormed()) {
    throw usageError("The text has half of a surrogate pair", "Give whole characters.");
  }
  if (3 * text.length > MAX_CLIPBOARD_BYTES && new TextEncoder().encode(text).length > MAX_CLIPBOARD_BYTES) {
    const hint = "Split it into smaller parts.";
    throw usageError(`The text is over the clipboard's limit of ${MAX_CLIPBOARD_BYTES / 2 ** 20} MiB`, hint);
  }
}

async function textToSet(given: string | undefined, context: Context): Promise<string> {
  if (given !== undefined && (given !== "-" || context.caller.via === "mcp")) return given;
  if (context.caller.via === "mcp") throw usageError("set needs a text", "Pass it as `text`.");
  const text = decodeText(await context.readInput("-", MAX_CLIPBOARD_BYTES), "The text on stdin");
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

const clipboardArgs = {
  action: arg.choice("What to do", ["get", "set"]),
  text: arg.optional(arg.text("The text to set; - or none for stdin", "TEXT", { isPrivate: true })),
  paths: arg.optional(arg.list("With --files, TEXT and these are the files to copy", "PATH")),
  type: arg.optional(arg.text("Get or set this form, such as image/png or text/html", "MIME")),
  files: arg.flag("Get or set files, as a file manager copies them"),
  primary: arg.flag("Use the selection that a middle click pastes"),
  page: arg.optional(
    arg.integer(`Get only this part of ${PAGE_BYTES} bytes; over MCP, the first`, { min: 1, max: 9999 }),
  ),
};
type Args = ArgsOf<typeof clipboardArgs>;

interface Result {
  text?: string;
  base64?: string;
  bytes?: number;
  files?: string[];
  types?: string[];
  set_chars?: number;
}

async function bytesToSet({ text, type = "" }: Args, context: Context): Promise<Uint8Array> {
  if (context.caller.via === "cli" && (text ?? "-") === "-") return await context.readInput("-", MAX_CLIPBOARD_BYTES);
  const given = await textToSet(text, context);
  const bytes = isTextual(type) ? new TextEncoder().encode(given) : orNothing(() => decodeBase64(given));
  if (bytes) return bytes;
  throw usageError(`The text is not base64, as it must be for ${quote(type)}`, "From a shell, pipe the file in.");
}

async function set(args: Args, selection: Selection, context: Context): Promise<Result> {
  const put = async (content: string | Offer[]): Promise<unknown> =>
    (await context.desk()).act({ kind: "clipboard", selection, content });
  if (args.files) {
    if (context.caller.via === "mcp") {
      throw new DeskError("denied", "Files are copied by path only from a shell", {
        hint: "Copy them in a file manager, or use `ccdesk choose-file`.",
      });
    }
    const files = [args.text ?? [], args.paths ?? []].flat().map(existingPath);
    const front = await (await context.desk()).focused().catch(passOver(context.signal));
    await put(offersOfFiles(files, front?.class));
    return { files, types: await (await context.desk()).clipboardTypes(selection) };
  }
  if (args.type !== undefined && !/^text\/plain\b/.test(args.type)) {
    const bytes = await bytesToSet(args, context);
    if (bytes.length === 0) {
      throw usageError(`There is nothing to set as ${quote(args.type)}`, "Check the file that was piped in.");
    }
    await put([{ type: args.type, bytes }]);
    return { bytes: bytes.length, types: [args.type] };
  }
  const text = await textToSet(args.text, context);
  await put(text);
  return { set_chars: countCharacters(text) };
}

function lacking(what: string, selection: Selection, types: string[]): DeskError {
  const name = selection === "primary" ? "The primary selection" : "The clipboard";
  const has = types.length > 0 ? `only ${oneLine(shorten(types.join(", "), 200))}` : "and nothing else";
  const hint = types.length > 0 ? "Ask for one of those with --type, or copy again." : "Copy it first.";
  return new DeskError("not_found", `${name} holds no ${what}, ${has}`, { hint, details: { types } });
}

function paged(text: string, { page }: Args, context: Context): string {
  return text !== "" && (page !== undefined || context.caller.via === "mcp") ? onePage(text, page ?? 1, context) : text;
}

async function getForm(args: Args, selection: Selection, context: Context): Promise<Result> {
  const desk = await context.desk();
  const types = await desk.clipboardTypes(selection);
  const wanted = args.type === undefined ? [URI_LIST, COPIED_FILES] : [args.type.toLowerCase()];
  const type =
    wanted.flatMap((each) =>
      types.filter((one) => [one, one.split(";")[0]].some((it) => it.toLowerCase() === each))
    )[0];
  if (!type) throw lacking(args.type === undefined ? "files" : oneLine(args.type), selection, types);
  const bytes = await desk.clipboardBytes(selection, type);
  if (args.files) return { files: filesIn(decodeText(bytes, "The list of files")), types };
  if (isTextual(type)) {
    return { text: paged(decodeText(bytes, `The clipboard's ${oneLine(type)}`), args, context), types };
  }
  if (context.options.json) return { base64: encodeBase64(bytes), bytes: bytes.length, types };
  if (context.caller.via === "mcp") await attachIfPicture(bytes, type, context);
  else if (Deno.stdout.isTerminal()) context.note("Send it to a file or a pipe to get its bytes.");
  else await context.write(bytes);
  return { bytes: bytes.length, types };
}

async function attachIfPicture(bytes: Uint8Array, type: string, context: Context): Promise<void> {
  if (type !== "image/png") return context.note("Only a text or an image/png can be shown here.");
  const { inlinePng } = await import("./shared/pictures/shots.ts");
  context.attach({ png: await inlinePng(bytes, context), caption: "The clipboard's picture." });
}

async function getText(args: Args, selection: Selection, context: Context): Promise<Result> {
  const desk = await context.desk();
  const content = await desk.clipboard(selection);
  if (content.kind === "other") throw lacking("text", selection, content.types);
  if (content.kind === "empty") context.note(`${args.primary ? "The primary selection" : "The clipboard"} is empty.`);
  const types = context.options.json ? await desk.clipboardTypes(selection) : undefined;
  return { text: content.kind === "text" ? paged(content.text, args, context) : "", types };
}

export default defineCommand({
  name: "clipboard",
  summary: "Get or set the clipboard: text, HTML, a picture or files",
  details:
    "`set` reads stdin when it has no TEXT, and what it sets stays after ccdesk has left. Into a pipe or a file, " +
    "`get` writes exactly what is there, with no newline added. A clipboard that lacks the form that is asked for is " +
    "exit 6, with the forms that it has. As TEXT and in JSON, a form that is no text is in base64.",
  args: clipboardArgs,
  positional: ["action", "text", "paths"],
  examples: [["get"], ["set", "Hello"], ["get", "--primary"], ["get", "--type", "image/png"], [
    "set",
    "--files",
    "a.pdf",
    "b.pdf",
  ]],
  touches: { desktop: true },
  tool: { name: "clipboard", standard: true, listed: { action: "", text: "", type: "MIME" }, cliOnly: ["paths"] },
  check({ action, text, paths, files, type }) {
    if (files && type !== undefined) throw usageError("--files and --type each name a form", "Give one of them.");
    if (type !== undefined && !/^[\w.+-]+(\/[ -~]+)?$/.test(type)) {
      throw usageError(`${quote(type)} is not a type`, "Write it like image/png.");
    }
    if (paths && !files) {
      throw usageError("clipboard was given more words than it takes", "Put quotes around text with spaces.");
    }
    if (files && action === "set" && (text ?? paths) === undefined) {
      throw usageError("There are no files to copy", "Give their paths.");
    }
    if (text === undefined) return;
    if (action === "get") throw usageError("clipboard get takes no text", "Did you mean set?");
    checkText(text);
  },
  run(args, context): Promise<Result> {
    const selection = args.primary ? "primary" : "clipboard";
    const isText = !args.files && /^text\/plain\b/.test(args.type ?? "text/plain");
    return (args.action === "set" ? set : isText ? getText : getForm)(args, selection, context);
  },
  text({ text, files, bytes, set_chars }, { action, type }) {
    if (action === "get") {
      return text !== undefined
        ? show(text)
        : files?.map(oneLine).join("\n") ?? `${plural(bytes!, "byte")} of ${oneLine(type!)}`;
    }
    return `Copied ${
      files
        ? plural(files.length, "file")
        : bytes
        ? `${plural(bytes, "byte")} of ${oneLine(type!)}`
        : plural(set_chars!, "character")
    }`;
  },
  exact: ({ text }) => text,
});
