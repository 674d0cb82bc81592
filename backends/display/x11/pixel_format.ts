// Between a server's pixel format and ccdesk's own.
import { DeskError } from "../../errors.ts";
import type { Size } from "../../geometry.ts";
import type { PixelFormat } from "./setup.ts";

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
