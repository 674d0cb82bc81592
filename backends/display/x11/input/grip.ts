// Drag-and-drop is a conversation between two apps, and a release that comes before it has ended drops nothing.
import { DeskError } from "../../../errors.ts";
import { formatPoint } from "../../../geometry.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { Grip, Pacing, Point } from "../../../types.ts";
import { waitChecking } from "../../pacing.ts";
import { Carrier } from "../../pointer_motion.ts";
import { queryPointer } from "../requests.ts";
import { owe } from "./journal.ts";
import { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";
import type { Aim } from "./xtest.ts";

const RETREAT_MS = 50;

export async function grip(
  seat: Seat,
  { fake, press }: Aim,
  from: Point,
  button: number,
  pacing: Pacing,
): Promise<Grip> {
  const { x11 } = seat;
  const windows = await seat.windows();
  const appAt = async (point: Point, signal: AbortSignal): Promise<Receiver> =>
    Receiver.of(seat, await windows.at(point, signal), signal);
  const source = await appAt(from, pacing.signal);
  const catchUp = (signal: AbortSignal): Promise<unknown> => source.catchUp(signal);
  const carrier = new Carrier(from, {
    source: source.window,
    moveTo: (point) => x11.run([fake.motion(point)], NEVER_ABORTED),
    catchUp,
    afterStart: (signal) => source.settle(signal),
  });
  let dropsHere = false;

  pacing.signal.throwIfAborted();
  await using pressing = new AsyncDisposableStack();
  pressing.use(owe(seat, { kind: "button", button, from }));
  pressing.defer(async () => {
    if (dropsHere) return;
    x11.send(fake.motion(from));
    await source.catchUp(NEVER_ABORTED, RETREAT_MS).catch(() => {});
  });
  await x11.run([fake.motion(from), ...press(button)], pacing.signal);
  await waitChecking(pacing, 0, catchUp);
  const held = pressing.move();
  return {
    async carry(path, durationMs, pacing) {
      const to = path[path.length - 1];
      const target = await appAt(to, pacing.signal);
      await carrier.carry(path, durationMs, pacing, async (signal) => {
        await source.settle(signal);
        if (target.window?.id === source.window?.id) return;
        await target.settle(signal);
        await source.catchUp(signal);
      });
      x11.send(fake.motion(to));
      const { point } = await x11.ask(queryPointer(x11.root), pacing.signal);
      if (point.x === to.x && point.y === to.y) return;
      throw new DeskError("outside", `The drag stopped at ${formatPoint(point)}, not at ${formatPoint(to)}`, {
        hint: "No monitor shows that point, or the app keeps the pointer in its window.",
      });
    },
    dropHere: () => void (dropsHere = true),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
