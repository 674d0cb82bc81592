// How a pointer must move and click for apps to follow it, on any desktop.
import { sleep } from "../os/wait.ts";
import type { Box, ClickOptions, Pacing, Point, WindowInfo } from "../types.ts";
import { needsSwerve } from "../window_state.ts";
import { type Wait, waitChecking, waitWatched } from "./pacing.ts";

/** Chromium takes two presses with one timestamp for the same press. */
export const CLICK_GAP_MS = 8;
export const WHEEL_STEPS_AT_ONCE = 10;
export const FRAME_MS = 16;
const MIN_STEPS = 6;
const CORNER_PX = 8;
/** Past the distance at which every toolkit takes a press and a move for a drag. */
const THRESHOLD_PX = 12;

const SWERVE_PX = 5;

interface Carrier {
  source: WindowInfo | null;
  moveTo(point: Point): Promise<unknown>;
  /** For the app that is dragged from: after the first small move, and after the one that starts the drag. */
  afterNudge: Wait;
  afterStart: Wait;
  /** For both apps to have answered each other. */
  converse: Wait;
}

/** The moves of a drag, while its button is down. */
export async function carry(
  { from, to, durationMs }: { from: Point; to: Point; durationMs: number },
  { source, moveTo, afterNudge, afterStart, converse }: Carrier,
  pacing: Pacing,
): Promise<void> {
  const distance = Math.max(1, Math.hypot(to.x - from.x, to.y - from.y));
  let sent = 0;
  const step = async (share: number, wait: Wait): Promise<void> => {
    await moveTo({ x: Math.round(from.x + (to.x - from.x) * share), y: Math.round(from.y + (to.y - from.y) * share) });
    await waitChecking(pacing, ++sent, wait);
  };
  // Small moves first: what is dragged is looked for under the pointer, and a browser starts the drag a while later.
  const start = Math.min(0.5, THRESHOLD_PX / distance);
  if (needsSwerve(source) && Math.abs(to.x - from.x) < SWERVE_PX) {
    await moveTo({ x: from.x + SWERVE_PX, y: from.y });
    await waitChecking(pacing, ++sent, afterNudge);
  }
  await step(start / 3, afterNudge);
  await step(start, afterStart);
  const steps = Math.max(MIN_STEPS, Math.round(durationMs / FRAME_MS));
  const [end, began] = [Math.max(start, 1 - 2 / distance), performance.now()];
  for (let index = 1; index <= steps; index++) {
    const dueAt = began + durationMs * index / steps;
    await step(start + (end - start) * index / steps, (signal) => sleep(dueAt - performance.now(), signal));
  }
  // A target learns of the drag on the first move over it, and says whether it takes a drop only on the next.
  await waitChecking(pacing, sent, converse);
  await step(1, converse);
}

/** Where a press is let go to call it off: as far from it as the screen allows, but not in a corner, which may be hot. */
export function farFrom(point: Point, screen: Box): Point {
  const opposite = (at: number, start: number, length: number): number =>
    start + (at - start < length / 2 ? length - 1 - CORNER_PX : CORNER_PX);
  return { x: opposite(point.x, screen.x, screen.width), y: opposite(point.y, screen.y, screen.height) };
}

/** What comes between a click's press and its release. `index` counts the clicks before it. */
export async function keepPressed(
  { holdMs, whilePressed }: ClickOptions,
  index: number,
  pacing: Pacing,
): Promise<void> {
  if (holdMs) await waitWatched(pacing, index + 1, (signal) => sleep(holdMs, signal));
  if (index === 0) await whilePressed?.();
}
