// Which cell covers each place of a table, by where the cells are drawn.
import { area, type Box, centre, contains } from "../geometry.ts";

/** Where spans have been missed, a row's cells have moved up to the left and leave holes at its end. */
export async function withSpans<Cell>(
  rows: (Cell | null)[][],
  boxOf: (cell: Cell) => Promise<Box | null | undefined>,
): Promise<(Cell | null)[][]> {
  const whole = rows.findIndex((row) => !row.includes(null));
  if (whole < 0 || !rows.some((row) => row.includes(null))) return rows;
  const placed = await Promise.all(
    rows.map((row) => Promise.all(row.map(async (cell) => ({ cell, box: cell && await boxOf(cell) })))),
  );
  const [all, columns] = [placed.flat(), placed[whole].map(({ box }) => box && centre(box).x)];
  return placed.map((row, at) => {
    const [lowest] = row.flatMap(({ box }) => box && area(box) > 0 ? [box] : []).sort((a, b) => a.height - b.height);
    if (!lowest || !rows[at].includes(null) || columns.some((x) => typeof x !== "number")) return rows[at];
    return columns.map((x) =>
      all.find(({ box }) => box && contains(box, { x: Number(x), y: centre(lowest).y }))?.cell ?? null
    );
  });
}
