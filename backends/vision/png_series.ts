// One screenshot after another. Each is mostly the last again, so only the rows that differ are resized and compressed.
import { Buffer } from "node:buffer";
import { constants, deflateRawSync } from "node:zlib";
import type { Size } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { blank } from "./pixels.ts";
import { encodeChunk, Scanlines, wholePng } from "./png.ts";
import { blendInto, sameSize } from "./scale.ts";

/** Twice deflate's window. Smaller bands would make the file much larger. */
const BAND_BYTES = 2 ** 16;
const ZLIB_HEADER = [0x78, 0x9c];
const LAST_BLOCK = [0x03, 0x00];
const ADLER_BASE = 65_521;
/** After more bytes, Adler's second sum could pass 31 bits. */
const ADLER_RUN = 3800;

/** Rows that are compressed by themselves and end on a whole byte, so that any others may follow. */
interface Band {
  chunk: Uint8Array;
  length: number;
  /** Adler-32's two sums of its scanlines, both begun at 0. */
  sums: [number, number];
}

function sumsOf(bytes: Uint8Array): Band["sums"] {
  let low = 0, high = 0;
  for (let at = 0; at < bytes.length; low %= ADLER_BASE, high %= ADLER_BASE) {
    for (const end = Math.min(at + ADLER_RUN, bytes.length); at < end; at++) {
      low = low + bytes[at] | 0;
      high = high + low | 0;
    }
  }
  return [low, high];
}

function compress(scanlines: Uint8Array): Band {
  const chunk = encodeChunk("IDAT", deflateRawSync(scanlines, { finishFlush: constants.Z_SYNC_FLUSH }));
  return { chunk, length: scanlines.length, sums: sumsOf(scanlines) };
}

function endOfStream(bands: Band[]): Uint8Array {
  let [low, high] = [1, 0];
  for (const { length, sums } of bands) {
    [low, high] = [(low + sums[0]) % ADLER_BASE, (high + low * length + sums[1]) % ADLER_BASE];
  }
  return Uint8Array.of(...LAST_BLOCK, high >> 8, high, low >> 8, low);
}

/** Brings `copy` up to date, and tells for each row whether it was so already. */
function updateRows(copy: Pixels, pixels: Pixels): boolean[] {
  return Array.from({ length: pixels.height }, (_, y) => {
    const [old, row] = [copy, pixels].map(({ bgrx, width }) => bgrx.subarray(4 * y * width, 4 * (y + 1) * width));
    if (Buffer.compare(old, row) === 0) return true;
    old.set(row);
    return false;
  });
}

export class PngSeries {
  #source = blank({ width: 0, height: 0 });
  #resized = this.#source;
  #bands: Band[] = [];

  encode(pixels: Pixels, size: Size): Uint8Array {
    if (!sameSize(this.#source, pixels) || !sameSize(this.#resized, size)) {
      this.#source = blank(pixels);
      this.#resized = sameSize(pixels, size) ? this.#source : blank(size);
      this.#bands = [];
    }
    const unchanged = updateRows(this.#source, pixels);
    const kept = this.#resized === this.#source ? unchanged : blendInto(this.#resized, pixels, unchanged);
    const lines = new Scanlines(this.#resized, BAND_BYTES);
    this.#bands = Array.from({ length: Math.ceil(size.height / lines.bandRows) }, (_, index) => {
      const top = index * lines.bandRows;
      // A row may be stored as its difference from the one above.
      const stands = kept.slice(Math.max(0, top - 1), top + lines.bandRows).every(Boolean);
      return stands && this.#bands[index] || compress(lines.bandAt(top));
    });
    return wholePng(size, [
      encodeChunk("IDAT", Uint8Array.from(ZLIB_HEADER)),
      ...this.#bands.map(({ chunk }) => chunk),
      encodeChunk("IDAT", endOfStream(this.#bands)),
    ]);
  }
}
