import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { decode } from "fast-png";
import { Buffer } from "node:buffer";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import { DeskError } from "../../../../backends/errors.ts";
import { decodeIcon } from "../../../../backends/vision/icons/store.ts";
import { blank, wordsOf } from "../../../../backends/vision/pixels.ts";
import { encodePng } from "../../../../backends/vision/png.ts";
import { decodePng } from "../../../../backends/vision/png_decode.ts";
import { PngSeries } from "../../../../backends/vision/png_series.ts";
import { resize } from "../../../../backends/vision/scale.ts";
import { anyPixels } from "./samples.ts";

const word = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);

function file(header: number[], chunks: Record<string, Iterable<number>>) {
  const all = Object.entries({ IHDR: header, ...chunks, IEND: [] }).flatMap(([type, body]) => {
    const tagged = Uint8Array.from([...new TextEncoder().encode(type), ...body]);
    return [...word(tagged.length - 4), ...tagged, ...word(crc32(tagged))];
  });
  return Uint8Array.from([137, 80, 78, 71, 13, 10, 26, 10, ...all]);
}

/** The pass of each pixel in a tile of 8x8, as the PNG specification draws it. */
const PASSES = ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"];

function scanlines(rows: number[][][], depth: number, isInterlaced: boolean) {
  const lines = isInterlaced
    ? [..."1234567"].flatMap((pass) => rows.map((row, y) => row.filter((_, x) => PASSES[y % 8][x % 8] === pass)))
    : rows;
  return Uint8Array.from(
    lines.filter((line) => line.length > 0).flatMap((line) => {
      const bits = line.flat().map((sample) => sample.toString(2).padStart(depth, "0")).join("");
      return [0, ...bits.match(/.{1,8}/g)!.map((byte) => parseInt(byte.padEnd(8, "0"), 2))];
    }),
  );
}

Deno.test("another decoder reads back exactly the colours that were encoded, and so does ours", async () => {
  await fc.assert(
    fc.asyncProperty(anyPixels, async (pixels) => {
      const png = await encodePng(pixels);
      const rgb = (bgrx: Uint8Array) =>
        [...bgrx].flatMap((_, at) => at % 4 ? [] : [bgrx[at + 2], bgrx[at + 1], bgrx[at]]);
      assertEquals([...decode(png, { checkCrc: true }).data], rgb(pixels.bgrx));
      assertEquals(rgb((await decodePng(png, "it", 99)).pixels.bgrx), rgb(pixels.bgrx));
    }),
    { seed: 1, numRuns: 40 },
  );
});

/** Through zlib, which checks the stream's own sum as well. */
function inflated(png: Uint8Array) {
  const view = Buffer.from(png);
  const parts = [];
  for (let at = 8; at < png.length; at += 12 + view.readUInt32BE(at)) {
    if (view.toString("ascii", at + 4, at + 8) === "IDAT") {
      parts.push(png.slice(at + 8, at + 8 + view.readUInt32BE(at)));
    }
  }
  return inflateSync(Buffer.concat(parts));
}

Deno.test("each picture of a series is what it would be alone, whichever row changes", async () => {
  // Wide enough for bands of a few rows, and busy enough for rows to be stored as differences.
  const pixels = blank({ width: 4000, height: 20 });
  const words = wordsOf(pixels);
  words.forEach((_, at) => words[at] = at < 4 * 4000 ? 0xffffff : Math.imul(at, at) >> 3);
  const series = new PngSeries();
  for (const size of [pixels, { width: 3000, height: 15 }, { width: 2900, height: 15 }]) {
    for (let row = 0; row < pixels.height; row++) {
      words[row * pixels.width + 7] ^= 0x808080;
      const png = series.encode(pixels, size);
      assert(inflated(png).equals(inflated(await encodePng(resize(pixels, size)))), `row ${row} of ${size.width}`);
      if (row === 0) assertEquals(decode(png, { checkCrc: true }).width, size.width);
    }
  }
});

Deno.test("every colour type, depth and interlacing loads, with its transparency", async () => {
  const formats = [[0, 1, [1, 2, 4, 8, 16]], [2, 3, [8, 16]], [3, 1, [1, 2, 4, 8]], [4, 2, [8, 16]], [6, 4, [8, 16]]];
  const palette = Array.from({ length: 256 }, (_, index) => [index, 255 - index, index * 7 % 256]);
  for (const [type, channels, depths] of formats) {
    for (const depth of depths) {
      for (const [width, height, interlace] of [[11, 9, 0], [11, 9, 1], [1, 3, 1]]) {
        const rows = Array.from({ length: height }, (_, y) =>
          Array.from({ length: width }, (_, x) => {
            return Array.from({ length: channels }, (_, channel) =>
              (x * 7919 + y * y * 4001 + channel * 997) % 2 ** depth);
          }));
        const key = rows[0][0];
        const png = file([...word(width), ...word(height), depth, type, 0, 0, interlace], {
          ...type === 3 && { PLTE: palette.slice(0, 2 ** depth).flat(), tRNS: [9] },
          ...type < 3 && { tRNS: key.flatMap((sample) => word(sample).slice(2)) },
          IDAT: deflateSync(scanlines(rows, depth, interlace === 1)),
        });
        const expected = rows.flat().flatMap((samples) => {
          if (type === 3) return [...palette[samples[0]].toReversed(), samples[0] === 0 ? 9 : 255];
          const levels = samples.map((sample) => Math.round(255 * sample / (2 ** depth - 1)));
          const alpha = type > 3 ? levels.pop() : samples.join() === key.join() ? 0 : 255;
          return [levels[2] ?? levels[0], levels[1] ?? levels[0], levels[0], alpha];
        });
        assertEquals([...(await decodePng(png, "it", 99)).pixels.bgrx], expected, `${[type, depth, width, interlace]}`);
      }
    }
  }
});

Deno.test("every row filter is undone as another decoder undoes it", async () => {
  const rows = Array.from(
    { length: 10 },
    (_, y) => [y % 5, ...Array.from({ length: 7 }, (_, x) => (x * x * 91 + y * 57) % 256)],
  );
  const png = file([...word(7), ...word(10), 8, 0, 0, 0, 0], { IDAT: deflateSync(Uint8Array.from(rows.flat())) });
  assertEquals([...(await decodePng(png, "it", 99)).pixels.bgrx.filter((_, at) => at % 4 === 0)], [
    ...decode(png).data,
  ]);
});

Deno.test("a broken, huge or newer file is a usage error that says why", async () => {
  const grey = (side: number, data: Uint8Array) => file([...word(side), ...word(side), 8, 0, 0, 0, 0], { IDAT: data });
  const good = grey(4, deflateSync(new Uint8Array(20)));
  const cases = {
    "not a PNG": new TextEncoder().encode("GIF89a"),
    "cut short": good.subarray(0, good.length - 5),
    "checksum": good.with(45, good[45] ^ 1),
    "over the limit": grey(100_000, new Uint8Array()),
    "more pixels": grey(4, deflateSync(new Uint8Array(50_000_000))),
    "fewer pixels": grey(4, deflateSync(new Uint8Array(19))),
    "unknown filter": grey(4, deflateSync(new Uint8Array(20).fill(9))),
    "Cannot load": grey(4, Uint8Array.of(1, 2, 3, 4)),
    "flat colour": good,
    "newer ccdesk": await encodePng({ width: 1, height: 1, bgrx: new Uint8Array(4) }, { "ccdesk-icon": "2" }),
  };
  for (const [cause, png] of Object.entries(cases)) {
    assertEquals((await assertRejects(() => decodeIcon(png, "icon.png"), DeskError, cause)).code, 1);
  }
});
