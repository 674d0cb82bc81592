import { pad } from "../../geometry.ts";
import type { Box, Pixels, Size } from "../../types.ts";
import { wordsOf } from "../pixels.ts";
import { contrast } from "./edges.ts";

/** One byte a pixel, from 0 for the background to 255 for the text, whatever their colours were. */
export interface Ink extends Size {
  levels: Uint8Array<ArrayBuffer>;
}

export interface Columns {
  left: number;
  /** The column after the last. */
  right: number;
}

interface Span extends Columns {
  /** Its strongest ink. */
  peak: number;
}

/** Fainter shapes are shadows and borders. */
const MIN_STRENGTH = 32;

/** The colours of the pixels just outside a box. */
function surroundings(pixels: Pixels, box: Box): number[] {
  const colours = wordsOf(pixels);
  const found: number[] = [];
  const add = (x: number, y: number) => {
    if (x >= 0 && y >= 0 && x < pixels.width && y < pixels.height) found.push(colours[y * pixels.width + x] & 0xffffff);
  };
  for (let x = box.x, step = 1 + (box.width >> 5); x < box.x + box.width; x += step) {
    add(x, box.y - 1);
    add(x, box.y + box.height);
  }
  for (let y = box.y; y < box.y + box.height; y += 2) {
    add(box.x - 1, y);
    add(box.x + box.width, y);
  }
  return found;
}

/** The rim of the box, where it is all of one colour: selected text touches the edge of its highlight, and so fills it. */
function highlightOf(pixels: Pixels, box: Box): number[] | undefined {
  if (box.width < 2 * box.height || box.height < 10) return undefined;
  const rim = surroundings(pixels, pad(box, -1));
  return rim.filter((colour) => colour === rim[0]).length >= 0.7 * rim.length ? rim : undefined;
}

/** An underline runs through the tails of letters, and is then inside their box. */
function eraseUnderline({ levels, width, height }: Ink): void {
  if (width < 2 * height) return;
  for (let y = Math.ceil(0.7 * height); y < height; y++) {
    const row = levels.subarray(y * width, (y + 1) * width);
    let even = 0;
    for (let x = 1; x < width; x++) if (row[x] > 40 && row[x] === row[x - 1]) even++;
    if (even < 0.65 * width) continue;
    for (let x = 0; x < width; x++) row[x] = Math.min(row[x], levels[(y - 1) * width + x]);
  }
}

/** A line may sit against another panel, so that half of what is around it is not its background. */
function backgroundOf(pixels: Pixels, box: Box, around: number[]): number {
  const byLightness = around.toSorted((a, b) => contrast(a, 0) - contrast(b, 0));
  const [dark, usual, light] = [0.3, 0.5, 0.7].map((share) => byLightness[Math.floor(share * around.length)]);
  if (contrast(dark, light) < MIN_STRENGTH) return usual;
  const start = (box.y + (box.height >> 1)) * pixels.width + box.x;
  const inside = wordsOf(pixels).subarray(start, start + box.width);
  const votes = (colour: number) => inside.filter((other) => contrast(colour, other) < MIN_STRENGTH / 2).length;
  return votes(dark) > votes(light) ? dark : light;
}

/** The stretches of columns with ink over `floor`, where fewer than `gap` empty columns do not part two. */
export function inkedSpans({ levels, width }: Ink, floor: number, gap: number): Span[] {
  const peaks = new Uint8Array(width);
  for (let row = 0; row < levels.length; row += width) {
    for (let x = 0; x < width; x++) if (levels[row + x] > peaks[x]) peaks[x] = levels[row + x];
  }
  const spans: Span[] = [];
  peaks.forEach((peak, x) => {
    if (peak <= floor) return;
    const last = spans.at(-1);
    if (!last || x - last.right >= gap) return spans.push({ left: x, right: x + 1, peak });
    last.right = x + 1;
    last.peak = Math.max(last.peak, peak);
  });
  return spans;
}

/** Word by word, since one line may hold a dim word beside a bright one. */
function stretchContrast(ink: Ink, strongest: number): void {
  const { levels, width, height } = ink;
  const words = inkedSpans(ink, strongest / 8, Math.max(3, height / 4));
  words.forEach((word, index) => {
    const peak = word.peak > 0.7 * strongest ? strongest : Math.max(word.peak, strongest / 3);
    const floor = peak / 16;
    const gain = 255 / (peak - floor);
    const [left, right] = [index === 0 ? 0 : word.left - 1, (words[index + 1]?.left ?? width + 1) - 1];
    for (let row = 0; row < levels.length; row += width) {
      for (let at = row + left; at < row + right; at++) levels[at] = Math.max(0, (levels[at] - floor) * gain);
    }
  });
}

/** The text in a box. Undefined where it has no even background, as in a photograph. */
export function inkOf(pixels: Pixels, box: Box): Ink | undefined {
  const around = highlightOf(pixels, box) ?? surroundings(pixels, box);
  const background = backgroundOf(pixels, box, around);
  const colours = wordsOf(pixels);
  const { width, height } = box;
  const ink = { width, height, levels: new Uint8Array(width * height) };
  let strongest = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0, from = (box.y + y) * pixels.width + box.x; x < width; x++) {
      const level = ink.levels[y * width + x] = contrast(colours[from + x], background);
      if (level > strongest) strongest = level;
    }
  }
  const even = around.filter((colour) => contrast(colour, background) <= strongest / 5).length;
  if (strongest < MIN_STRENGTH || even < 0.42 * around.length) return undefined;
  stretchContrast(ink, strongest);
  eraseUnderline(ink);
  return ink;
}

/** The row under the letters that have no tail: where the ink thins out most. */
export function baselineOf({ levels, width, height }: Ink): number {
  const sums = Array.from({ length: height + 1 }, (_, y) => {
    return levels.subarray(y * width, (y + 1) * width).reduce((sum, level) => sum + level, 0);
  });
  const most = Math.max(...sums);
  const rows = sums.map((_, y) => y).filter((y) => y >= 0.62 * height);
  const drop = (y: number) => sums[y - 1] - Math.max(...sums.slice(y));
  return rows.find((y) => drop(y) > 0.3 * most) ?? height;
}

export function columnsOf(ink: Ink, { left, right }: Columns): Ink {
  const width = right - left;
  const levels = new Uint8Array(width * ink.height);
  for (let y = 0; y < ink.height; y++) {
    levels.set(ink.levels.subarray(y * ink.width + left, y * ink.width + right), y * width);
  }
  return { width, height: ink.height, levels };
}
