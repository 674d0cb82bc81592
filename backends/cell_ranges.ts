// A spreadsheet's way of naming cells.
import type { CellRange } from "./types.ts";

/** "C7" is row 6 and column 2. */
export function parseCell(text: string): { row: number; column: number } | undefined {
  const match = text.trim().toUpperCase().match(/^\$?([A-Z]{1,3})\$?([1-9]\d{0,8})$/);
  if (!match) return undefined;
  const column = [...match[1]].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { row: Number(match[2]) - 1, column };
}

/** "A1:C9", with its corners in any order, or one cell. */
export function parseRange(text: string): CellRange | undefined {
  const corners = text.split(":").map(parseCell);
  const [from, to] = [corners[0], corners.at(-1)];
  if (corners.length > 2 || !from || !to) return undefined;
  return {
    row: Math.min(from.row, to.row),
    column: Math.min(from.column, to.column),
    rows: Math.abs(from.row - to.row) + 1,
    columns: Math.abs(from.column - to.column) + 1,
  };
}

function columnName(column: number): string {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + column % 26);
}

export function formatCell({ row, column }: Pick<CellRange, "row" | "column">): string {
  return `${columnName(column)}${row + 1}`;
}

export function formatRange({ row, column, rows, columns }: CellRange): string {
  return `${formatCell({ row, column })}:${formatCell({ row: row + rows - 1, column: column + columns - 1 })}`;
}
