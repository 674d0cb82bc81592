// Whether two pictures of one place show the same shapes, whatever their colours.
import type { Box, Pixels } from "../types.ts";
import { crop } from "./pixels.ts";

/** A strip whose brightness varies by less than this is blank. */
const BLANK_DEVIATION = 6;
const ALIKE = 0.85;

/** The correlation of brightness in those columns, without its sign: 1 for the same shapes, also when both are blank. */
export function resemblance(a: Pixels, b: Pixels, from = 0, to = a.width): number {
  let [sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0];
  const brightness = ({ bgrx }: Pixels, at: number): number => (bgrx[at] + 2 * bgrx[at + 1] + bgrx[at + 2]) / 4;
  for (let y = 0; y < a.height; y++) {
    for (let at = 4 * (y * a.width + from); at < 4 * (y * a.width + to); at += 4) {
      const [one, other] = [brightness(a, at), brightness(b, at)];
      sumA += one;
      sumB += other;
      squaresA += one * one;
      squaresB += other * other;
      products += one * other;
    }
  }
  const count = a.height * (to - from);
  const deviation = (sum: number, squares: number): number =>
    Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2));
  const [spreadA, spreadB] = [deviation(sumA, squaresA), deviation(sumB, squaresB)];
  if (Math.min(spreadA, spreadB) < BLANK_DEVIATION) return Number(Math.max(spreadA, spreadB) < 2 * BLANK_DEVIATION);
  return Math.abs(products / count - sumA * sumB / count ** 2) / (spreadA * spreadB);
}

/** Strip by strip, each about as wide as a letter, so that one other digit in a long label is not lost in the whole. The `hidden` columns do not count. */
export function hasSameShapes(a: Pixels, b: Pixels, [hiddenFrom, hiddenTo] = [0, 0]): boolean {
  const strip = Math.max(4, a.height >> 1);
  for (let from = 0; from < a.width; from += strip) {
    if (from + strip > hiddenFrom && from < hiddenTo) continue;
    if (resemblance(a, b, from, Math.min(a.width, from + strip)) < ALIKE) return false;
  }
  return true;
}

/** How well `part` resembles the box of `whole`, or one up to `reach` pixels beside it: a pressed button shifts its label. */
export function resemblanceNear(part: Pixels, whole: Pixels, box: Box, reach: number): number {
  const starts = (at: number, room: number): number[] =>
    Array.from({ length: 2 * reach + 1 }, (_, step) => at - reach + step).filter((each) => each >= 0 && each <= room);
  return Math.max(
    ...starts(box.x, whole.width - box.width).flatMap((x) =>
      starts(box.y, whole.height - box.height).map((y) => resemblance(part, crop(whole, { ...box, x, y })))
    ),
  );
}
