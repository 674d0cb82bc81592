// A spreadsheet's cursor. No call tells where it is and a thousand cells are in view, so it is sought near its last place.
import type { Position, Remote } from "./application.ts";
import { has } from "./roles.ts";

/** Enter goes back to the column where the Tabs began. */
const MOST_TABS = 32;

/** Where it has stayed, or where one Tab or Enter has taken it. */
export async function cursorNear(remote: Remote, table: string, last: Position): Promise<Position | undefined> {
  const { row, column } = last;
  const below = Array.from({ length: Math.min(column, MOST_TABS) + 1 }, (_, back) => column - back);
  for (const places of [[last, { row, column: column + 1 }], below.map((column) => ({ row: row + 1, column }))]) {
    const states = await Promise.all(places.map(async (place) => {
      const cell = await remote.cellAt(table, place.row, place.column);
      return cell && await remote.states(cell);
    }));
    const found = places.find((_, at) => states[at] && has(states[at], "focused"));
    if (found) return remote.app.sheetCursor = found;
  }
}
