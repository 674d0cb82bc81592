// A region as a caller gives it, and the screen box that it means.
import { usageError } from "../../../backends/errors.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import * as arg from "../../kit/args.ts";
import type { Context } from "../../kit/define.ts";
import { needsShot } from "../input/points.ts";
import { readShot, shotBox } from "./shot_records.ts";

/** x, y, width and height. */
export type Region = { amount: number; isShare: boolean }[];

function readRegion(given: unknown): Region | undefined {
  const parts = (Array.isArray(given) ? given : String(given).split(",")).map((part) => String(part).trim());
  if (parts.length !== 4 || !parts.every((part) => /^-?\d{1,9}(\.\d+)?%?$/.test(part))) return undefined;
  const region = parts.map((part) => ({ amount: parseFloat(part), isShare: part.endsWith("%") }));
  return region[2].amount > 0 && region[3].amount > 0 ? region : undefined;
}

export const regionOptions = {
  region: arg.optional(arg.custom(
    { type: "string", description: "Only this part, in pixels or percentages", placeholder: "X,Y,W,H" },
    "x,y,width,height, with a width and a height above 0",
    readRegion,
  )),
  relative: arg.flag("Count the region from the window: the active one by default"),
  shot: arg.optional(arg.text('The picture whose pixels the region is in, or "screen"', "ID")),
};

export interface RegionArgs {
  region?: Region;
  relative: boolean;
  shot?: string;
}

function inPicture(shot: string | undefined): shot is string {
  return shot !== undefined && shot.toLowerCase() !== "screen";
}

export function checkRegion({ region, relative, shot }: RegionArgs): void {
  if (relative && inPicture(shot)) {
    const hint = "Leave out --relative or --shot.";
    throw usageError("A region counts from a window or from a picture, not from both", hint);
  }
  if (!region && (relative || inPicture(shot))) {
    const hint = "Add --region X,Y,W,H.";
    throw usageError("--relative and --shot say what a region counts from, and no region was given", hint);
  }
}

function within(region: Region, whole: Box): Box {
  const [x, y, width, height] = region.map(({ amount, isShare }, index) => {
    return Math.round(isShare ? amount * (index % 2 === 0 ? whole.width : whole.height) / 100 : amount);
  });
  return { x: whole.x + x, y: whole.y + y, width: Math.max(1, width), height: Math.max(1, height) };
}

/** Undefined where no region was given. It may reach off the screen. */
export async function resolveRegion(context: Context, args: RegionArgs, window?: WindowInfo): Promise<Box | undefined> {
  const { region, relative, shot } = args;
  if (!region) return undefined;
  const desk = await context.desk();
  if (inPicture(shot)) return await shotBox(desk, shot, within(region, { x: 0, y: 0, ...readShot(desk, shot).size }));
  if (relative) {
    window ??= await (await import("../windows/find.ts")).targetWindow(undefined, context);
    return within(region, window.geometry);
  }
  // Unlike a click, a look at the wrong place does no harm, so it is not worth a round trip to refuse it.
  if (shot === undefined && await needsShot(context)) {
    context.note("The region was taken in screen pixels. For a picture's pixels, pass its shot.");
  }
  return within(region, { x: 0, y: 0, ...await desk.size() });
}
