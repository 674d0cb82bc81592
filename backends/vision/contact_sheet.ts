// Several pictures as one, in a grid, each under its label.
import type { Box, Size } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { drawText, LETTER_HEIGHT } from "./letters.ts";
import { blank, boundsOf, fill, paste } from "./pixels.ts";
import { resize, scaledSize } from "./scale.ts";

const GAP = 8;
const LABEL_HEIGHT = LETTER_HEIGHT + 12;
const NARROWEST = 240;
const COLOURS = { ground: 0x3a3f47, label: 0xffffff };

export interface Tile {
  label: string;
  pixels: Pixels;
}

/** The grid that shows the pictures largest within `limit`. `boxes` says where each is. */
export function contactSheet(tiles: Tile[], limit: Size): { pixels: Pixels; boxes: Box[] } {
  const width = Math.max(NARROWEST, ...tiles.map(({ pixels }) => pixels.width));
  const height = Math.max(...tiles.map(({ pixels }) => pixels.height));
  const grids = tiles.map((_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(tiles.length / (index + 1))];
    const across = ((limit.width - GAP) / columns - GAP) / width;
    const down = ((limit.height - GAP) / rows - LABEL_HEIGHT) / height;
    return { columns, rows, scale: Math.max(0.01, Math.min(1, across, down)) };
  });
  const spareCells = ({ columns, rows }: typeof grids[0]): number => columns * rows - tiles.length;
  const [{ columns, rows, scale }] = grids.sort((a, b) => {
    return b.scale - a.scale || spareCells(a) - spareCells(b) || a.rows - b.rows;
  });
  const cell = { width: Math.floor(width * scale) + GAP, height: Math.floor(height * scale) + LABEL_HEIGHT };
  const sheet = blank({ width: columns * cell.width + GAP, height: rows * cell.height + GAP });
  fill(sheet, boundsOf(sheet), COLOURS.ground);
  const boxes = tiles.map(({ label, pixels }, index) => {
    const x = GAP + index % columns * cell.width;
    const y = Math.floor(index / columns) * cell.height + LABEL_HEIGHT;
    const size = scaledSize(pixels, scale);
    paste(sheet, resize(pixels, size), x, y);
    drawText(sheet, { x, y: y - LETTER_HEIGHT - 4 }, cell.width - GAP, `${index + 1} ${label}`, COLOURS.label);
    return { x, y, ...size };
  });
  return { pixels: sheet, boxes };
}
