import * as fc from "fast-check";
import type { Box } from "../../../../backends/geometry.ts";
import { blank, boundsOf, fill } from "../../../../backends/vision/pixels.ts";

const side = fc.integer({ min: 1, max: 40 });
export const anySize = fc.record({ width: side, height: side });
export const anyPixels = anySize.chain(({ width, height }) => {
  const length = 4 * width * height;
  return fc.uint8Array({ minLength: length, maxLength: length }).map((bgrx) => ({ width, height, bgrx }));
});

export const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });

export function painted(width: number, height: number, background: number, ...patches: [Box, number][]) {
  const pixels = blank({ width, height });
  for (const [place, colour] of [[boundsOf(pixels), background] as const, ...patches]) fill(pixels, place, colour);
  return pixels;
}
