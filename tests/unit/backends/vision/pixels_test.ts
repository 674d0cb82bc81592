import { assert, assertAlmostEquals, assertEquals, assertNotEquals } from "@std/assert";
import * as fc from "fast-check";
import { contains, intersect, pad } from "../../../../backends/geometry.ts";
import { matchColour } from "../../../../backends/vision/colours.ts";
import { changedArea, differences } from "../../../../backends/vision/compare.ts";
import { drawMarks } from "../../../../backends/vision/marks/draw.ts";
import { findShapes } from "../../../../backends/vision/marks/shapes.ts";
import { boundsOf, crop, digestOf, wordsOf } from "../../../../backends/vision/pixels.ts";
import { packRuns, unpackRuns } from "../../../../backends/vision/runs.ts";
import { fittingScale, resize, scaledSize, tokensFor } from "../../../../backends/vision/scale.ts";
import { anyPixels, anySize, box, painted } from "./samples.ts";

const SEEDED = { seed: 1, numRuns: 60 };
const WHITE = 0xffffff;

Deno.test("a digest follows colours and size, and not the unused byte", () => {
  const digest = digestOf(painted(6, 4, 0x102030));
  assertEquals(digestOf(painted(6, 4, 0x7f102030)), digest);
  assertNotEquals(digestOf(painted(4, 6, 0x102030)), digest);
  assertNotEquals(digestOf(painted(6, 4, 0x102030, [box(5, 3, 1, 1), 0x102031])), digest);
});

Deno.test("a crop is black where it reaches outside", () => {
  assertEquals(crop(painted(4, 4, WHITE), box(-1, 2, 3, 3)), painted(3, 3, 0, [box(1, 0, 2, 2), WHITE]));
});

Deno.test("packed runs give the pixels back, and torn ones give nothing", () => {
  fc.assert(
    fc.property(anyPixels, (pixels) => digestOf(unpackRuns(packRuns(pixels), pixels)!) === digestOf(pixels)),
    SEEDED,
  );
  const flat = painted(700, 3, 0xabcdef);
  assertEquals(unpackRuns(packRuns(flat), flat), flat);
  assertEquals(unpackRuns(packRuns(flat).subarray(4), flat), undefined);
});

Deno.test("resizing keeps the mean of each primary", () => {
  const mean = ({ bgrx }, channel: number) =>
    bgrx.reduce((sum, level, at) => sum + (at % 4 === channel ? level : 0), 0) / (bgrx.length / 4);
  fc.assert(
    fc.property(anyPixels, anySize, (pixels, size) => {
      for (const channel of [0, 1, 2]) {
        assertAlmostEquals(mean(resize(pixels, size), channel), mean(pixels, channel), 3);
      }
    }),
    SEEDED,
  );
});

Deno.test("a fitted picture keeps within both limits, and is no smaller than it must be", () => {
  const side = fc.integer({ min: 1, max: 16_384 });
  fc.assert(
    fc.property(side, side, fc.constantFrom(600, 1568), (width, height, tokens) => {
      const size = scaledSize({ width, height }, fittingScale({ width, height }, 1, 1456, tokens));
      assert(Math.max(size.width, size.height) <= 1456 && tokensFor(size) <= tokens);
      assert(size.width === width || Math.max(size.width, size.height) === 1456 || tokensFor(size) > 0.85 * tokens);
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

Deno.test("every changed pixel is in one of the differences", () => {
  const spot = fc.tuple(fc.nat(59), fc.nat(59)).map(([x, y]) => box(x, y, 1, 1));
  fc.assert(
    fc.property(fc.array(spot, { maxLength: 30 }), (spots) => {
      const found = differences(painted(60, 60, 0), painted(60, 60, 0x7f000000, ...spots.map((each) => [each, 1])));
      return found.length <= spots.length && spots.every((each) => found.some((area) => contains(area, each)));
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

Deno.test("a caret's blink is no change, but a tick, a glyph or a caret that moved is", () => {
  const change = (...boxes) =>
    changedArea(painted(200, 80, WHITE), painted(200, 80, WHITE, ...boxes.map((each) => [each, 0])));
  for (const caret of [box(9, 9, 1, 17), box(9, 9, 2, 40), box(9, 9, 9, 18), box(9, 9, 8, 2)]) {
    assertEquals(change(caret), null);
  }
  assertEquals(change(box(9, 9, 14, 14)), box(9, 9, 14, 14));
  assertEquals(change(box(9, 9, 2, 14), box(9, 21, 7, 2)), box(9, 9, 7, 14));
  assertEquals(change(box(9, 9, 1, 17), box(90, 9, 1, 17)), box(9, 9, 82, 17));
});

Deno.test("small spots far apart do not add up to a large change", () => {
  const spots = painted(200, 80, WHITE, [box(0, 0, 16, 16), 0], [box(150, 50, 16, 16), 0]);
  assertEquals(changedArea(painted(200, 80, WHITE), spots, 400), null);
  assertEquals(changedArea(painted(200, 80, WHITE), spots, 256), box(0, 0, 166, 66));
});

Deno.test("a colour's patches are whole, largest first, also at the edges", () => {
  const cup = [box(0, 0, 2, 10), box(8, 0, 2, 10), box(0, 10, 10, 2)].map((part) => [part, 0xff0000]);
  const pixels = painted(40, 30, WHITE, ...cup, [box(30, 20, 10, 10), 0xf80700], [box(20, 5, 1, 1), 0xff0000]);
  assertEquals(matchColour(pixels, 0xff0000, 7), [{ box: box(30, 20, 10, 10), score: 1 }, {
    box: box(0, 0, 10, 12),
    score: 0.5,
  }]);
  assertEquals(matchColour(pixels, 0xff0000, 6).length, 1);
});

Deno.test("labels stay inside the picture and never hide each other", () => {
  const place = fc.tuple(fc.nat(290), fc.nat(190), fc.integer({ min: 1, max: 80 }), fc.integer({ min: 1, max: 30 }));
  fc.assert(
    fc.property(fc.array(place, { minLength: 1, maxLength: 80, size: "max" }), (places) => {
      const pixels = painted(300, 200, 0);
      const labels = drawMarks(pixels, places.map((each, index) => ({ digits: `${95 + index}`, box: box(...each) })))
        .filter((label) => label !== undefined);
      assert(labels.length >= Math.min(places.length, 10));
      for (const label of labels) {
        assertEquals(intersect(label, boundsOf(pixels)), label);
        assertEquals(labels.filter((other) => intersect(label, other)), [label]);
        assert(wordsOf(crop(pixels, pad(label, -2))).includes(WHITE));
      }
    }),
    { ...SEEDED, numRuns: 20 },
  );
});

Deno.test("shapes are compact drawings, not rules, specks or text", () => {
  const [icon, word] = [box(20, 20, 16, 16), box(100, 20, 18, 10)];
  const pixels = painted(300, 80, WHITE, [icon, 0], [word, 0], [box(0, 60, 300, 1), 0], [box(200, 20, 3, 3), 0]);
  assertEquals(findShapes(pixels, [word]), [icon]);
});
