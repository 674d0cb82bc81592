import type { Box } from "../../types.ts";

const CELL_BITS = 5;

/** Finds the boxes near a box without looking at all of them. */
export class BoxIndex<Item extends Box> {
  readonly #cells = new Map<number, Item[]>();

  constructor(items: Iterable<Item>) {
    for (const item of items) {
      forEachCell(item, 0, 0, (cell) => this.#cells.get(cell)?.push(item) ?? this.#cells.set(cell, [item]));
    }
  }

  /** Every item that is at most `dx` to the side of the box and `dy` above or below it, once. */
  near(box: Box, dx: number, dy: number): Item[] {
    const found: Item[] = [];
    forEachCell(box, dx, dy, (cell) => {
      for (const item of this.#cells.get(cell) ?? []) {
        if (gapX(box, item) <= dx && gapY(box, item) <= dy && !found.includes(item)) found.push(item);
      }
    });
    return found;
  }
}

function forEachCell(box: Box, dx: number, dy: number, visit: (cell: number) => void): void {
  for (let row = box.y - dy >> CELL_BITS; row <= box.y + box.height + dy >> CELL_BITS; row++) {
    for (let column = box.x - dx >> CELL_BITS; column <= box.x + box.width + dx >> CELL_BITS; column++) {
      visit(row * 4096 + column);
    }
  }
}

/** The columns between two boxes; below zero, how many they share. */
export function gapX(a: Box, b: Box): number {
  return Math.max(a.x, b.x) - Math.min(a.x + a.width, b.x + b.width);
}

/** The rows between two boxes; below zero, how many they share. */
export function gapY(a: Box, b: Box): number {
  return Math.max(a.y, b.y) - Math.min(a.y + a.height, b.y + b.height);
}
