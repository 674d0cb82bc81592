// A theme of bitmaps has other artwork for each size of an icon, and a cut of one size looks little like the next. So the
// file that a cut shows is looked for, and its siblings stand in for it at other scales.
import type { Size } from "../../geometry.ts";
import type { Pixels } from "../../types.ts";
import { type Colour, wordsOf } from "../pixels.ts";
import { decodePng } from "../png_decode.ts";
import {
  type Artwork,
  contrastOf,
  nearestSizes,
  redraw,
  rimColour,
  SHADE,
  stretchedTo,
  type Template,
  templateOf,
} from "./template.ts";
import { LARGEST_SIDE, sideOf, ThemeFiles } from "./theme_files.ts";

/** What toolkits ask a theme for. Where it lacks that size, they resize another. */
const USUAL_SIDES = [16, 22, 24, 32, 48, 64];
/** Larger files take long to read, and are seldom shown so small. */
const MOST_SHRINKING = 4;
/** Each toolkit resizes a little differently, by up to this share of the icon's contrast. */
const [ROUNDING, RESIZING] = [3, 1 / 12];
const MOST_ORIGINALS = 8;

/** A theme's file, and the size that it was drawn at. */
export interface Original {
  path: string;
  side: number;
}

interface Bitmap {
  originals: Original[];
  picture: Template;
  /** In levels. */
  tolerance: number;
}

/** Nothing for a file that has gone or is broken: the cut itself is still there to be looked for. */
async function load(path: string, files: ThemeFiles): Promise<Template[]> {
  const png = files.read(path);
  const decoded = png && await decodePng(png, path, LARGEST_SIDE).catch(() => undefined);
  return decoded ? [templateOf(decoded.pixels)] : [];
}

/** What could fill a cut of that size: the files as they are, or else as they are `resized` to the sizes that they lack. */
export async function* installedBitmaps({ width, height }: Size, resized: boolean): AsyncIterable<Bitmap> {
  const [least, most] = [Math.max(width, height) / 2, Math.min(width, height, LARGEST_SIDE / 2)];
  const fits = (side: number): boolean => side >= least && side <= most;
  const files = new ThemeFiles();
  const wanted = files.icons().flatMap((paths) => {
    const own = paths.map(sideOf);
    const sides = new Set((resized ? USUAL_SIDES.filter((side) => !own.includes(side)) : own).filter(fits));
    return [...sides].flatMap((side) => nearestSizes(side, paths, sideOf).map((path) => ({ path, side })));
  }).filter(({ path, side }) => sideOf(path) <= MOST_SHRINKING * side);
  // More than half of a theme is links.
  for (const alike of Map.groupBy(wanted, ({ path }) => files.identityOf(path)).values()) {
    for (const source of await load(alike[0].path, files)) {
      for (const [side, originals] of Map.groupBy(alike, ({ side }) => side)) {
        const picture = stretchedTo(source, side);
        const tolerance = ROUNDING + (picture === source ? 0 : RESIZING * contrastOf(redraw(picture, 0xf0f0f0)));
        yield { originals, picture, tolerance };
      }
    }
  }
}

/** Whether the cut is that icon on a plain background, and nothing more. */
function isPictureOf(cut: Pixels, background: Colour, { picture, tolerance }: Bitmap): boolean {
  const { pixels, clear, hasAlpha } = picture;
  const [seen, drawn] = [wordsOf(cut), wordsOf(pixels)];
  const fitsAt = (left: number, top: number): boolean => {
    // From the middle on, where a wrong icon fails at once.
    for (let step = 0; step < seen.length; step++) {
      const at = (step + (cut.height >> 1) * cut.width + (cut.width >> 1)) % seen.length;
      const [x, y] = [at % cut.width - left, Math.floor(at / cut.width) - top];
      const own = x >= 0 && y >= 0 && x < pixels.width && y < pixels.height ? y * pixels.width + x : -1;
      const behind = own < 0 ? 255 : hasAlpha ? clear[own] : 0;
      for (let shift = 0; shift < 24; shift += 8) {
        const level = (own < 0 ? 0 : drawn[own] >> shift & 0xff) + behind * (background >> shift & 0xff) / 255;
        if (Math.abs((seen[at] >> shift & 0xff) - level) > tolerance + SHADE * behind / 255) return false;
      }
    }
    return true;
  };
  for (let top = 0; top + pixels.height <= cut.height; top++) {
    for (let left = 0; left + pixels.width <= cut.width; left++) if (fitsAt(left, top)) return true;
  }
  return false;
}

/** The files that the cut is a picture of. Several themes may have the same, and one may link it under other names. */
export async function originalsOf(
  cut: Pixels,
  among: (resized: boolean) => AsyncIterable<Bitmap> | Bitmap[] = (resized) => installedBitmaps(cut, resized),
): Promise<Original[]> {
  const [background, files] = [rimColour(cut), new ThemeFiles()];
  const found = new Map<string, Original>();
  for (const resized of [false, true]) {
    for await (const bitmap of among(resized)) {
      if (!isPictureOf(cut, background, bitmap)) continue;
      for (const original of bitmap.originals) {
        found.set(files.siblingsOf(original.path).map((each) => files.identityOf(each)).join(), original);
      }
    }
    if (found.size > 0) break;
  }
  return [...found.values()].slice(0, MOST_ORIGINALS);
}

/** Names that share a file share its picture, so that it is looked for once. */
export async function artworkOf(originals: Original[]): Promise<Artwork[]> {
  const files = new ThemeFiles();
  const pictures = new Map<string, Template[]>();
  const artwork: Artwork[] = [];
  for (const { path, side } of originals) {
    const own = new Set(files.siblingsOf(path).map((each) => files.identityOf(each)));
    await Promise.all(
      own.difference(pictures).values().map(async (each) => pictures.set(each, await load(each, files))),
    );
    artwork.push({ side, sizes: [...own].flatMap((each) => pictures.get(each)!) });
  }
  return artwork;
}
