import { assertEquals, assertThrows } from "@std/assert";
import { toBgrx } from "../../../../../backends/display/x11/pixel_format.ts";
import { DeskError } from "../../../../../backends/errors.ts";

const FORMAT = { depth: 24, bitsPerPixel: 32, rowPadBits: 32, bigEndian: false, masks: [0xff0000, 0xff00, 0xff] };

/** One pixel wide and two high, so that a row's padding matters. */
function convert(image: number[], format: object) {
  return [...toBgrx(Uint8Array.from(image), { width: 1, height: 2 }, { ...FORMAT, ...format } as never)];
}

Deno.test("every pixel layout gives the same red and blue", () => {
  const expected = [0, 0, 255, 0, 255, 0, 0, 0];
  assertEquals(convert([0, 0xf8, 9, 9, 0x1f, 0, 9, 9], { bitsPerPixel: 16, masks: [0xf800, 0x7e0, 0x1f] }), expected);
  assertEquals(convert([0, 0, 255, 9, 255, 0, 0, 9], { bitsPerPixel: 24 }), expected);
  assertEquals(convert([0, 255, 0, 0, 0, 0, 0, 255], { bigEndian: true }), expected);
  assertEquals(convert([255, 0, 0, 0, 0, 0, 255, 0], { masks: [0xff, 0xff00, 0xff0000] }), expected);
  assertEquals(convert([0, 0, 0xf0, 0xff, 255, 3, 0, 0], { masks: [0x3ff00000, 0xffc00, 0x3ff] }), expected);
});

Deno.test("a short picture is an error, not black rows", () => {
  assertThrows(() => convert([1, 2, 3, 4], {}), DeskError, "only part");
});
