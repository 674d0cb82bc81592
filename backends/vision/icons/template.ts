// An icon as a drawing and a background, so that it can be redrawn on whatever lies behind it on the screen.
import type { Pixels } from "../../types.ts";
import { blank, type Colour, distance, RGB_MASK, wordsOf } from "../pixels.ts";
import { scaledSize, stretch } from "../scale.ts";

export interface Template {
  /** The icon on `background`. */
  pixels: Pixels;
  background: Colour;
  /** For each pixel, how much of it is background, from 0 to 255. */
  clear: Uint8Array;
  /** Whether the file said so. Otherwise `clear` is a guess from the colour of the rim. */
  hasAlpha: boolean;
  artwork?: Artwork[];
}

/** An icon as its theme draws it for each size. `side` is the size that was cut. */
export interface Artwork {
  side: number;
  sizes: Template[];
}

/** The gradient of a button's face stays within this. */
export const SHADE = 14;
/** In pixels. Further in, what has the background's colour may be the icon's own paper. */
const BARE_RIM = 2;

function channelsOf(colour: Colour): number[] {
  return [colour & 0xff, (colour >> 8) & 0xff, (colour >> 16) & 0xff];
}

export function rimColour(pixels: Pixels): Colour {
  const { width, height } = pixels;
  const words = wordsOf(pixels);
  const rim: number[] = [];
  for (let x = 0; x < width; x++) rim.push(words[x], words[(height - 1) * width + x]);
  for (let y = 0; y < height; y++) rim.push(words[y * width], words[(y + 1) * width - 1]);
  return rim.sort((a, b) => (a & 0xff00) - (b & 0xff00) || a - b)[rim.length >> 1] & RGB_MASK;
}

/** From a cut of a screen. */
export function opaqueTemplate(pixels: Pixels): Template {
  const background = rimColour(pixels);
  const clear = Uint8Array.from(wordsOf(pixels), (word) => distance(word, background) <= SHADE ? 255 : 0);
  return { pixels, background, clear, hasAlpha: false };
}

/** Whether a pixel is within that many of the picture's edge. */
function isNearRim({ width, height }: Pixels, at: number, depth: number): boolean {
  const [x, y] = [at % width, Math.floor(at / width)];
  return Math.min(x, y, width - 1 - x, height - 1 - y) < depth;
}

/**
 * A cut does not say how much of its background shows through each pixel. This gives each the share that best explains
 * a patch, as far as its colour allows: nothing shows through a black pixel that was cut from a white background. At the
 * rim all does, or a pale one could be made to look like anything.
 */
export function fitterOf(template: Template): (patch: Pixels) => Pixels {
  const [old, { bgrx }] = [channelsOf(template.background), template.pixels];
  const around = template.clear.map((level, at) => +(level > 128 && isNearRim(template.pixels, at, BARE_RIM)));
  return (patch) => {
    const behind = rimColour(patch);
    const shift = channelsOf(behind).map((level, channel) => level - old[channel]);
    const length = shift.reduce((sum, each) => sum + each * each, 0);
    const clear = new Uint8Array(around.length);
    for (let at = 0; at < clear.length && length > 0; at++) {
      let [along, most] = [0, 1];
      for (let channel = 0; channel < 3; channel++) {
        const level = bgrx[4 * at + channel];
        along += (patch.bgrx[4 * at + channel] - level) * shift[channel];
        most = Math.min(most, (level + SHADE) / (old[channel] + 1), (255 - level + SHADE) / (256 - old[channel]));
      }
      clear[at] = around[at] ? 255 : 255 * Math.max(0, Math.min(most, along / length));
    }
    return redraw({ ...template, clear }, behind);
  };
}

/** From a file's pixels, whose fourth byte is their opacity. */
export function templateOf(bgra: Pixels): Template {
  const clear = Uint8Array.from(wordsOf(bgra), (word) => 255 - (word >>> 24));
  if (clear.every((level) => level === 0)) return opaqueTemplate(bgra);
  const pixels = { ...bgra, bgrx: bgra.bgrx.map((level, at) => Math.round(level * bgra.bgrx[at | 3] / 255)) };
  return { pixels, background: 0, clear, hasAlpha: true };
}

