// What has become of an element between two looks at it.
import { centre } from "../../../backends/geometry.ts";
import type { Box, Glance } from "../../../backends/types.ts";

export type Change = "moved" | "renamed" | "disabled";

const RESTING_PX = 2;
const SETTLING_PX = 4;

export function isAtRest(before: Box | null, now: Box | null): boolean {
  if (!before || !now) return before === now;
  const [from, to] = [centre(before), centre(now)];
  return Math.abs(to.x - from.x) <= RESTING_PX && Math.abs(to.y - from.y) <= RESTING_PX;
}

/** A popover of GTK 4 grows by a pixel or two some frames after it has opened, and leaves its items where they are. */
export function hasKeptItsPlace(before: Box, now: Box): boolean {
  return (["x", "y", "width", "height"] as const).every((side) => Math.abs(now[side] - before[side]) <= SETTLING_PX);
}

export function isReordered(first: Glance | null, now: Glance | null | undefined): boolean {
  return first?.index !== undefined && now?.index !== undefined && now.index !== first.index;
}

/** Other than a move. */
export function changeBetween(first: Glance, now: Glance | null): Change | "gone" | undefined {
  if (now === null || first.box && !now.box) return "gone";
  if (now.wording !== first.wording) return "renamed";
  return first.isEnabled && !now.isEnabled ? "disabled" : undefined;
}

/** The end of a result's sentence. */
export function sinceThen(since: Change | undefined): string {
  return since ? `; it has since ${since === "moved" ? since : `been ${since}`}` : "";
}
