import { passOver } from "../../backends/errors.ts";
import { intersect } from "../../backends/geometry.ts";
import type { Box, Point } from "../../backends/types.ts";
import type { Facts } from "./facts.ts";

const SPOT = { width: 800, height: 120 };
/** A button reaches past its label, further at the sides. */
const REACH = { x: 24, y: 16 };

/** The lines of text in a box of the screen, by OCR. Undefined where OCR is not to be had. */
export async function textIn(
  box: Box,
  { view, config, signal }: Facts,
): Promise<{ text: string; box: Box }[] | undefined> {
  const spot = intersect(box, { x: 0, y: 0, ...await view.size() });
  if (!spot) return [];
  const { readLines } = await import("../../backends/vision/ocr/read.ts");
  const reading = view.capture(spot).then((pixels) => readLines(pixels, { languages: config.ocr.lang, signal }));
  const lines = await reading.catch(passOver(signal, "unavailable", "timeout"));
  return lines?.map(({ text, box }) => ({ text, box: { ...box, x: box.x + spot.x, y: box.y + spot.y } }));
}

export async function textUnder({ x, y }: Point, facts: Facts): Promise<string[] | undefined> {
  // Waits for a frame and reads it, which is what makes a click where the tree has nothing slower, on sway above all.
  const lines = await textIn({ x: x - SPOT.width / 2, y: y - SPOT.height / 2, ...SPOT }, facts);
  if (!lines) return undefined;
  const gapTo = ({ box }: { box: Box }): number => Math.max(0, box.x - x, x - box.x - box.width);
  const inRow = lines.filter(({ box }) => y >= box.y - REACH.y && y < box.y + box.height + REACH.y);
  // A wide button has its label far from its ends, so the nearest text in the row counts however far it is.
  const nearest = Math.max(REACH.x, Math.min(...inRow.map(gapTo)));
  return inRow.filter((line) => gapTo(line) <= nearest).map(({ text }) => text);
}
