// The cells in a text, as spreadsheets save and copy them.
import { parse } from "@std/csv/parse";
import { formatRange } from "../../../backends/cell_ranges.ts";
import { orNothing, usageError } from "../../../backends/errors.ts";
import { plural } from "../../../backends/text.ts";
import type { CellRange } from "../../../backends/types.ts";

const SEPARATORS = ["\t", ",", ";"];

function widthOf(rows: string[][]): number {
  return rows.reduce((widest, row) => Math.max(widest, row.length), 0);
}

/** One for each separator, and undefined where its quotes do not fit that. */
function readingsOf(text: string, separators: string[], columns: number): (string[][] | undefined)[] {
  const readings = separators.map((separator) => orNothing(() => parse(text, { separator })));
  // Text that was copied, and not saved, has its quotes as they are.
  if (separators[0] === "\t" && !readings.some((rows) => rows && widthOf(rows) === columns)) {
    readings[0] ??= text.split("\n").filter(Boolean).map((line) => line.split("\t"));
  }
  return readings.map((rows) => rows?.filter((row) => row.length > 1 || row[0].trim() !== "" || columns === 1));
}

/** Rows of exactly the range's size. A first row that repeats the table's `headers` is left out. */
export function parseBlock(given: string, range: CellRange, headers: string[] = []): string[][] {
  const [, declared, rest] = given.match(/^(?:"?sep=(.)"?\n)?(.*)$/is)!;
  // In a single column, a blank line can be a cell.
  const lines = rest.split("\n");
  const text = range.columns === 1 && lines.length === range.rows ? lines.map((line) => line || '""').join("\n") : rest;
  const readings = readingsOf(text, declared ? [declared] : SEPARATORS, range.columns);
  const fitting = readings.filter((rows) => rows && widthOf(rows) === range.columns) as string[][][];
  const even = fitting.filter((rows) => rows.every(({ length }) => length === range.columns));
  const [chosen, other] = fitting[0] === readings[0] ? fitting.slice(0, 1) : even.length > 0 ? even : fitting;
  if (other && JSON.stringify(other) !== JSON.stringify(chosen)) {
    throw usageError(
      "Both commas and semicolons could be what parts these cells",
      "Put tabs between them, or sep=; on a line before them.",
    );
  }
  const found = chosen ??
    readings.reduce<string[][]>((widest, rows) => rows && widthOf(rows) > widthOf(widest) ? rows : widest, []);
  const hasTitles = found.length === range.rows + 1 &&
    found[0].every((title, at) => title === headers[range.column + at]);
  const rows = hasTitles ? found.slice(1) : found;
  if (chosen && rows.length === range.rows) {
    return rows.map((row) => Array.from({ length: range.columns }, (_, at) => row[at] ?? ""));
  }
  if (!readings[1] && !declared && widthOf(found) === 1 && range.columns > 1) {
    throw usageError(
      "The text has a quote that is not closed, or one in the middle of a cell",
      'In CSV, write "5"" disk" for 5" disk.',
    );
  }
  const has = { rows: rows.length, columns: widthOf(rows) };
  const size = (of: typeof has): string => `${plural(of.rows, "row")} of ${plural(of.columns, "cell")}`;
  throw usageError(
    `The text has ${size(has)}, and ${formatRange(range)} has ${size(range)}`,
    has.rows > 0
      ? `Nothing was set. It would fill ${formatRange({ ...range, ...has })}.`
      : "Give a line for each row, with tabs between its cells.",
  );
}
