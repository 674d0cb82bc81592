// A capture with the drawn cursors taken out: their pixels are replaced by those of the windows beneath. Nothing on the
// screen is touched for that, so it causes no flicker and no damage.
import { type Box, intersect, subtract } from "../../../geometry.ts";
import type { Pixels } from "../../../types.ts";
import { blank, crop, RGB_MASK, wordsOf } from "../../../vision/pixels.ts";
import type { Connection } from "../connection.ts";
import { toBgrx, toColour } from "../pixel_format.ts";
import { type Geometry, getGeometry, getImage, getProperty, readBox } from "../requests.ts";
import { DEPTH_WITH_ALPHA, type PixelFormat } from "../setup.ts";
import { readScene } from "../windows/scene.ts";
import { takeSurvey } from "../windows/survey.ts";
import { Body, query, request, unlessGone, unlessRefused, XError } from "../wire.ts";
import { type CursorMark, isComposited, readMark } from "./cursor_registry.ts";

/** A cursor moves once an action, and a try takes milliseconds. */
const TRIES = 20;
const ARGB = { bitsPerPixel: 32, rowPadBits: 32, masks: [0xff0000, 0xff00, 0xff] as PixelFormat["masks"] };

interface Sighting extends CursorMark {
  window: number;
  box: Box;
}

/** A part of a window's own pixels. The box and the shape are in screen pixels. */
interface Layer {
  box: Box;
  words: Int32Array;
  shape: Box[];
  isTranslucent: boolean;
}

async function sight(x11: Connection, windows: number[], signal: AbortSignal): Promise<Sighting[]> {
  const seen = await Promise.all(windows.map(async (window) => {
    const [mark, box] = await Promise.all([
      readMark(x11, window, signal),
      unlessGone(x11.ask(getGeometry(window), signal)),
    ]);
    return mark && box ? [{ ...mark, window, box }] : [];
  }));
  return seen.flat();
}

async function readLayer(
  x11: Connection,
  window: number,
  { x, y, width, height, border }: Geometry,
  wanted: Box,
  signal: AbortSignal,
): Promise<Layer[]> {
  const box = intersect(wanted, { x, y, width: width + 2 * border, height: height + 2 * border });
  if (!box) return [];
  const [left, top] = [x + border, y + border];
  const { opcode } = await x11.requireExtension("SHAPE", "Looking under a cursor", signal);
  const image = getImage(window, { ...box, x: box.x - left, y: box.y - top });
  const [{ depth, bytes }, parts] = await Promise.all([
    x11.ask({ ...image, decode: (reply) => ({ depth: reply.u8(1), bytes: image.decode(reply) }) }, signal),
    x11.ask(
      query("ShapeGetRectangles", opcode, 8, new Body().u32(window, 0), (reply) => {
        return reply.list(32, reply.u32(8), 8, (at) => readBox(reply, at));
      }),
      signal,
    ),
  ]);
  // For a window with no shape the server leaves half the border out.
  const isWhole = parts.length === 1 && parts[0].width >= width && parts[0].height >= height;
  const shape = isWhole ? [box] : parts.flatMap((part) => {
    return intersect(box, { ...part, x: part.x + left, y: part.y + top }) ?? [];
  });
  const isTranslucent = depth === DEPTH_WITH_ALPHA;
  const bgrx = toBgrx(bytes, box, { ...x11.setup.format, ...isTranslucent && ARGB });
  return [{ box, words: wordsOf({ ...box, bgrx }), shape, isTranslucent }];
}

function readBackdrop(x11: Connection, cursor: Sighting, part: Box, signal: AbortSignal): Promise<Layer[]> {
  x11.send(request("ClearArea", 61, 0, new Body().u32(cursor.backdrop, 0, 0)));
  return readLayer(x11, cursor.backdrop, { ...cursor.box, border: 0 }, part, signal);
}

/** Under a compositor the server paints no background, but wallpaper setters publish theirs. */
async function readWallpaper(x11: Connection, box: Box, signal: AbortSignal): Promise<Layer[]> {
  const { _XROOTPMAP_ID } = await x11.atoms(["_XROOTPMAP_ID"], signal);
  const [pixmap] = (await x11.ask(getProperty(x11.root, _XROOTPMAP_ID), signal)).numbers;
  // It may have been freed, or be a small tile.
  const image = pixmap && await unlessRefused(x11.ask(getImage(pixmap, box), signal));
  const bgrx = image && toBgrx(image, box, x11.setup.format);
  return bgrx ? [{ box, words: wordsOf({ ...box, bgrx }), shape: [box], isTranslucent: false }] : [];
}

