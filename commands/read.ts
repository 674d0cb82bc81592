import { DeskError, isDeskError, passOver, usageError } from "../backends/errors.ts";
import { oneLine, quote, shorten } from "../backends/text.ts";
import { isTerminal } from "../backends/window_state.ts";
import * as arg from "./kit/args.ts";
import { type ArgsOf, type Context, defineCommand } from "./kit/define.ts";
import { isControl } from "./shared/elements/names.ts";
import { checkTarget, elementArg, whichOptions } from "./shared/elements/target.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { lookAgainUntil, Obstacle } from "./shared/look_until.ts";
import { gather, gatherScrolling, type Reading } from "./shared/text/gather.ts";
import { squeezed } from "./shared/text/match.ts";
import { checkWanted, ocrOptions } from "./shared/text/options.ts";
import { type Line, type Passage, splitLines, toLines } from "./shared/text/passages.ts";
import { nearestSentence, nearestTexts, SOURCE_NAMES } from "./shared/text/report.ts";
import { describeWindow, windowSummary, withRefAsElement } from "./shared/windows/find.ts";

/** An MCP client takes about 9,000 bytes of one answer. */
const PAGE_BYTES = { agent: 8000, script: 1_000_000 };
/** What a ref and its spacing add to a line. */
const LINE_BYTES = 12;

const HAS_GAP = "The view could not be followed all the way, so lines may be missing or repeated.";

const readArgs = {
  window: windowArg,
  element: arg.optional(elementArg),
  ...whichOptions,
  query: arg.optional(arg.text("Only the lines that contain this, waiting for one")),
  scroll: arg.flag("Scroll the view to its end, or to the query, and join what it shows"),
  from: arg.withDefault(arg.integer("The line that the page starts at", { min: 1, max: 100_000_000 }), 1),
  last: arg.optional(
    arg.integer("Only this many lines from the end; a terminal is scrolled back for them", { min: 1, max: 10_000 }),
  ),
  max_bytes: arg.optional(
    arg.integer("The size of a page: 8,000 for an agent, 1,000,000 for a script", { min: 100, max: 100_000_000 }),
  ),
  plain: arg.flag("Print the text alone, without refs and quotes"),
  ...ocrOptions,
  ...waitOptions,
};

type Args = ArgsOf<typeof readArgs>;

function linesOf(passages: Passage[], query: string | undefined): Passage[] {
  const wanted = squeezed(query ?? "");
  return splitLines(passages).filter(({ text }) => wanted === "" || squeezed(text).includes(wanted));
}

/** As many lines as fit, and at least one. */
function pageOf(lines: Passage[], maxBytes: number): Passage[] {
  const encoder = new TextEncoder();
  let bytes = 0;
  const end = lines.findIndex(({ text, element }, index) => {
    const isFirstOfControl = element && isControl(element) && element !== lines[index - 1]?.element;
    const label = isFirstOfControl ? element.role + shorten(element.name, 200) : "";
    return (bytes += encoder.encode(quote(label + text, Infinity)).length + LINE_BYTES) > maxBytes;
  });
  return end < 0 ? lines : lines.slice(0, Math.max(1, end));
}

/** Waits for a line with the query, and asks the pixels where the trees have none. */
function gatherMatching(args: Args, query: string, context: Context): Promise<Reading[]> {
  const hasLines = (readings: Reading[]) => readings.some(({ passages }) => linesOf(passages, query).length > 0);
  return lookAgainUntil(context, async () => {
    const readings = await gather(args, context);
    if (hasLines(readings)) return readings;
    const hasTrees = readings.some(({ source }) => source !== "ocr");
    const seen =
      hasTrees && await gather({ ...args, ocr: true }, context).catch(passOver(context.signal, "unavailable")) || [];
    return hasLines(seen) ? seen : new Obstacle(noLine(query, [...readings, ...seen]));
  });
}