/** The icon as it would look on another background. */
export function redraw({ pixels, background, clear }: Template, colour: Colour): Pixels {
  const drawn = blank(pixels);
  const out = new Uint8ClampedArray(drawn.bgrx.buffer);
  for (let channel = 0; channel < 3; channel++) {
    const shift = (((colour >> 8 * channel) & 0xff) - ((background >> 8 * channel) & 0xff)) / 255;
    for (let at = 0; at < clear.length; at++) out[4 * at + channel] = pixels.bgrx[4 * at + channel] + clear[at] * shift;
  }
  return drawn;
}

/** With the same done to its colours and to how clear it is. `rim` is what lies around it. */
export function redrawn(template: Template, draw: (whole: Pixels, rim: number) => Pixels): Template {
  const { pixels, clear, background } = template;
  const levels = blank(pixels);
  clear.forEach((level, at) => levels.bgrx[4 * at] = level);
  return {
    ...template,
    pixels: draw(pixels, background),
    clear: draw(levels, 255).bgrx.filter((_, at) => at % 4 === 0),
  };
}

export function sideOfPicture({ pixels }: Template): number {
  return Math.max(pixels.width, pixels.height);
}

export function stretchedTo(template: Template, side: number): Template {
  const scale = side / sideOfPicture(template);
  return scale === 1 ? template : redrawn(template, (whole) => stretch(whole, scaledSize(whole, scale)));
}

/** A toolkit takes the nearest size that a theme has, above or below. */
export function nearestSizes<Item>(side: number, items: Item[], sideOf: (item: Item) => number): Item[] {
  const sides = items.map(sideOf);
  const near = [Math.max(...sides.filter((each) => each <= side)), Math.min(...sides.filter((each) => each >= side))];
  return items.filter((_, at) => near.includes(sides[at]));
}

/** The indexes of its own pixels. In a cut, what has the background's colour and is enclosed counts as its own. */
export function bodyOf({ pixels, clear, hasAlpha }: Template): number[] {
  const all = [...clear.keys()];
  if (hasAlpha) return all.filter((at) => clear[at] < 64);
  const isOutside = new Uint8Array(clear.length);
  const next = all.filter((at) => isNearRim(pixels, at, 1));
  for (const at of next) {
    if (isOutside[at] !== 0 || clear[at] <= 128) continue;
    isOutside[at] = 1;
    next.push(at - 1, at + 1, at - pixels.width, at + pixels.width);
  }
  return all.filter((at) => !isOutside[at]);
}

/** The mean colour that a patch of the template's size has where the template is clear. */
export function backgroundIn(patch: Pixels, { clear }: Template): Colour {
  let colour = 0;
  for (let channel = 0; channel < 3; channel++) {
    let sum = 0, weights = 0;
    for (let at = 0; at < clear.length; at++) {
      const weight = clear[at] * clear[at] * clear[at];
      sum += weight * patch.bgrx[4 * at + channel];
      weights += weight;
    }
    colour |= Math.round(sum / Math.max(1, weights)) << 8 * channel;
  }
  return colour;
}

/** The widest range of levels in one primary. */
export function contrastOf({ bgrx }: Pixels): number {
  let widest = 0;
  for (let channel = 0; channel < 3; channel++) {
    let low = 255, high = 0;
    for (let at = channel; at < bgrx.length; at += 4) {
      low = Math.min(low, bgrx[at]);
      high = Math.max(high, bgrx[at]);
    }
    widest = Math.max(widest, high - low);
  }
  return widest;
}

/** Under this contrast there is no shape to look for. */
export const MIN_CONTRAST = 16;

/** How it may look on a screen, roughly: as it was cut, or on a light and on a dark theme. None if it has no shape. */
export function appearancesOf(template: Template): Pixels[] {
  const looks = template.hasAlpha ? [redraw(template, 0xf0f0f0), redraw(template, 0x202020)] : [template.pixels];
  return looks.filter((pixels) => contrastOf(pixels) >= MIN_CONTRAST);
}
