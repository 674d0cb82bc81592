// Sets a block of cells, and reads each back.
import { formatCell, formatRange } from "../../../backends/cell_ranges.ts";
import { DeskError, toDeskError } from "../../../backends/errors.ts";
import type { CellRange, Element, Grid } from "../../../backends/types.ts";
import { fill } from "../elements/fill.ts";
import { cellHolds } from "../elements/fill_cell.ts";
import { isSpeltAlike } from "../elements/filled.ts";
import { takeFocus } from "../elements/focusing.ts";
import type { Handle } from "../elements/handle.ts";
import { parseBlock } from "./block_text.ts";
import { asSylk, needsTyping, numberOf } from "./sylk.ts";

interface Cell {
  row: number;
  column: number;
  text: string;
  /** As it was last read. */
  now: { element: Element; text: string } | null;
  /** It has been read back as it was set, though its app may show it another way, as with a unit. */
  isSet?: boolean;
}

const PASTE_MS_PER_CELL = 2;
const MOST_NAMED = 8;

function movedOn(cell: Cell): DeskError {
  return new DeskError("no_effect", `${formatCell(cell)} was set, and no longer holds its text`, {
    hint: "The table may sort itself. Look with `ccdesk table`.",
    details: { value: cell.now?.text ?? null },
  });
}

class Block {
  readonly cells: Cell[];

  constructor(readonly table: Handle, readonly grid: Grid, readonly range: CellRange, readonly rows: string[][]) {
    this.cells = rows.flatMap((row, y) =>
      row.map((text, x) => ({ row: range.row + y, column: range.column + x, text, now: null }))
    );
  }

  /** What `table --csv` puts before a text that a spreadsheet would run is no part of it in any other table. */
  textFor({ text }: Cell): string {
    return this.grid.isSheet ? text : text.replace(/^'(?=\s*[=+\-@])/, "");
  }

  async #holds(cell: Cell): Promise<boolean> {
    const { now, text } = cell;
    if (!now) return text === "";
    // A row's own check box is not its text.
    if (!this.grid.isSheet && cell.isSet && /^(true|false)$/i.test(text) && !/^(true|false)$/i.test(now.text)) {
      return now.element.states.includes("checked") === /true/i.test(text);
    }
    if (!this.grid.isSheet) return now.text === this.textFor(cell) || !!cell.isSet && isSpeltAlike(now.text, text);
    if (!text.startsWith("=") && (now.text === "") !== (text === "")) return false;
    if (text.startsWith("=") && /^(Err:50\d|Err:51\d|#NAME\?)$/.test(now.text)) return false;
    if (!text.startsWith("=") && now.text === text.replace(/^'/, "")) return true;
    const [handle, number] = [this.table.beside(now.element), numberOf(text)];
    // Calc tells a date or a time as its own language would have it typed.
    if (number?.format) return Math.abs(((await handle.handling()).number ?? NaN) - number.value) < 1e-9;
    return await cellHolds(handle, text);
  }

  /** Gives what they all show, as one text. */
  async read(): Promise<string> {
    const read = (await this.grid.cells(this.range, this.table.context.signal)).flat();
    return JSON.stringify(this.cells.map((cell, at) => (cell.now = read[at])?.text));
  }

  async stillHolds(cell: Cell): Promise<boolean> {
    const { row, column } = cell;
    [[cell.now]] = await this.grid.cells({ row, column, rows: 1, columns: 1 }, this.table.context.signal);
    return await this.#holds(cell);
  }

  /** As they were last read. */
  async differing(): Promise<Cell[]> {
    const holds = await Promise.all(this.cells.map((cell) => this.#holds(cell)));
    return this.cells.filter((_, at) => !holds[at]);
  }

  async handleOf({ row, column }: Cell): Promise<Handle> {
    const { located: { elements }, context: { signal } } = this.table;
    const [[cell]] = await this.grid.cells({ row, column, rows: 1, columns: 1 }, signal);
    const element = cell && await elements.refresh(cell.element.id, signal);
    if (element) return this.table.beside(element);
    throw new DeskError("not_found", "The table has no such cell", { hint: "It may be a part of a merged one." });
  }

  /** False where the clipboard could not be borrowed. */
  async paste(before: string): Promise<boolean> {
    const corner = await this.handleOf(this.cells[0]);
    await takeFocus(corner);
    const meanwhile = async (): Promise<void> => {
      await corner.keys(["ctrl+v"]);
      // The paste is one step to the app, so any change shows that it is over.
      const isOver = async (): Promise<boolean> =>
        await this.read() !== before || (await this.differing()).length === 0;
      await corner.comesTo(isOver, corner.reactionMs + PASTE_MS_PER_CELL * this.cells.length);
    };
    const content = [asSylk(this.rows.map((row) => row.map((text) => needsTyping(text) ? "" : text)))];
    return (await corner.desk.act({ kind: "clipboard", selection: "clipboard", content, meanwhile })).accepted;
  }
}

/** Gives how many cells it has set. */
export async function fillBlock(table: Handle, range: CellRange, text: string): Promise<number> {
  const { located: { elements }, context } = table;
  const grid = await elements.grid(table.element.id, context.signal);
  if (!grid) {
    throw new DeskError("unavailable", `${table.described} has no rows and columns that its app tells of`, {
      hint: "Set its cells one by one, by the refs from `ccdesk table`.",
    });
  }
  if (range.row + range.rows > grid.rows || range.column + range.columns > grid.columns) {
    const size = `${grid.rows} rows and ${grid.columns} columns`;
    throw new DeskError("not_found", `The range ${formatRange(range)} reaches outside the table, which has ${size}`, {
      hint: "Nothing was set. Add rows or columns first.",
    });
  }
  const block = new Block(table, grid, range, parseBlock(text, range, grid.headers));
  using _seat = await table.desk.holdSeat();
  const before = await block.read();
  if (grid.isSheet && !await block.paste(before)) {
    context.note("The cells were typed, since the clipboard holds something that could not have been put back.");
  }
  const rest = await block.differing();
  for (const [index, cell] of rest.entries()) {
    try {
      // What is meant for one row must not go into another that has taken its place.
      const last = rest[index - 1];
      if (last && !grid.isSheet && !await block.stillHolds(last)) throw movedOn(last);
      await table.lookAround();
      await fill(await block.handleOf(cell), block.textFor(cell));
      cell.isSet = true;
    } catch (thrown) {
      const [error, unset] = [toDeskError(thrown), rest.slice(index).map(formatCell)];
      const cells = block.cells.length - unset.length;
      const named = unset.slice(0, MOST_NAMED).join(", ") + (unset.length > MOST_NAMED ? ", …" : "");
      const message = `${named} ${
        unset.length > 1 ? "were" : "was"
      } not set, with ${cells} of ${block.cells.length} cells done: ${error.message}`;
      throw error.with({ message, details: { ...error.details, cells, unset } });
    }
  }
  // A table that sorts itself moves each row as it is set.
  const [moved] = rest.length > 0 && !grid.isSheet ? await block.read().then(() => block.differing()) : [];
  if (!moved) return block.cells.length;
  throw movedOn(moved);
}