/** Of a terminal's own text, without its menus, and from its scrollback where too few lines are in view. */
async function gatherLast(args: Args, count: number, context: Context): Promise<Reading> {
  const { inRows } = await import("./shared/text/terminal.ts");
  const wish = { ...args, window: args.window ?? (args.element === undefined ? "active" : undefined) };
  const ownRows = (reading: Reading): Reading => {
    const own = reading.passages.filter(({ element }) => element?.role === "terminal");
    return { ...reading, passages: inRows(splitLines(own.length > 0 ? own : reading.passages)) };
  };
  const reading = ownRows((await gather(wish, context))[0]);
  if (
    reading.passages.length >= count || !isTerminal(reading.window) && reading.passages[0]?.element?.role !== "terminal"
  ) return reading;
  try {
    await context.permit({ input: true });
  } catch (error) {
    if (!isDeskError(error)) throw error;
    context.note(`The scrollback was not read: ${error.message}.`);
    return { ...reading, isPartial: true };
  }
  const lastLines = reading.source === "tree" ? count : count - reading.passages.length + 1;
  const scrolled = await gatherScrolling(wish, { isEnough: () => false, isSearched: false, lastLines }, context);
  if (scrolled.hasGap) context.note(HAS_GAP);
  return { ...ownRows(scrolled), isPartial: scrolled.hasGap };
}

function noLine(query: string, readings: Reading[]): DeskError {
  const nearest = nearestTexts(query, readings.flatMap(({ passages }) => passages.map(({ text }) => text)));
  return new DeskError("not_found", `No line contains ${quote(query)}. ${nearestSentence(nearest)}`, {
    hint: "Read it all without --query, or wait longer with --timeout.",
    details: { nearest },
  });
}

function printLine({ ref, text, role, name }: Line, before: Line | undefined): string {
  const value = quote(text, Infinity);
  if (ref !== null && ref === before?.ref) return `  ${value}`;
  // Its value is never read, which is not to say that it is empty.
  if (role === "password field") return [ref, role, name && quote(name)].filter(Boolean).join(" ");
  return [ref, role, name && quote(name), name !== undefined && "=", value].filter(Boolean).join(" ");
}

/** OCR reads a row of a table or a terminal as several lines. */
function isBeside({ box, ref }: Line, before: Line | undefined): boolean {
  if (!box || !before?.box || ref === before.ref) return false;
  return box.x >= before.box.x + before.box.width && Math.abs(box.y - before.box.y) < box.height / 2;
}

function printLines(lines: Line[], plain: boolean): string {
  const shown = lines.filter(({ inline }) => !plain || !inline);
  return shown.map((line, index) => {
    const printed = plain ? line.text.split("\t").map(oneLine).join("\t") : printLine(line, shown[index - 1]);
    return (index === 0 ? "" : isBeside(line, shown[index - 1]) ? "  " : "\n") + printed;
  }).join("");
}

