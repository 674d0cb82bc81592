// Draws a line's ink as the page that Tesseract reads best: black on white, at the size it was trained on.
import type { Size } from "../../types.ts";
import { baselineOf, type Columns, columnsOf, type Ink } from "./ink.ts";

export interface Page extends Size {
  grey: Uint8Array;
  /** A page's column is `left + scale * x` for the line's column x. */
  left: number;
  scale: number;
}

/** How to draw a line. Tesseract's mistakes differ from one style to the next. */
export interface Style {
  /** From the baseline to the top of the tall letters, in pixels of the page. */
  ascent: number;
  /** Width against height. */
  stretch: number;
  /** Above 1, thin strokes are made blacker. */
  weight: number;
  /** Above 1, the steps of a bitmap font are smoothed away. */
  blur: number;
}

const PAGE_HEIGHT = 48;
/** In a wider margin Tesseract sees quotes and full stops that are not there. */
const MARGIN = 3;

/** Catmull-Rom, which keeps small letters sharper than a straight blend does. */
function weightAt(distance: number): number {
  const d = Math.abs(distance);
  return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : d < 2 ? ((2.5 - 0.5 * d) * d - 4) * d + 2 : 0;
}

interface Axis {
  length: number;
  scale: number;
  offset: number;
  blur: number;
}

/** Scales each row to `length` values, and gives the result turned on its side, ready for the other direction. */
function scaleRows(source: ArrayLike<number>, size: Size, { length, scale, offset, blur }: Axis): Float32Array {
  const { width, height } = size;
  const result = new Float32Array(length * height);
  const sharpness = Math.min(1 / blur, scale);
  for (let to = 0; to < length; to++) {
    const middle = (to + 0.5 - offset) / scale - 0.5;
    const last = Math.min(width - 1, Math.floor(middle + 2 / sharpness));
    for (let from = Math.max(0, Math.ceil(middle - 2 / sharpness)); from <= last; from++) {
      const weight = sharpness * weightAt((from - middle) * sharpness);
      for (let row = 0; row < height; row++) result[to * height + row] += weight * source[row * width + from];
    }
  }
  return result;
}

/** Those columns of a line, at the size that the whole line would have. */
export function drawPage(line: Ink, columns: Columns, style: Style): Page {
  const ink = columnsOf(line, columns);
  const isBitmapFont = ink.levels.every((level) => level === 0 || level > 250);
  const blur = isBitmapFont ? style.blur : 1;
  const baseline = baselineOf(line);
  const tall = Math.min(style.ascent / baseline, (PAGE_HEIGHT - 4) / ink.height);
  const scale = tall * style.stretch;
  const width = Math.ceil(ink.width * scale) + 2 * MARGIN;
  const top = Math.min(0.36 * (PAGE_HEIGHT - baseline * tall), PAGE_HEIGHT - 2 - ink.height * tall);
  const turned = scaleRows(ink.levels, ink, { length: width, scale, offset: MARGIN, blur });
  const levels = scaleRows(turned, { width: ink.height, height: width }, {
    length: PAGE_HEIGHT,
    scale: tall,
    offset: top,
    blur,
  });
  const grey = new Uint8ClampedArray(levels.length);
  for (let at = 0; at < grey.length; at++) grey[at] = 255 - style.weight * levels[at];
  return { width, height: PAGE_HEIGHT, grey: new Uint8Array(grey.buffer), left: MARGIN - columns.left * scale, scale };
}
