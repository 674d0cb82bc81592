import { concat } from "@std/bytes/concat";
import type { Size } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { wordsOf } from "./pixels.ts";

export const PNG_SIGNATURE: readonly number[] = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [FILTER_NONE, FILTER_UP] = [0, 2];
const BAND_BYTES = 2 ** 18;

export type Chunk = [type: string, body: Uint8Array];

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]) & 0xff] ^ (crc >>> 8);
  return ~crc;
}

/** Whether most of a sample of the row differs from its left neighbour, as in a photograph and unlike in an interface. */
function isBusy(words: Int32Array, start: number, width: number): boolean {
  let balance = 0;
  for (let at = start + 1; at < start + width; at += 16) balance += words[at] === words[at - 1] ? -3 : 1;
  return balance > 0;
}

/** Flat colours and repeated glyphs pack best as they are, and photographs as the difference from the row above. */
function packRow(words: Int32Array, start: number, width: number, out: DataView, at: number): void {
  const end = start + width;
  if (start === 0 || !isBusy(words, start, width)) {
    out.setUint8(at++, FILTER_NONE);
    for (; start < end; start++, at += 3) out.setInt32(at, words[start] << 8);
    return;
  }
  out.setUint8(at++, FILTER_UP);
  for (; start < end; start++, at += 3) {
    const here = words[start], above = words[start - width];
    const redBlue = ((here | 0x1000100) - (above & 0xff00ff)) & 0xff00ff;
    out.setInt32(at, (redBlue | (((here & 0xff00) - (above & 0xff00)) & 0xff00)) << 8);
  }
}

/** Packs a picture a band of rows at a time, through one small buffer: fresh memory costs more than filling it. */
export class Scanlines {
  readonly bandRows: number;
  readonly #stride: number;
  readonly #out: DataView<ArrayBuffer>;

  constructor(private readonly pixels: Pixels, bandBytes: number) {
    this.#stride = 1 + 3 * pixels.width;
    this.bandRows = Math.ceil(bandBytes / this.#stride);
    // Each pixel is written as four bytes, the last of them a zero that the next one overwrites.
    this.#out = new DataView(new ArrayBuffer(this.#stride * this.bandRows + 1));
  }

  /** It holds until the next call. */
  bandAt(top: number): Uint8Array<ArrayBuffer> {
    const { width, height } = this.pixels;
    const [words, rows] = [wordsOf(this.pixels), Math.min(this.bandRows, height - top)];
    for (let row = 0; row < rows; row++) packRow(words, (top + row) * width, width, this.#out, row * this.#stride);
    return new Uint8Array(this.#out.buffer, 0, this.#stride * rows);
  }
}

async function writeScanlines(pixels: Pixels, writer: WritableStreamDefaultWriter<BufferSource>): Promise<void> {
  const lines = new Scanlines(pixels, BAND_BYTES);
  for (let top = 0; top < pixels.height; top += lines.bandRows) await writer.write(lines.bandAt(top));
  await writer.close();
}

async function deflated(pixels: Pixels): Promise<Uint8Array[]> {
  const { readable, writable } = new CompressionStream("deflate");
  const [parts] = await Promise.all([Array.fromAsync(readable), writeScanlines(pixels, writable.getWriter())]);
  return parts;
}

export function encodeChunk(type: string, body: Uint8Array): Uint8Array {
  const chunk = new Uint8Array(12 + body.length);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, body.length);
  chunk.set(new TextEncoder().encode(type), 4);
  chunk.set(body, 8);
  view.setInt32(8 + body.length, crc32(chunk.subarray(4, -4)));
  return chunk;
}

/** An 8-bit RGB PNG around its encoded chunks. */
export function wholePng({ width, height }: Size, chunks: Uint8Array[]): Uint8Array {
  const header = new DataView(new ArrayBuffer(13));
  header.setUint32(0, width);
  header.setUint32(4, height);
  header.setUint8(8, 8);
  header.setUint8(9, 2);
  const [first, last] = [encodeChunk("IHDR", new Uint8Array(header.buffer)), encodeChunk("IEND", new Uint8Array())];
  return concat([Uint8Array.from(PNG_SIGNATURE), first, ...chunks, last]);
}

/** `labels` become its text chunks, and are ASCII. */
export async function encodePng(pixels: Pixels, labels: Record<string, string> = {}): Promise<Uint8Array> {
  return wholePng(pixels, [
    ...Object.entries(labels).map(([key, text]) => encodeChunk("tEXt", new TextEncoder().encode(`${key}\0${text}`))),
    ...(await deflated(pixels)).map((part) => encodeChunk("IDAT", part)),
  ]);
}
