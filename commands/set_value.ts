import { formatRange, parseRange } from "../backends/cell_ranges.ts";
import { DeskError, isDeskError, toDeskError, usageError } from "../backends/errors.ts";
import { MAX_TYPED_CHARACTERS, parseCombo } from "../backends/keys.ts";
import { decodeText } from "../backends/os/files.ts";
import { countCharacters, plural, quote } from "../backends/text.ts";
import type { CellRange } from "../backends/types.ts";
import type { Action } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { type Context, defineCommand } from "./kit/define.ts";
import { actOn } from "./shared/elements/act_on.ts";
import { fileInputsNamed, looksLikeFileInput } from "./shared/elements/file_inputs.ts";
import { type Filled, noteChangeByEnter } from "./shared/elements/filled.ts";
import { takeFocus } from "./shared/elements/focusing.ts";
import { ITEM_ROLES, parseWanted, treesAsTables } from "./shared/elements/names.ts";
import { describeElement, elementLine, type ElementSummary } from "./shared/elements/describe.ts";
import { fill, SETTABLE_ROLES } from "./shared/elements/fill.ts";
import { watchLeftField } from "./shared/elements/left_field.ts";
import { NoTree } from "./shared/elements/locate.ts";
import { checkTarget, elementArg, targetOf, type Which, whichOptions } from "./shared/elements/target.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { type WindowSummary, windowSummary } from "./shared/windows/find.ts";

const [MOST_CELLS, MOST_BLOCK_CHARACTERS] = [10_000, 2_000_000];

interface Result extends Omit<Filled, "isUnlisted"> {
  element: ElementSummary;
  window: WindowSummary;
  outcome: "confirmed" | "sent";
  cells?: number;
  chosen?: string[];
}

function blockOf(ref: string): CellRange | undefined {
  return ref.includes(":") ? parseRange(ref) : undefined;
}

function limitFor(ref: string): number {
  return blockOf(ref) ? MOST_BLOCK_CHARACTERS : MAX_TYPED_CHARACTERS;
}

function checkText(text: string, ref: string): string {
  if (countCharacters(text) > limitFor(ref)) {
    throw new DeskError("usage", `The text is over the limit of ${limitFor(ref)} characters`, {
      hint: blockOf(ref) ? "Set it in parts." : "Paste it instead, with `ccdesk clipboard set`.",
    });
  }
  // D-Bus hangs up on either.
  if (!text.includes("\0") && text.isWellFormed()) return text.replace(/\r\n?/g, "\n");
  throw new DeskError("usage", "The text has a NUL or half a surrogate pair", { hint: "Take it out." });
}

async function readText({ text: given, ref }: { text: string; ref: string }, context: Context): Promise<string> {
  // Over MCP there is no stdin, and a dash is a dash.
  if (given !== "-" || context.caller.via === "mcp") return checkText(given, ref);
  const bytes = await context.readInput("-", 4 * limitFor(ref) + 4);
  return checkText(decodeText(bytes, "The text on stdin").replace(/\r?\n$/, ""), ref);
}

async function setBlock(range: CellRange, text: string, which: Which, context: Context): Promise<Result> {
  const { fillBlock } = await import("./shared/cells/fill_block.ts");
  // The table is what the cells are within.
  const target = { ...targetOf(which.within ?? "table:", which), within: undefined };
  const options = { roles: ["table", "tree"], among: which.within === undefined ? treesAsTables : undefined };
  return await actOn(target, context, options, async (table) => {
    const [element, cells] = [await table.summary(), await fillBlock(table, range, text)];
    return { element, verified: true, typed: false, cells, window: windowSummary(table.window), outcome: "confirmed" };
  });
}

function notSubmitted(thrown: unknown): never {
  const error = toDeskError(thrown);
  throw new DeskError(error.name, `The value was set, but not submitted. ${error.message}`, error);
}

