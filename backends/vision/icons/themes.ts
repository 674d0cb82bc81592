// A theme of bitmaps has other artwork for each size of an icon, and a cut of one size looks little like the next. So the
// file that a cut shows is looked for, and its siblings stand in for it at other scales.
import { orNothing } from "../../errors.ts";
import type { Size } from "../../geometry.ts";
import { listFolder } from "../../os/files.ts";
import { dataFolders } from "../../os/xdg.ts";
import type { Pixels } from "../../types.ts";
import { type Colour, wordsOf } from "../pixels.ts";
import { decodePng } from "../png_decode.ts";
import { type Artwork, rimColour, SHADE, type Template, templateOf } from "./template.ts";

/** As in Tango/16x16/actions/edit-cut.png and elementary/actions/16/edit-cut.png. */
const SIZED_PATH = /^(.*)\/(\d+)(?:x\2)?(\/.*)$/;
const LARGEST_SIDE = 256;
const ROUNDING = 3;
const MOST_ORIGINALS = 4;

interface Bitmap {
  path: string;
  picture: Template;
}

function sideOf(path: string): number {
  return Number(path.match(SIZED_PATH)?.[2]);
}

function inside(folders: string[]): string[] {
  return folders.flatMap((folder) => (orNothing(() => listFolder(folder)) ?? []).map((name) => `${folder}/${name}`));
}

/** Nothing for a file that has gone or is broken: the cut itself is still there to be looked for. */
async function load(path: string): Promise<Template[]> {
  const png = orNothing(() => Deno.readFileSync(path));
  const decoded = png && await decodePng(png, path, LARGEST_SIDE).catch(() => undefined);
  return decoded ? [templateOf(decoded.pixels)] : [];
}

/** Those that could fill a cut of that size. */
export async function* installedBitmaps({ width, height }: Size): AsyncIterable<Bitmap> {
  const [least, most] = [Math.max(width, height) / 2, Math.min(width, height, LARGEST_SIDE / 2)];
  const fits = (folder: string): boolean => sideOf(`${folder}/`) >= least && sideOf(`${folder}/`) <= most;
  const themes = inside(dataFolders().map((folder) => `${folder}/icons`));
  for (const path of inside(inside(inside(themes)).filter(fits)).filter((path) => path.endsWith(".png"))) {
    for (const picture of await load(path)) yield { path, picture };
  }
}

/** Whether the cut is that icon on a plain background, and nothing more. */
function isPictureOf(cut: Pixels, background: Colour, { pixels, clear, hasAlpha }: Template): boolean {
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
        if (Math.abs((seen[at] >> shift & 0xff) - level) > ROUNDING + SHADE * behind / 255) return false;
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
export async function originalsOf(cut: Pixels, among: AsyncIterable<Bitmap> | Bitmap[]): Promise<string[]> {
  const background = rimColour(cut);
  const found = new Map<string, string>();
  for await (const { path, picture } of among) {
    if (!isPictureOf(cut, background, picture)) continue;
    found.set(siblingsOf(path).map((each) => Deno.realPathSync(each)).join(), path);
  }
  return [...found.values()].slice(0, MOST_ORIGINALS);
}

function siblingsOf(path: string): string[] {
  const [, parent, , rest] = path.match(SIZED_PATH) ?? [];
  const isThere = (each: string): boolean =>
    sideOf(each) <= LARGEST_SIDE && !!orNothing(() => Deno.statSync(each).isFile);
  return inside(parent ? [parent] : []).map((folder) => folder + rest).filter(isThere);
}

export async function artworkOf(originals: string[]): Promise<Artwork[]> {
  return await Promise.all(originals.map(async (path) => ({
    side: sideOf(path),
    sizes: (await Promise.all(siblingsOf(path).map(load))).flat(),
  })));
}
