import { NEVER_ABORTED, until } from "../../os/wait.ts";
import type { Point, Pointer } from "../../types.ts";
import { createPointer } from "../wayland/pointer.ts";
import type { Control } from "./control.ts";
import type { Gnome, SeatState } from "./desktop.ts";
import { pointFromStage } from "./monitors.ts";

const ARRIVAL_LIMIT_MS = 500;

export function gnomePointer(gnome: Gnome, control: Control): Pointer {
  const { extension } = gnome;
  const position = extension &&
    (async (signal: AbortSignal): Promise<Point> =>
      pointFromStage((await extension.ask<SeatState>("Seat", null, signal)).pointer, await gnome.layout(signal)));
  return createPointer({
    ready: (point, signal) => control.ready("pointer", point, signal),
    async send(events) {
      await control.send(events);
      const [move] = events;
      if (!position || events.length > 1 || move.type !== "move") return;
      // Another of Mutter's threads moves the pointer, and on a busy machine it is late.
      const hasArrived = async (): Promise<true | undefined> => {
        const { x, y } = await position(NEVER_ABORTED);
        return x === move.point.x && y === move.point.y || undefined;
      };
      await until(hasArrived, { limitMs: ARRIVAL_LIMIT_MS, signal: NEVER_ABORTED });
    },
    position,
  }, gnome);
}
