import { DeskError } from "../backends/errors.ts";
import { subtreeOf } from "../backends/subtree.ts";
import { oneLine } from "../backends/text.ts";
import type { CellRange, Element, Grid, WindowElements } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { formatCell, formatRange, parseRange } from "../backends/cell_ranges.ts";
import { ITEM_ROLES, treesAsTables, VIEW_ROLES } from "./shared/elements/names.ts";
import { shownGrid } from "./shared/elements/shown_grid.ts";
import { toCsv } from "./shared/output/csv.ts";
import { describeElement } from "./shared/elements/describe.ts";
import { locate } from "./shared/elements/locate.ts";
import { checkTarget, elementArg, targetOf, whichOptions } from "./shared/elements/target.ts";
import { waitOptions, windowArg } from "./shared/options.ts";
import { linesThatFit } from "./shared/output/reply_size.ts";
import { withRefs } from "./shared/elements/refs.ts";
import { windowSummary } from "./shared/windows/find.ts";

const MOST_CELLS = 10_000;
/** Without a range: enough to see what a table holds. */
const [FIRST_ROWS, FIRST_COLUMNS] = [50, 26];
const UNSEEN = "Its app tells only of the rows in view; `ccdesk read --scroll` reads the rest.";
const COLLAPSED =
  "Some rows are collapsed, and what they hold was not read: `click-element --action expand` opens one.";

const rangeArg = arg.custom<CellRange>(
  { type: "string", description: "The cells to read; the first 50 rows by default", placeholder: "A1:C9" },
  "a range such as A1:C9",
  (given) => typeof given === "string" ? parseRange(given) : undefined,
);

function within(grid: Grid, wanted: CellRange | undefined, hasUnseen: boolean): CellRange {
  const { row, column, rows, columns } = wanted ?? { row: 0, column: 0, rows: FIRST_ROWS, columns: FIRST_COLUMNS };
  if (wanted && (row >= grid.rows || column >= grid.columns)) {
    const size = `${grid.rows} rows and ${grid.columns} columns${hasUnseen ? " in view" : ""}`;
    throw new DeskError("not_found", `The range ${formatRange(wanted)} lies outside the table, which has ${size}`, {
      hint: hasUnseen ? UNSEEN : "Rows count from 1 and columns from A.",
    });
  }
  return { row, column, rows: Math.min(rows, grid.rows - row), columns: Math.min(columns, grid.columns - column) };
}

/** Without the empty rows below and the empty columns to the right. */
function filledPart(range: CellRange, texts: string[][]): CellRange {
  const rows = texts.findLastIndex((row) => row.some(Boolean)) + 1;
  return { ...range, rows, columns: Math.max(0, ...texts.map((row) => row.findLastIndex(Boolean) + 1)) };
}

/** A cell that is only a check box has that as its text. */
function tickedAmong(cells: Awaited<ReturnType<Grid["cells"]>>, { row, column }: CellRange): string[] {
  return cells.flatMap((line, y) =>
    line.flatMap((cell, x) =>
      cell?.element.states.includes("checked") && cell.text !== "true"
        ? [formatCell({ row: row + y, column: column + x })]
        : []
    )
  );
}

async function hasRowsOutOfView(elements: WindowElements, { id }: Element, signal: AbortSignal): Promise<boolean> {
  const { elements: inside, partial = [] } = await elements.tree({ root: id, offscreen: true }, signal);
  return partial.length > 0 || inside.some(({ states }) => states.includes("offscreen"));
}

