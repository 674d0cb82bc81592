import { DeskError } from "../../../errors.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { Point } from "../../../types.ts";
import { farFrom } from "../../pointer_motion.ts";
import { getGeometry, queryPointer } from "../requests.ts";
import { managerCaughtUp } from "../windows/manager.ts";
import { owe } from "./journal.ts";
import { Receiver } from "./receiver.ts";
import type { Seat } from "./seat.ts";
import type { Aim } from "./xtest.ts";

const RETREAT_MS = 200;

interface Press {
  point: Point;
  button: number;
  /** The root's child that must be under it. */
  top: number | undefined;
}

/** A click whose button stays down for as long as `meanwhile` takes. If that fails, it is let go far away. */
export async function clickHeld(
  seat: Seat,
  { fake, press }: Aim,
  { point, button, top }: Press,
  meanwhile: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const { x11 } = seat;
  signal.throwIfAborted();
  await using _held = owe(seat, { kind: "button", button, from: point });
  try {
    // In one write, so the answer is about the very instant of the press.
    x11.send(fake.motion(point));
    const [{ child }] = await Promise.all([x11.ask(queryPointer(x11.root), signal), x11.run(press(button), signal)]);
    if (top !== undefined && child !== top) {
      throw new DeskError(
        "stale",
        "Another window came under the pointer as the button went down, so that was let go elsewhere",
        {
          hint: "Most controls do nothing then. Look again with `ccdesk windows`.",
        },
      );
    }
    // The window manager may hold the press back while it moves the focus, and a question to the app would overtake it.
    await managerCaughtUp(x11, signal);
    await meanwhile();
    x11.send(fake.motion(point));
  } catch (error) {
    const screen = await x11.ask(getGeometry(x11.root), NEVER_ABORTED);
    const window = await (await seat.windows()).at(point, NEVER_ABORTED);
    x11.send(fake.motion(farFrom(point, screen)));
    await (await Receiver.of(seat, window, NEVER_ABORTED)).catchUp(NEVER_ABORTED, RETREAT_MS);
    throw error;
  }
}
