// Waits for an app to take in its input, and to lay out what that has made.
import { stretched } from "../../../backends/os/crowding.ts";
import { sleep } from "../../../backends/os/wait.ts";
import type { WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";

/** A toolkit lays its widgets out anew, and draws them, with its next frame. */
export const FRAME_MS = 17;
const CATCH_UP_MS = 500;

/** Input and questions reach an app by different sockets, so a question could overtake it. */
export function catchUp(desk: Desk, window: WindowInfo): ReturnType<Desk["caughtUp"]> {
  return desk.caughtUp(window, stretched(CATCH_UP_MS));
}

/** What an app has only just made is in its tree once it has been laid out. */
export async function nextFrame(desk: Desk, window: WindowInfo, signal: AbortSignal): Promise<void> {
  await sleep(stretched(FRAME_MS), signal);
  await catchUp(desk, window);
}
