import { DeskError } from "../../errors.ts";
import { type Box, formatBox, type Size } from "../../geometry.ts";
import type { Capture, Pixels } from "../../types.ts";
import { cursorLister } from "./agents/cursor_registry.ts";
import type { Connection } from "./connection.ts";
import { getImage } from "./requests.ts";
import type { PixelFormat } from "./setup.ts";
import { XError } from "./wire.ts";

async function grabAsShown(x11: Connection, box: Box, signal: AbortSignal): Promise<Pixels> {
  const image = await x11.ask(getImage(x11.root, box), signal);
  return { width: box.width, height: box.height, bgrx: toBgrx(image, box, x11.setup.format) };
}

export function createCapture(x11: Connection): Capture {
  /** Then a first, quick capture would most likely be thrown away. */
  let hadCursors = false;

  async function grabWithoutCursors(box: Box, signal: AbortSignal): Promise<Pixels> {
    const listCursors = await cursorLister(x11, signal);
    const grab = (): Promise<Pixels> => grabAsShown(x11, box, signal);
    if (!hadCursors) {
      const [before, pixels, after] = await Promise.all([listCursors(), grab(), listCursors()]);
      if (before.length + after.length === 0) return pixels;
      hadCursors = true;
    }
    return await (await import("./agents/beneath.ts")).grabBeneathCursors(x11, box, grab, listCursors, signal);
  }

  return {
    async grab(box, signal) {
      if (x11.setup.format.masks.includes(0)) {
        throw new DeskError("unavailable", `Cannot take a picture of ${x11.name}: it has a palette of colours`, {
          hint: "Run its X server at depth 16, 24 or 30.",
        });
      }
      try {
        return await grabWithoutCursors(box, signal);
      } catch (error) {
        if (!(error instanceof XError)) throw error;
        throw new DeskError("unavailable", `The X display ${x11.name} gives no picture of ${formatBox(box)}`, {
          hint: "Try again if the screen has just changed size. Xwayland, and ssh -X without -Y, never give one.",
          cause: error,
        });
      }
    },
  };
}

/** One colour's place in a pixel, and the 8-bit value for each of its levels. */
function channel(mask: number): { shift: number; top: number; levels: Uint8Array } {
  const shift = 31 - Math.clz32(mask & -mask);
  const top = mask >>> shift;
  return { shift, top, levels: Uint8Array.from({ length: top + 1 }, (_, level) => Math.round(level * 255 / top)) };
}

/** The server's pixel value that is nearest to 0xRRGGBB. */
export function toPixel(colour: number, { masks }: PixelFormat): number {
  return masks.map(channel).reduce((pixel, { shift, top }, index) => {
    return pixel | Math.round((colour >> 16 - 8 * index & 0xff) * top / 255) << shift;
  }, 0);
}

/** As 0xRRGGBB, just as a capture has it. */
export function toColour(pixel: number, { masks }: PixelFormat): number {
  return masks.map(channel).reduce((colour, { shift, top, levels }) => colour << 8 | levels[pixel >>> shift & top], 0);
}

/** The usual format is returned as it is, without a copy. */
export function toBgrx(image: Uint8Array, { width, height }: Size, format: PixelFormat): Uint8Array {
  const { bitsPerPixel, rowPadBits, bigEndian, masks } = format;
  const rowBytes = Math.ceil(width * bitsPerPixel / rowPadBits) * rowPadBits / 8;
  if (image.length < rowBytes * height) {
    throw new DeskError("unavailable", "The X server sent only part of a picture", { hint: "Try again." });
  }
  const isBgrx = bitsPerPixel === 32 && !bigEndian && masks[0] === 0xff0000 && masks[1] === 0xff00 && masks[2] === 0xff;
  if (isBgrx && rowBytes === 4 * width) return image.subarray(0, rowBytes * height);

  const [red, green, blue] = masks.map(channel);
  const pixelBytes = bitsPerPixel / 8;
  const bgrx = new Uint8Array(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = y * rowBytes; x < width; x++, from += pixelBytes, to += 4) {
      let pixel = 0;
      for (let byte = 0; byte < pixelBytes; byte++) {
        pixel = (pixel << 8) | image[from + (bigEndian ? byte : pixelBytes - 1 - byte)];
      }
      bgrx[to] = blue.levels[(pixel >>> blue.shift) & blue.top];
      bgrx[to + 1] = green.levels[(pixel >>> green.shift) & green.top];
      bgrx[to + 2] = red.levels[(pixel >>> red.shift) & red.top];
    }
  }
  return bgrx;
}