/** For a background that only the compositor knows: the colour that it has beside the cursor. */
function guessGround(pixels: Pixels, at: Box, box: Box, windows: Layer[], cursorColours: number[]): Layer {
  const bare = windows.reduce((parts, window) => parts.flatMap((part) => subtract(part, window.box)), [box]);
  const colour = bare.map((part) => {
    const words = wordsOf(crop(pixels, { ...part, x: part.x - at.x, y: part.y - at.y }));
    return words.find((word) => !cursorColours.includes(word & RGB_MASK));
  }).find((word) => word !== undefined);
  return { box, words: wordsOf(blank(box)).fill(colour ?? 0), shape: [box], isTranslucent: false };
}

/** `above` has its alpha multiplied in. */
function blend(above: number, below: number): number {
  const through = 1 - (above >>> 24) / 255;
  return [0, 8, 16].reduce((colour, shift) => {
    return colour | Math.min(255, (above >> shift & 0xff) + Math.round((below >> shift & 0xff) * through)) << shift;
  }, 0);
}

/** `layers` are lowest first. Without a compositor the server ignores alpha. */
function flatten(layers: Layer[], box: Box, blends: boolean): Int32Array {
  const flat = wordsOf(blank(box));
  for (const layer of layers) {
    for (const part of layer.shape) {
      for (let y = part.y; y < part.y + part.height; y++) {
        for (let x = part.x; x < part.x + part.width; x++) {
          const word = layer.words[(y - layer.box.y) * layer.box.width + x - layer.box.x];
          const to = (y - box.y) * box.width + x - box.x;
          flat[to] = blends && layer.isTranslucent ? blend(word, flat[to]) : word;
        }
      }
    }
  }
  return flat;
}

/** Only pixels that show the cursor change, so what a compositor draws over it, such as a lock screen, stays. */
function erase(pixels: Pixels, at: Box, part: Box, colours: number[], beneath: Int32Array): void {
  const words = wordsOf(pixels);
  for (let y = 0; y < part.height; y++) {
    for (let x = 0; x < part.width; x++) {
      const index = (part.y + y - at.y) * at.width + part.x + x - at.x;
      if (!colours.includes(words[index] & RGB_MASK)) continue;
      words[index] = words[index] & ~RGB_MASK | beneath[y * part.width + x] & RGB_MASK;
    }
  }
}

async function eraseAll(x11: Connection, pixels: Pixels, box: Box, cursors: Sighting[], signal: AbortSignal) {
  const blends = await isComposited(x11, signal);
  const parts = cursors.flatMap((cursor) => {
    const places = blends ? [cursor.box, { ...cursor.box, ...cursor.earlier }] : [cursor.box];
    return places.flatMap((place) => intersect(place, box) ?? []).map((part) => ({ cursor, part }));
  });
  if (parts.length === 0) return;
  const colours = cursors.flatMap(({ pixels }) => pixels.map((pixel) => toColour(pixel, x11.setup.format)));
  const scene = await readScene(await takeSurvey(x11, signal));
  const tops = [...new Set(scene.filter(({ isDrawn }) => isDrawn).map(({ top }) => top))].reverse();
  const geometries = await Promise.all(tops.map((top) => x11.ask(getGeometry(top), signal)));
  await Promise.all(parts.map(async ({ cursor, part }) => {
    const [background, ...windows] = await Promise.all([
      blends || cursor.backdrop === 0 ? readWallpaper(x11, part, signal) : readBackdrop(x11, cursor, part, signal),
      ...tops.map((top, index) => readLayer(x11, top, geometries[index], part, signal)),
    ]);
    const ground = background.length > 0 ? background : [guessGround(pixels, box, part, windows.flat(), colours)];
    erase(pixels, box, part, colours, flatten([...ground, ...windows.flat()], part, blends));
  }));
}

/** What `grab` gives for the box, as it would be with none of the cursors that `list` gives. */
export async function grabBeneathCursors(
  x11: Connection,
  box: Box,
  grab: () => Promise<Pixels>,
  list: () => Promise<number[]>,
  signal: AbortSignal,
): Promise<Pixels> {
  const inBox = (cursors: Sighting[]): string => JSON.stringify(cursors.filter((each) => intersect(each.box, box)));
  for (let triesLeft = TRIES;; triesLeft--) {
    const before = await sight(x11, await list(), signal);
    const pixels = await grab();
    const after = await sight(x11, await list(), signal);
    if (inBox(before) !== inBox(after) && triesLeft > 0) continue;
    try {
      await eraseAll(x11, pixels, box, after, signal);
      return pixels;
    } catch (error) {
      // A window or a cursor has gone, or changed size, since it was measured.
      if (!(error instanceof XError) || triesLeft <= 0) throw error;
    }
  }
}
