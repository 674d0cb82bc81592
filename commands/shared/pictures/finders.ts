// Icons and colours on the screen. Each finder looks once, and its caller does the waiting.
import { centre, contains } from "../../../backends/geometry.ts";
import type { Box, Pixels, WindowInfo } from "../../../backends/types.ts";
import { matchColour } from "../../../backends/vision/colours.ts";
import { matchIcon } from "../../../backends/vision/icons/match.ts";
import { decodeIcon, MAX_ICON_BYTES, readIcon } from "../../../backends/vision/icons/store.ts";
import type { Template } from "../../../backends/vision/icons/template.ts";
import type { Colour, Match } from "../../../backends/vision/pixels.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { captureScene } from "./scenes.ts";

/** The whole screen by default. In a window, what others cover is left out. */
export interface Where {
  window?: WindowInfo;
  box?: Box;
}

/** A saved icon by its name, or a PNG file: a name has no dot or slash. */
export async function loadIcon(context: Context, source: string): Promise<Template> {
  const isFile = source === "-" || /[./]/.test(source);
  return await (isFile ? decodeIcon(await context.readInput(source, MAX_ICON_BYTES), source) : readIcon(source));
}

async function search(desk: Desk, where: Where, match: (pixels: Pixels) => Match[]): Promise<Match[]> {
  const { box: origin, pixels, parts } = await captureScene(desk, where);
  return match(pixels).map(({ box, score }) => {
    return { box: { ...box, x: box.x + origin.x, y: box.y + origin.y }, score: Number(score.toFixed(3)) };
  }).filter(({ box }) => parts.some((part) => contains(part, centre(box))));
}

/** In reading order, in screen pixels. */
export function findIcon(desk: Desk, icon: Template, options: Where & { threshold?: number } = {}): Promise<Match[]> {
  return search(desk, options, (pixels) => matchIcon(pixels, icon, options.threshold));
}

/** Largest first, in screen pixels. */
export function findColour(desk: Desk, colour: Colour, options: Where & { tolerance: number }): Promise<Match[]> {
  return search(desk, options, (pixels) => matchColour(pixels, colour, options.tolerance));
}
