// Written here because fast-png 8 fails on interlaced pictures of under 8 bits and inflates without a bound.
import { DeskError, messageOf } from "../errors.ts";
import type { Size } from "../geometry.ts";
import type { Pixels } from "../types.ts";
import { blank, wordsOf } from "./pixels.ts";
import { type Chunk, crc32, PNG_SIGNATURE } from "./png.ts";

export interface DecodedPng {
  /** Here the fourth byte is the opacity. */
  pixels: Pixels;
  labels: Map<string, string>;
}

interface Header extends Size {
  depth: number;
  channels: number;
  isIndexed: boolean;
  isInterlaced: boolean;
}

/** By colour type. */
const FORMATS: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

/** The first column and row of each pass of an interlaced picture, and its steps across and down. */
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function readChunks(bytes: Uint8Array): Chunk[] {
  if (PNG_SIGNATURE.some((byte, index) => bytes[index] !== byte)) throw new Error("it is not a PNG file");
  const view = viewOf(bytes);
  const chunks: Chunk[] = [];
  for (let at = PNG_SIGNATURE.length; chunks.at(-1)?.[0] !== "IEND";) {
    const end = at + 12 > bytes.length ? Infinity : at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) throw new Error("it is cut short");
    if (crc32(bytes.subarray(at + 4, end)) !== view.getInt32(end)) throw new Error("a checksum in it is wrong");
    chunks.push([String.fromCharCode(...bytes.subarray(at + 4, at + 8)), bytes.subarray(at + 8, end)]);
    at = end + 4;
  }
  return chunks;
}

function readHeader([type, body]: Chunk, maxSide: number): Header {
  if (type !== "IHDR" || body.length !== 13) throw new Error("it has no header");
  const [width, height] = [viewOf(body).getUint32(0), viewOf(body).getUint32(4)];
  const [depth, colourType, , , interlace] = body.subarray(8);
  const format = FORMATS[colourType];
  if (!format?.depths.includes(depth) || interlace > 1 || width * height === 0) throw new Error("its header is wrong");
  if (Math.max(width, height) > maxSide) {
    throw new Error(`it is ${width}x${height}, over the limit of ${maxSide} pixels a side`);
  }
  return {
    width,
    height,
    depth,
    channels: format.channels,
    isIndexed: colourType === 3,
    isInterlaced: interlace === 1,
  };
}

/** Fed in small pieces, so that data which unpacks to gigabytes is stopped after the first of them. */
async function inflate(parts: Uint8Array[], length: number): Promise<Uint8Array> {
  function* pieces(): Generator<Uint8Array<ArrayBuffer>> {
    for (const part of parts) for (let at = 0; at < part.length; at += 4096) yield part.slice(at, at + 4096);
  }
  const out = new Uint8Array(length);
  let filled = 0;
  for await (const piece of ReadableStream.from(pieces()).pipeThrough(new DecompressionStream("deflate"))) {
    if (filled + piece.length > length) throw new Error("it holds more pixels than its header says");
    out.set(piece, filled);
    filled += piece.length;
  }
  if (filled < length) throw new Error("it holds fewer pixels than its header says");
  return out;
}

function paeth(left: number, above: number, corner: number): number {
  const [a, b, c] = [Math.abs(above - corner), Math.abs(left - corner), Math.abs(left + above - 2 * corner)];
  return a <= b && a <= c ? left : b <= c ? above : corner;
}

/** A loop for each filter: one loop that calls a predictor would make a call for each byte of the screen. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  if (filter === 1) {
    for (let at = step; at < length; at++) row[at] += row[at - step];
  } else if (filter === 2) {
    for (let at = 0; at < length; at++) row[at] += above[at];
  } else if (filter === 3) {
    for (let at = 0; at < length; at++) row[at] += ((at < step ? 0 : row[at - step]) + above[at]) >> 1;
  } else if (filter === 4) {
    for (let at = 0; at < step; at++) row[at] += above[at];
    for (let at = step; at < length; at++) row[at] += paeth(row[at - step], above[at], above[at - step]);
  } else if (filter !== 0) throw new Error("a row has an unknown filter");
}

function sampleAt(row: Uint8Array, index: number, depth: number): number {
  if (depth === 16) return (row[2 * index] << 8) | row[2 * index + 1];
  const bit = index * depth;
  return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** Gives a column of a row as 0xAARRGGBB. */
