// Drag-and-drop is a conversation between two apps, and a release that comes before it has ended drops nothing.
import { DeskError } from "../../../errors.ts";
import { formatPoint } from "../../../geometry.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { Pacing, Point } from "../../../types.ts";
import { carry } from "../../pointer_motion.ts";
import { queryPointer } from "../requests.ts";
import { owe } from "./journal.ts";
import { waitChecking } from "../../pacing.ts";
import { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";
import type { Aim } from "./xtest.ts";

const RETREAT_MS = 50;

export interface Drag {
  from: Point;
  to: Point;
  button: number;
  durationMs: number;
}

export async function drag(seat: Seat, { fake, press }: Aim, path: Drag, pacing: Pacing): Promise<void> {
  const { x11 } = seat;
  const { signal } = pacing;
  const { from, to, button } = path;
  const windows = await seat.windows();
  const [source, target] = await Promise.all(
    [from, to].map(async (point) => Receiver.of(seat, await windows.at(point, signal), signal)),
  );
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
    const catchUp = (signal: AbortSignal): Promise<unknown> => source.catchUp(signal);
    await waitChecking(pacing, 0, catchUp);
    await carry(path, {
      source: source.window,
      moveTo: (point) => x11.run([fake.motion(point)], signal),
      afterNudge: catchUp,
      afterStart: (signal) => source.settle(signal),
      converse,
    }, pacing);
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
