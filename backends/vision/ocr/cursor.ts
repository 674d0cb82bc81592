import type { Box } from "../../types.ts";
import { columnsOf, type Ink } from "./ink.ts";

const INKED = 128;

/** Where a line ends in a terminal's cursor, filled or hollow, that touches its last letter: the box of the rest. */
export function beforeCursor(ink: Ink, box: Box): Box | undefined {
  const { levels, width, height } = ink;
  const isInked = (x: number, y: number) => levels[y * width + x] > INKED;
  const isUpright = (x: number) => Array.from({ length: height }, (_, y) => y).every((y) => isInked(x, y));
  let left = width;
  while (left > 0 && isInked(left - 1, 0) && isInked(left - 1, height - 1)) left--;
  const across = width - left;
  if (left === 0 || across < height / 2.9 || across > height / 1.4 || !isUpright(left) || !isUpright(width - 1)) return;
  const rest = columnsOf(ink, { left: 0, right: left }).levels;
  const isVisible = (level: number) => level > INKED / 4;
  const [top, bottom] = [rest.findIndex(isVisible), rest.findLastIndex(isVisible)].map((at) => Math.floor(at / left));
  // A cursor is as high as its row, which no line of letters is.
  return top > 0 ? { x: box.x, y: box.y + top, width: left, height: bottom + 1 - top } : undefined;
}
