import type { Box } from "../../types.ts";

/** Things side by side, from the top down; each row is from left to right. */
function rowsOf<Item extends { box: Box }>(items: Item[]): Item[][] {
  const middle = ({ box }: Item) => box.y + box.height / 2;
  const rows: Item[][] = [];
  for (const item of items.toSorted((a, b) => middle(a) - middle(b))) {
    const row = rows.at(-1);
    if (row && middle(item) - middle(row[0]) <= Math.min(item.box.height, row[0].box.height) / 2) row.push(item);
    else rows.push([item]);
  }
  return rows.map((row) => row.sort((a, b) => a.box.x - b.box.x));
}

export function inReadingOrder<Item extends { box: Box }>(items: Item[]): Item[] {
  return rowsOf(items).flat();
}
