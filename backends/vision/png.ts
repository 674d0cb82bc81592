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

/** A band at a time through one small buffer: fresh memory for all rows costs more than filling it. */
async function writeScanlines(pixels: Pixels, writer: WritableStreamDefaultWriter<BufferSource>): Promise<void> {
  const { width, height } = pixels;
  const stride = 1 + 3 * width;
  const bandRows = Math.ceil(BAND_BYTES / stride);
  // Each pixel is written as four bytes, the last of them a zero that the next one overwrites.
  const out = new DataView(new ArrayBuffer(stride * bandRows + 1));
  const words = wordsOf(pixels);
  for (let top = 0; top < height; top += bandRows) {
    const rows = Math.min(bandRows, height - top);
    for (let row = 0; row < rows; row++) packRow(words, (top + row) * width, width, out, row * stride);
    await writer.write(new Uint8Array(out.buffer, 0, stride * rows));
  }
  await writer.close();
}

async function deflated(pixels: Pixels): Promise<Uint8Array[]> {
  const { readable, writable } = new CompressionStream("deflate");
  const [parts] = await Promise.all([Array.fromAsync(readable), writeScanlines(pixels, writable.getWriter())]);
  return parts;
}

/** An 8-bit RGB PNG. `labels` become its text chunks, and are ASCII. */
export async function encodePng(pixels: Pixels, labels: Record<string, string> = {}): Promise<Uint8Array> {
  const header = new DataView(new ArrayBuffer(13));
  header.setUint32(0, pixels.width);
  header.setUint32(4, pixels.height);
  header.setUint8(8, 8);
  header.setUint8(9, 2);
  const encoder = new TextEncoder();
  const chunks: Chunk[] = [
    ["IHDR", new Uint8Array(header.buffer)],
    ...Object.entries(labels).map(([key, text]): Chunk => ["tEXt", encoder.encode(`${key}\0${text}`)]),
    ...(await deflated(pixels)).map((part): Chunk => ["IDAT", part]),
    ["IEND", new Uint8Array()],
  ];
  const png = new Uint8Array(chunks.reduce((length, [, body]) => length + 12 + body.length, PNG_SIGNATURE.length));
  const view = new DataView(png.buffer);
  png.set(PNG_SIGNATURE);
  let at = PNG_SIGNATURE.length;
  for (const [type, body] of chunks) {
    const end = at + 8 + body.length;
    view.setUint32(at, body.length);
    png.set(encoder.encode(type), at + 4);
    png.set(body, at + 8);
    view.setInt32(end, crc32(png.subarray(at + 4, end)));
    at = end + 4;
  }
  return png;
}
