import type { Point, Size } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { type Colour, fill } from "../pixels.ts";

const GLYPHS = `
.####. ..##.. .####. .####. ...##. ###### ..###. ###### .####. .####.
##..## .###.. ##..## ##..## ..###. ##.... .##... ....## ##..## ##..##
##..## ####.. ....## ....## .####. ##.... ##.... ....## ##..## ##..##
##..## ..##.. ....## ....## ##.##. #####. #####. ...##. ##..## ##..##
##..## ..##.. ...##. ..###. ##.##. ....## ##..## ...##. .####. ##..##
##..## ..##.. ..##.. ....## ##.##. ....## ##..## ..##.. ##..## .#####
##..## ..##.. .##... ....## ###### ....## ##..## ..##.. ##..## ....##
##..## ..##.. ##.... ....## ...##. ....## ##..## .##... ##..## ....##
##..## ..##.. ##.... ##..## ...##. ##..## ##..## .##... ##..## ...##.
.####. ###### ###### .####. ...##. .####. .####. .##... .####. .###..
`.trim().split("\n").map((row) => row.split(" "));

const ADVANCE = 8;
const MARGIN = 2;

export function labelSize(digits: string): Size {
  return { width: digits.length * ADVANCE + MARGIN, height: GLYPHS.length + 2 * MARGIN };
}

/** White digits on a plate of that colour. */
export function drawLabel(pixels: Pixels, at: Point, digits: string, colour: Colour): void {
  fill(pixels, { ...at, ...labelSize(digits) }, colour);
  [...digits].forEach((digit, place) => {
    GLYPHS.forEach((row, y) => {
      [...row[Number(digit)]].forEach((dot, x) => {
        const box = { x: at.x + MARGIN + place * ADVANCE + x, y: at.y + MARGIN + y, width: 1, height: 1 };
        if (dot === "#") fill(pixels, box, 0xffffff);
      });
    });
  });
}
