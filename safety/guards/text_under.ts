import { isDeskError } from "../../backends/errors.ts";
import { contains, intersect, pad } from "../../backends/geometry.ts";
import type { Point } from "../../backends/types.ts";
import type { Facts } from "../facts.ts";

const SPOT = { width: 480, height: 96 };
/** A button reaches past its label, further at the sides. */
const REACH = { x: 60, y: 16 };

/** The lines of text at a point, by OCR. Undefined where OCR is not to be had. */
export async function textUnder(point: Point, { view, config, signal }: Facts): Promise<string[] | undefined> {
  const around = { x: point.x - SPOT.width / 2, y: point.y - SPOT.height / 2, ...SPOT };
  const spot = intersect(around, { x: 0, y: 0, ...await view.size() });
  if (!spot) return [];
  try {
    const { readLines } = await import("../../backends/vision/ocr/read.ts");
    const lines = await readLines(await view.capture(spot), { languages: config.ocr.lang, signal });
    const inSpot = { x: point.x - spot.x, y: point.y - spot.y };
    return lines.filter(({ box }) => {
      const reach = pad(box, REACH.y);
      return contains({ ...reach, x: box.x - REACH.x, width: box.width + 2 * REACH.x }, inSpot);
    }).map(({ text }) => text);
  } catch (error) {
    if (signal.aborted || !isDeskError(error, "unavailable", "timeout")) throw error;
  }
}
