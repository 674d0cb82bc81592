import { contains, formatPoint } from "../../backends/geometry.ts";
import { pointsOf } from "../facts/facts.ts";
import { ALLOW, deny, type Guard } from "./guard.ts";

/** A desktop moves a point that is off its screen to the nearest edge, and something else gets the click. */
export const onScreen: Guard = {
  unknown: "outside",
  stages: ["intent"],
  async judge(action, { view }) {
    if (pointsOf(action).length === 0) return ALLOW;
    const { width, height } = await view.size();
    const off = [...pointsOf(action), ...action.kind === "drag" && action.via || []].find((point) =>
      !contains({ x: 0, y: 0, width, height }, point)
    );
    if (!off) return ALLOW;
    const hint = `Give a point from 0,0 to ${width - 1},${height - 1}.`;
    return deny("outside", `The point ${formatPoint(off)} is outside the ${width}x${height} screen`, hint);
  },
};