export default defineCommand({
  name: "read",
  summary: "Read the text of the screen, a window or an element, from its tree or by OCR",
  details: "The screen gives what can be seen; a window or an element with a tree also gives what is out of view.",
  args: readArgs,
  positional: ["window"],
  examples: [[], ["Mousepad", "--plain"], ["--element", "e12"], ["xterm", "--query", "error"], ["Inbox", "--scroll"], [
    "xterm",
    "--last",
    "20",
  ]],
  touches: { looks: true, input: ({ scroll }) => scroll },
  tool: {
    name: "read_text",
    standard: true,
    description: "Full text of the screen, a window or an element, by tree or OCR.",
    listed: { window: "", element: "", query: "", ocr: "", scroll: "To the end", from: "Line", last: "" },
    destructive: false,
  },
  check(args) {
    const { query, scroll, from, nth, element } = args;
    checkTarget(element, args);
    if (query !== undefined) checkWanted(query);
    if (scroll && from > 1) {
      throw new DeskError("usage", "--scroll has no line numbers to go back to", {
        hint: "Call it again without --from: it goes on from where the view now is.",
      });
    }
    if (args.last !== undefined && (scroll || from > 1)) {
      throw usageError("--last counts from the end", "Leave out --from and --scroll.");
    }
    if (nth !== undefined && element === undefined) {
      throw new DeskError("usage", "--nth chooses among elements", { hint: "Name them with --element." });
    }
  },
  async run(given, context) {
    const args = await withRefAsElement(given, context);
    const maxBytes = args.max_bytes ?? PAGE_BYTES[context.caller.kind];
    // The last screenful must fit too, for the next call starts after it.
    const isEnough = (passages: Passage[]) => {
      const lines = linesOf(passages, args.query);
      return args.query !== undefined && lines.length > 0 || pageOf(lines, 0.6 * maxBytes).length < lines.length;
    };
    const { query } = args;
    const scrolled = args.scroll
      ? await gatherScrolling(args, { isEnough, isSearched: query !== undefined }, context)
      : undefined;
    const readings = scrolled
      ? [scrolled]
      : args.last !== undefined
      ? [await gatherLast(args, args.last, context)]
      : await (query === undefined ? gather(args, context) : gatherMatching(args, query, context));
    const all = readings.flatMap(({ passages }) => linesOf(passages, args.query));
    if (query !== undefined && all.length === 0 && scrolled?.atEnd) {
      const error = noLine(query, readings);
      throw scrolled.hasGap ? error.with({ message: `${error.message} ${HAS_GAP}` }) : error;
    }
    if (args.from > Math.max(1, all.length)) {
      throw new DeskError("usage", `There is no line ${args.from}: the text has ${all.length}`, {
        hint: "Start from 1.",
      });
    }
    const isTail = args.last !== undefined;
    const page = isTail
      ? pageOf(all.slice(-args.last!).reverse(), maxBytes).reverse()
      : pageOf(all.slice(args.from - 1), maxBytes);
    if (isTail && page.length < Math.min(args.last!, all.length)) {
      context.note(`Only the last ${page.length} lines fit. Raise --max-bytes for more.`);
    }
    const last = isTail ? all.length : args.from - 1 + page.length;
    const next = last < all.length && !scrolled ? last + 1 : null;
    if (next) {
      context.note(
        `These are lines ${args.from} to ${last} of ${all.length}. Repeat the call as \`ccdesk read --from ${next}\`.`,
      );
    } else if (last < all.length) {
      context.note(`${all.length - last} more lines did not fit. Read without --scroll, which has pages.`);
    }
    if (scrolled?.atEnd === false) context.note("The view may go on. `ccdesk read --scroll` continues from here.");
    if (scrolled?.lacksStart) {
      context.note("The view was not at its top, and what lies above was not read. Go there with `ccdesk scroll`.");
    }
    if (scrolled?.hasGap) {
      context.note(HAS_GAP);
    }
    const lacks = scrolled
      ? !scrolled.atEnd || scrolled.lacksStart || scrolled.hasGap
      : readings.some(({ isPartial }) => isPartial);
    const sources = new Set(readings.map(({ source }) => source));
    return {
      source: sources.size > 1 ? "tree+ocr" : readings[0]?.source ?? "ocr",
      windows: readings.map(({ window, source }) => ({ window: window && windowSummary(window), source })),
      lines: await toLines(page, await context.desk()),
      total_lines: all.length,
      next,
      truncated: last < all.length || lacks,
    };
  },
  text: ({ windows, lines }, { plain }) =>
    windows.flatMap(({ window, source }) => {
      const own = lines.filter((line) => line.window === (window?.id ?? null));
      if (own.length === 0 && lines.length > 0) return [];
      const heading = `${window ? describeWindow(window) : "The desktop"}, by ${
        source === "tree+ocr" ? "the tree and OCR" : SOURCE_NAMES[source]
      }`;
      return plain
        ? [printLines(own, true)]
        : own.length > 0
        ? [`${heading}:`, printLines(own, false)]
        : [`${heading}: no text`];
    }).join("\n") || (plain ? "" : "The screen shows no text"),
});
