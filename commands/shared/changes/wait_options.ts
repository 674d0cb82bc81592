// What the commands that wait on pixels have in common.
import { usageError } from "../../../backends/errors.ts";
import type { Box } from "../../../backends/types.ts";
import { boundsOf } from "../../../backends/vision/pixels.ts";
import * as arg from "../../kit/args.ts";
import type { Context } from "../../kit/define.ts";
import { type RegionArgs, resolveRegion } from "../pictures/regions.ts";
import { onScreen, windowScene } from "../pictures/scenes.ts";
import { findWindow } from "../windows/find.ts";

export function minAreaArg(byDefault: number): arg.Arg<number> {
  return arg.withDefault(
    arg.integer("Ignore changed spots of fewer square pixels", { min: 0, max: 2 ** 28 }),
    byDefault,
  );
}

/** The box to watch: a region, a window, the part of a window in a region, or the whole screen. */
export async function watchedBox(context: Context, args: RegionArgs & { window?: string }): Promise<Box> {
  const desk = await context.desk();
  const window = args.window === undefined ? undefined : await findWindow(args.window, context);
  const region = await resolveRegion(context, args, window);
  if (window) return (await windowScene(desk, window, region)).box;
  const screen = await desk.size();
  return onScreen(region ?? boundsOf(screen), screen);
}

/** A wait for stillness that is longer than the whole wait could only fail. */
export function waitLimitFor(context: Context, settleMs: number): number {
  const limitMs = context.waitMs(5000 + settleMs);
  if (settleMs <= limitMs) return limitMs;
  const hint = "Raise --timeout, or lower --settle-ms.";
  throw usageError(`The screen cannot be still for ${settleMs} ms within a timeout of ${limitMs} ms`, hint);
}