export default defineCommand({
  name: "set-value",
  summary: "Set a field, slider, check box, combo box, date, cell or block of cells, and read it back",
  details:
    "A field that ignores a direct write is typed into. A check box or a row that has one takes true or false, " +
    "a combo box the name of a choice, a date or a time 2031-03-09 or 14:30. A value that did not take is exit 17, " +
    "with what the app holds. A password field is never read, so its answer is `verified: false`. In an app with no " +
    "tree, T is the label beside a one-line field. A range such as A1:C9 takes a line for each row, tab-separated or CSV; --within then names the table. A page's file input takes a path, or several on lines of their own.",
  args: {
    ref: elementArg,
    text: arg.text("The value; - reads it from stdin, less one trailing newline"),
    submit: arg.flag("Press Enter afterwards"),
    ...whichOptions,
    ...inputOptions,
    ...waitOptions,
  },
  positional: ["ref", "text"],
  examples: [["Email", "zoe@example.org"], ["check box:Gift wrap", "true"], ["B2", "=SUM(A1:A9)", "--window", "Calc"], [
    "A1:D10",
    "-",
  ]],
  touches: { input: true },
  tool: {
    name: "set_value",
    standard: true,
    description:
      "Set and verify a field, slider, check box (true/false), select, date (2031-03-09), file input, cell, or range (A1:C9, tab-separated rows).",
    listed: { ref: "e12, a name, or role:name", text: "", window: "", nth: "", within: "", submit: "Then Enter" },
  },
  check(args) {
    checkTarget(args.ref, args);
    checkText(args.text, args.ref);
    const range = blockOf(args.ref);
    if (!range || range.rows * range.columns <= MOST_CELLS) return;
    throw usageError(`The range ${formatRange(range)} is over the limit of 10,000 cells a call`, "Set it in parts.");
  },
  async run(args, context): Promise<Result> {
    const { ref, nth, submit } = args;
    const [value, range] = [await readText(args, context), blockOf(ref)];
    if (range) return await setBlock(range, value, args, context);
    const setting = actOn(
      targetOf(ref, args),
      context,
      { roles: SETTABLE_ROLES, otherwise: fileInputsNamed },
      async (handle) => {
        // Firefox fetches a new page's attributes only once it has been asked for one.
        const picksFiles = async (): Promise<boolean> => (await handle.handling()).picksFiles;
        if (looksLikeFileInput(handle.element, handle.tree) && await handle.comesTo(picksFiles)) {
          const found = await handle.summary();
          const done = await (await import("./shared/file_dialog/file_input.ts")).fillFileInput(handle, value);
          return {
            element: found,
            ...done,
            typed: true,
            window: windowSummary(handle.window),
            outcome: outcomeOf(done.verified),
          };
        }
        const noteLeftField = watchLeftField(handle);
        const { isUnlisted, ...filled } = await fill(handle, value);
        await noteLeftField();
        if (isUnlisted && !submit) {
          context.note("That is none of its choices, so the app may heed it only after Enter: --submit.");
        }
        await handle.refresh();
        const result = { element: await handle.summary(), ...filled, window: windowSummary(handle.window) };
        // A cell has had its Enter.
        const isSubmitted = submit && !ITEM_ROLES.includes(handle.element.role);
        if (isSubmitted) {
          await takeFocus(handle).then(() => handle.keys(["Return"], { isForIt: true })).catch(notSubmitted);
          await noteChangeByEnter(handle);
        }
        return { ...result, outcome: outcomeOf(filled.verified && !isSubmitted) };
      },
    );
    return await setting.catch(async (error: unknown) => {
      if (isDeskError(error, "not_found") && /^[A-Z]{1,3}[1-9]\d*$/.test(ref)) {
        const hint = `Where a table's cells have no addresses, name this one as a range: ${ref}:${ref}.`;
        throw new DeskError("not_found", error.message, { hint, details: error.details });
      }
      if (!(error instanceof NoTree) || (args.within ?? args.is) !== undefined) throw error;
      const { fillByLabel } = await import("./shared/pictures/fill_by_label.ts");
      const filled = await fillByLabel(error, { label: parseWanted(ref).name ?? "", nth }, value, context);
      const enter = {
        kind: "keys",
        combos: [parseCombo("Return")],
        repeat: 1,
        holdMs: 0,
        window: error.window,
      } satisfies Action;
      if (submit) await (await context.desk()).act(enter).catch(notSubmitted);
      return { ...filled, window: windowSummary(error.window), outcome: outcomeOf(filled.verified && !submit) };
    });
  },
  text: ({ element, verified, typed, cells, chosen }, { ref, submit }) => {
    if (cells !== undefined) {
      return `Set ${plural(cells, "cell")}, ${ref.trim().toUpperCase()}, in ${describeElement(element)}`;
    }
    if (chosen) {
      return `Chose ${chosen.map((path) => quote(path)).join(", ")} for ${describeElement(element)}${
        verified ? "" : " (not read back)"
      }`;
    }
    return `${typed ? "Typed into" : "Set"} ${elementLine(element)}${verified ? "" : " (not read back)"}${
      submit ? ", and pressed Enter" : ""
    }`;
  },
});
