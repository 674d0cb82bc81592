// What a cursor looks like: an arrow, and a plate with the name. No I/O.
import type { Box, Point, Size } from "../../../geometry.ts";

/** `#` is the outline, and `o` the agent's colour. The tip is the corner. */
const ARROW = `
#
##
#o#
#oo#
#ooo#
#oooo#
#ooooo#
#oooooo#
#ooooooo#
#oooooooo#
#ooooo#####
#oo#oo#
#o# #oo#
##  #oo#
#    #oo#
     #oo#
      ##`.slice(1).split("\n");

/** The font that is built into every X server. */
export const FONT = { name: "fixed", width: 6, height: 13, ascent: 11 };
const PLATE = { x: 11, y: 16, padding: 4 };
/** Nearly black and nearly white: few apps use just these, so a capture has few pixels to take for a cursor's. */
const [DARK_INK, LIGHT_INK] = [0x010203, 0xfefdfc];

export interface Face {
  size: Size;
  /** All of it, and the parts that are in the agent's colour. The rest is in ink, as is the name. */
  shape: Box[];
  coloured: Box[];
  baseline: Point;
}

function arrowRuns(pattern: RegExp): Box[] {
  return ARROW.flatMap((row, y) => {
    return [...row.matchAll(pattern)].map((run) => ({ x: run.index, y, width: run[0].length, height: 1 }));
  });
}

export function faceFor(name: string): Face {
  const { x, y, padding } = PLATE;
  const plate = { x, y, width: name.length * FONT.width + 2 * padding, height: FONT.height + padding };
  return {
    size: { width: x + plate.width, height: y + plate.height },
    shape: [...arrowRuns(/\S+/g), plate],
    coloured: [...arrowRuns(/o+/g), { x: x + 1, y: y + 1, width: plate.width - 2, height: plate.height - 2 }],
    baseline: { x: x + padding, y: y + padding / 2 + FONT.ascent },
  };
}

/** The one that reads better on that colour. */
export function inkOn(colour: number): number {
  const brightness = 0.299 * (colour >> 16) + 0.587 * (colour >> 8 & 0xff) + 0.114 * (colour & 0xff);
  return brightness > 140 ? DARK_INK : LIGHT_INK;
}
