import { NEVER_ABORTED } from "../../os/wait.ts";
import type { Wayland } from "../wayland/client.ts";
import type { PointerDevice } from "../wayland/pointer.ts";
import type { Seat } from "../wayland/seat.ts";
import { settle } from "../wayland/settle.ts";
import { fixed } from "../wayland/wire.ts";

const CREATE = 0;
const POINTER = { motionAbsolute: 1, button: 2, frame: 4, axisSource: 5, axisDiscrete: 7 } as const;
const AXES = { y: 0, x: 1 } as const;
const WHEEL = 0;
const DEGREES_A_STEP = 15;
/** A point goes as a share of the screen. It is aimed just past its pixel's middle: sway centres windows on half pixels. */
const [SUBPIXELS, AIM] = [64, 33];

function bindManager(wayland: Wayland): number {
  return wayland.require("zwlr_virtual_pointer_manager_v1", 1, "Moving the pointer");
}

/** It stays for as long as the connection does. */
export function plugInPointer(wayland: Wayland, manager = bindManager(wayland)): number {
  const pointer = wayland.newId();
  wayland.send(manager, CREATE, 0, pointer);
  return pointer;
}

export function virtualPointer(wayland: Wayland, seat: Seat): PointerDevice {
  const manager = bindManager(wayland);
  let [pointer, moves] = [0, 0];
  let [isSeatsOnly, isDown] = [false, false];
  const readyApps = new Set<string | undefined>();
  return {
    async ready(point, signal) {
      if (pointer === 0) {
        isSeatsOnly = !await wayland.seatHas("pointer", signal);
        pointer = plugInPointer(wayland, manager);
        await wayland.sync(signal);
      }
      if (!isSeatsOnly) return;
      // Apps have only now heard that there is a pointer, and get no event until they have asked for it.
      const receiver = await seat.receiver(point, signal);
      if (!readyApps.has(receiver?.client)) await settle(receiver, signal);
      readyApps.add(receiver?.client);
    },
    async send(events, { size }) {
      const time = Date.now() % 2 ** 32;
      for (const event of events) {
        if (event.type === "move") {
          // A GTK menu that has just opened ignores a click with no motion over it, and wlroots drops a move of nothing.
          // But to a switch the least move with the button down is a slide, which ends where it began.
          if (!isDown) moves++;
          const [x, y] = [event.point.x * SUBPIXELS + AIM + moves % 2, event.point.y * SUBPIXELS + AIM];
          wayland.send(pointer, POINTER.motionAbsolute, time, x, y, size.width * SUBPIXELS, size.height * SUBPIXELS);
        } else if (event.type === "button") {
          ({ isDown } = event);
          wayland.send(pointer, POINTER.button, time, event.code, Number(isDown));
        } else {
          const turn = fixed(DEGREES_A_STEP * event.step);
          wayland.send(pointer, POINTER.axisDiscrete, time, AXES[event.axis], turn, event.step);
          // wlroots gives the source to the axis that was named last.
          wayland.send(pointer, POINTER.axisSource, WHEEL);
        }
        wayland.send(pointer, POINTER.frame);
      }
      await wayland.sync(NEVER_ABORTED);
    },
  };
}