function colourReader(
  header: Header,
  palette: Uint8Array,
  clear: Uint8Array,
): (row: Uint8Array, column: number) => number {
  const { channels, depth, isIndexed } = header;
  const colourAt = (bytes: Uint8Array, at: number): number => bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2];
  if (isIndexed) {
    return (row, column) => {
      const index = sampleAt(row, column, depth);
      if (3 * index + 2 >= palette.length) throw new Error("a colour is missing from its palette");
      return (clear[index] ?? 255) << 24 | colourAt(palette, 3 * index);
    };
  }
  // A picture of the screen is of this kind, and has millions of pixels.
  if (depth === 8 && channels >= 3 && clear.length === 0) {
    return (row, column) => (channels === 4 ? row[4 * column + 3] : 255) << 24 | colourAt(row, channels * column);
  }
  return (row, column) => {
    const samples = Array.from({ length: channels }, (_, index) => sampleAt(row, column * channels + index, depth));
    const levels = samples.map((sample) => Math.round(sample * 255 / (2 ** depth - 1)));
    const isClear = clear.length === 2 * channels &&
      samples.every((each, index) => each === sampleAt(clear, index, 16));
    const opacity = channels % 2 === 0 ? levels[channels - 1] : isClear ? 0 : 255;
    return opacity << 24 | (channels < 3 ? levels[0] * 0x010101 : levels[0] << 16 | levels[1] << 8 | levels[2]);
  };
}

async function decode(bytes: Uint8Array, maxSide: number): Promise<DecodedPng> {
  const chunks = readChunks(bytes);
  const bodies = (wanted: string): Uint8Array[] => chunks.filter(([type]) => type === wanted).map(([, body]) => body);
  const header = readHeader(chunks[0], maxSide);
  const { width, height, depth, channels } = header;
  const passes = (header.isInterlaced ? ADAM7 : [[0, 0, 1, 1]]).map(([left, top, across, down]) => {
    const columns = Math.ceil((width - left) / across), rows = Math.ceil((height - top) / down);
    return { left, top, across, down, columns, rows, rowBytes: Math.ceil(columns * channels * depth / 8) };
  }).filter(({ columns, rows }) => columns > 0 && rows > 0);
  const data = await inflate(
    bodies("IDAT"),
    passes.reduce((sum, { rows, rowBytes }) => sum + rows * (1 + rowBytes), 0),
  );
  const colourOf = colourReader(header, bodies("PLTE")[0] ?? new Uint8Array(), bodies("tRNS")[0] ?? new Uint8Array());
  const pixels = blank(header);
  const words = wordsOf(pixels);
  let at = 0;
  for (const { left, top, across, down, columns, rowBytes } of passes) {
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let y = top; y < height; y += down, at += 1 + rowBytes) {
      const row = data.subarray(at + 1, at + 1 + rowBytes);
      unfilter(data[at], row, above, Math.ceil(channels * depth / 8));
      for (let column = 0; column < columns; column++) {
        words[y * width + left + column * across] = colourOf(row, column);
      }
      above = row;
    }
  }
  const texts = bodies("tEXt").map((body) => new TextDecoder("latin1").decode(body).split("\0"));
  return { pixels, labels: new Map(texts.map(([key, text = ""]) => [key, text])) };
}

/** Any kind of PNG, at 8 bits. `what` names it in an error. */
export async function decodePng(bytes: Uint8Array, what: string, maxSide: number): Promise<DecodedPng> {
  try {
    return await decode(bytes, maxSide);
  } catch (error) {
    throw new DeskError("usage", `Cannot load ${what}: ${messageOf(error)}`, {
      hint: `Save it again as a PNG of at most ${maxSide} pixels a side.`,
      cause: error,
    });
  }
}