export default defineCommand({
  name: "table",
  summary: "Read a block of a table or a spreadsheet, in view or not",
  details: "T may be left out where the window has one table. Each cell gets a ref. In CSV, a cell that starts with " +
    "=, +, - or @ and is not a number gets an apostrophe, so that a spreadsheet keeps it as text.",
  args: {
    ref: arg.optional(elementArg),
    range: arg.optional(rangeArg),
    csv: arg.flag("Print CSV, with the column titles first when no range is given"),
    window: windowArg,
    ...whichOptions,
    ...waitOptions,
  },
  positional: ["ref"],
  examples: [["--range", "A1:C9", "--window", "Calc"], ["table:Orders", "--csv"]],
  touches: { looks: true },
  tool: {
    name: "read_table",
    standard: false,
    listed: { ref: "The table, if there are several", range: "A1:C9", window: "" },
  },
  check(args) {
    const { range } = args;
    checkTarget(args.ref ?? "table:", args);
    if (!range || range.rows * range.columns <= MOST_CELLS) return;
    throw new DeskError("usage", `The range ${formatRange(range)} is over the limit of 10,000 cells a call`, {
      hint: "Read it in parts.",
    });
  },
  async run(args, context) {
    const { ref, range: wanted } = args;
    const target = targetOf(ref ?? "table:", args);
    const among = ref === undefined ? treesAsTables : undefined;
    const { window, elements, element, tree } = await locate(target, context, {
      roles: VIEW_ROLES,
      among,
    });
    const told = await elements.grid(element.id, context.signal);
    const grid = told ?? shownGrid(tree, element);
    if (!grid) {
      throw new DeskError("unavailable", `${describeElement(element)} has no rows and columns that its app tells of`, {
        hint: "Read it with `ccdesk tree` or `ccdesk read`.",
      });
    }
    const hasUnseen = told ? !!told.isPartial : await hasRowsOutOfView(elements, element, context.signal);
    const read = within(grid, wanted, hasUnseen);
    const cells = await grid.cells(read, context.signal);
    const texts = cells.map((row) => row.map((cell) => cell?.text ?? ""));
    const whole = grid.isSheet && !wanted ? filledPart(read, texts) : read;
    const lines = texts.slice(0, whole.rows).map((row) =>
      row.slice(0, whole.columns).map((text) => `e99999 ${text}`).join("\t")
    );
    const range = { ...whole, rows: linesThatFit(lines, context) };
    const cut = <Cell>(all: Cell[][]): Cell[][] => all.slice(0, range.rows).map((row) => row.slice(0, range.columns));
    const present = cut(cells).flat().flatMap((cell) => cell?.element ?? []);
    const refs = new Map((await withRefs(await context.desk(), window, present)).map(({ id, ref }) => [id, ref]));
    const isCut = range.rows < whole.rows || !wanted && (read.rows < grid.rows || read.columns < grid.columns);
    if (hasUnseen) context.note(UNSEEN);
    const ticked = tickedAmong(cut(cells), range);
    if (ticked.length > 0) context.note(`These cells also have a check box that is ticked: ${ticked.join(", ")}.`);
    if (
      subtreeOf(tree, element.id).some(({ role, states }) => ITEM_ROLES.includes(role) && states.includes("collapsed"))
    ) {
      context.note(COLLAPSED);
    }
    if (isCut) {
      const size = grid.isSheet ? "the sheet" : `${grid.rows} rows and ${grid.columns} columns`;
      context.note(
        `Only ${
          formatRange(range.rows < whole.rows ? range : read)
        } of ${size} was read; --range reads any other block.`,
      );
    }
    return {
      window: windowSummary(window),
      range: range.rows > 0 && range.columns > 0 ? formatRange(range) : null,
      size: { rows: grid.rows, columns: grid.columns },
      headers: grid.headers.slice(range.column, range.column + range.columns),
      rows: cut(texts),
      refs: cut(cells).map((row) => row.map((cell) => cell && refs.get(cell.element.id))),
      truncated: isCut || hasUnseen,
    };
  },
  text({ range, headers, rows, refs }, args) {
    const titles = headers.length > 0 ? [headers] : [];
    if (args.csv) return toCsv([...args.range ? [] : titles, ...rows]);
    if (range === null) return "The table is empty.";
    const lines = rows.map((row, y) => row.map((text, x) => `${refs[y][x] ?? "-"} ${oneLine(text)}`.trim()));
    return [range, ...[...titles.map((row) => row.map(oneLine)), ...lines].map((row) => row.join("\t"))].join("\n");
  },
});
