// A drag whose ends are elements.
import { DeskError } from "../../../backends/errors.ts";
import { centre, contains } from "../../../backends/geometry.ts";
import type { Point } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { clearPoint } from "../elements/aim.ts";
import { describeElement } from "../elements/describe.ts";
import { atSpot, type Spot, spotOfHandle } from "../elements/spot.ts";
import type { Target } from "../elements/target.ts";

/** Past the middle of a row means after it to a list that is being put in order, and still into it to one with folders. */
const PAST_MIDDLE = 0.15;

function dropPoint(from: Spot, to: Spot): Point {
  const { point, box } = to;
  if (from.element.role !== to.element.role || point.x !== centre(box).x || point.y !== centre(box).y) return point;
  const [dx, dy] = [point.x - from.point.x, point.y - from.point.y];
  const isSideways = contains(box, { x: box.x, y: from.point.y });
  return isSideways
    ? { x: point.x + Math.round(Math.sign(dx) * PAST_MIDDLE * box.width), y: point.y }
    : { x: point.x, y: point.y + Math.round(Math.sign(dy) * PAST_MIDDLE * box.height) };
}

/** As it is once the drag's start has been brought forward and into view. */
async function asItIsNow(spot: Spot): Promise<Spot> {
  const { handle } = spot;
  if (!handle) return spot;
  await handle.lookAgain();
  if (!handle.is("offscreen")) return await spotOfHandle(handle, await clearPoint(handle));
  throw new DeskError("unavailable", `${describeElement(spot.element)} is not in view together with the drag's start`, {
    hint:
      "In one batch: `ccdesk move --element` to the start, `ccdesk click --down`, the same move to the end, and `ccdesk click --up`.",
  });
}

/** An end that is a point has no element. */
export type End = Pick<Spot, "point" | "window"> & Partial<Spot>;

export function betweenEnds<Result>(
  ends: [Target | End, Target | End],
  context: Context,
  drag: (from: End, to: End) => Promise<Result>,
): Promise<Result> {
  const at = (end: Target | End, act: (spot: End) => Promise<Result>): Promise<Result> =>
    "point" in end ? act(end) : atSpot(end, context, act);
  const isSpot = (end: End): end is Spot => end.element !== undefined;
  return at(ends[1], (found) =>
    at(ends[0], async (from) => {
      const to = isSpot(found) ? await asItIsNow(found) : found;
      return await drag(from, isSpot(from) && isSpot(to) ? { ...to, point: dropPoint(from, to) } : to);
    }));
}
