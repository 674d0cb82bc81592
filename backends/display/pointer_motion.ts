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

interface Hand {
  source: WindowInfo | null;
  moveTo(point: Point): Promise<unknown>;
  /** For the app that is dragged from: to read a move, and to act on the one that starts the drag. */
  catchUp: Wait;
  afterStart: Wait;
}

function distanceOf(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

function along(from: Point, to: Point, share: number): Point {
  return { x: Math.round(from.x + (to.x - from.x) * share), y: Math.round(from.y + (to.y - from.y) * share) };
}

/** The moves of a drag, while its button is down. */
export class Carrier {
  #hasStarted = false;

  constructor(private at: Point, private readonly hand: Hand) {}

  /** Through each point in turn. `converse` waits for the apps at both ends to have answered each other. */
  async carry(path: Point[], durationMs: number, pacing: Pacing, converse: Wait): Promise<void> {
    const { source, moveTo, catchUp, afterStart } = this.hand;
    const legs = path.map((to, index) => ({ from: path[index - 1] ?? this.at, to }));
    const whole = legs.reduce((sum, { from, to }) => sum + distanceOf(from, to), 0);
    let sent = 0;
    const step = async (point: Point, wait: Wait): Promise<void> => {
      await moveTo(this.at = point);
      await waitChecking(pacing, ++sent, wait);
    };
    for (const [index, { from, to }] of legs.entries()) {
      const [distance, isLast] = [distanceOf(from, to), index === legs.length - 1];
      if (distance === 0) continue;
      // Small moves first: what is dragged is looked for under the pointer, and a browser starts the drag a while later.
      const start = this.#hasStarted ? 0 : Math.min(0.5, THRESHOLD_PX / distance);
      if (!this.#hasStarted) {
        const isUpright = legs.length === 1 && Math.abs(to.x - from.x) < SWERVE_PX;
        if (isUpright && needsSwerve(source)) await step({ x: from.x + SWERVE_PX, y: from.y }, catchUp);
        await step(along(from, to, start / 3), catchUp);
        await step(along(from, to, start), afterStart);
        this.#hasStarted = true;
      }
      const legMs = durationMs * distance / whole;
      const steps = Math.max(legs.length === 1 ? MIN_STEPS : 1, Math.round(legMs / FRAME_MS));
      const [end, began] = [isLast ? Math.max(start, 1 - 2 / distance) : 1, performance.now()];
      for (let count = 1; count <= steps; count++) {
        const dueAt = began + legMs * count / steps;
        const point = along(from, to, start + (end - start) * count / steps);
        // A toolkit keeps only the last move of each frame, and would cut a corner.
        const isCorner = !isLast && count === steps;
        await step(point, async (signal) => {
          await sleep(isCorner ? Math.max(FRAME_MS, dueAt - performance.now()) : dueAt - performance.now(), signal);
          if (isCorner) await catchUp(signal);
        });
      }
      if (!isLast) continue;
      // A target learns of the drag on the first move over it, and says whether it takes a drop only on the next.
      await waitChecking(pacing, sent, converse);
      await step(to, converse);
    }
  }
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
