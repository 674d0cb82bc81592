// Drag-and-drop is a conversation between two apps, and a release that comes before it has ended drops nothing.
import { DeskError } from "../../../errors.ts";
import { formatPoint } from "../../../geometry.ts";
import { NEVER_ABORTED, sleep } from "../../../os/wait.ts";
import type { Pacing, Point } from "../../../types.ts";
import { queryPointer } from "../requests.ts";
import { owe } from "./journal.ts";
import { waitChecking } from "../../pacing.ts";
import { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";
import type { Aim } from "./xtest.ts";

const FRAME_MS = 16;
const MIN_STEPS = 6;
/** Past the distance at which every toolkit takes a press and a move for a drag. */
const THRESHOLD_PX = 12;
const RETREAT_MS = 50;

export interface Drag {
  from: Point;
  to: Point;
  button: number;
  durationMs: number;
}

function along({ from, to }: Drag, share: number): Point {
  return { x: Math.round(from.x + (to.x - from.x) * share), y: Math.round(from.y + (to.y - from.y) * share) };
}

export async function drag(seat: Seat, { fake, press }: Aim, path: Drag, pacing: Pacing): Promise<void> {
  const { x11 } = seat;
  const { signal } = pacing;
  const { from, to, button, durationMs } = path;
  const windows = await seat.windows();
  const [source, target] = await Promise.all(
    [from, to].map(async (point) => Receiver.of(seat, await windows.at(point, signal), signal)),
  );
  const distance = Math.max(1, Math.hypot(to.x - from.x, to.y - from.y));
  let sent = 0;
  const step = async (share: number, wait: (signal: AbortSignal) => Promise<unknown>): Promise<void> => {
    await x11.run([fake.motion(along(path, share))], signal);
    await waitChecking(pacing, ++sent, wait);
  };
  const converse = async (signal: AbortSignal): Promise<void> => {
    await source.settle(signal);
    if (target.window?.id === source.window?.id) return;
    await target.settle(signal);
    await source.catchUp(signal);
  };

  signal.throwIfAborted();
  await using _held = owe(seat, { kind: "button", button });
  try {
    await x11.run([fake.motion(from), ...press(button)], signal);
    await waitChecking(pacing, sent, (signal) => source.catchUp(signal));
    // Small moves first: what is dragged is looked for under the pointer, and a browser starts the drag a while later.
    const start = Math.min(0.5, THRESHOLD_PX / distance);
    await step(start / 3, (signal) => source.catchUp(signal));
    await step(start, (signal) => source.settle(signal));
    const steps = Math.max(MIN_STEPS, Math.round(durationMs / FRAME_MS));
    const end = Math.max(start, 1 - 2 / distance);
    const began = performance.now();
    for (let index = 1; index <= steps; index++) {
      const dueAt = began + durationMs * index / steps;
      await step(start + (end - start) * index / steps, (signal) => sleep(dueAt - performance.now(), signal));
    }
    // A page learns of the drag on the first move over it, and says whether it takes a drop only on the next.
    await waitChecking(pacing, sent, converse);
    await step(1, converse);
    x11.send(fake.motion(to));
    const { point } = await x11.ask(queryPointer(x11.root), signal);
    if (point.x === to.x && point.y === to.y) return;
    throw new DeskError("outside", `The drag stopped at ${formatPoint(point)}, not at ${formatPoint(to)}`, {
      hint: "No monitor shows that point, or the app keeps the pointer in its window.",
    });
  } catch (error) {
    // Letting go halfway would drop the thing on whatever lies there.
    x11.send(fake.motion(from));
    await source.catchUp(NEVER_ABORTED, RETREAT_MS).catch(() => {});
    throw error;
  }
}
