// KWin's own protocol for input. It is offered only to an executable that a desktop file has authorised.
import { NEVER_ABORTED } from "../../os/wait.ts";
import type { Wayland } from "../wayland/client.ts";
import { fixed } from "../wayland/wire.ts";
import { type Injected, type Route, WHEEL_STEP } from "./route.ts";

const FAKE_INPUT = "org_kde_kwin_fake_input";
const REQUEST = { authenticate: 0, button: 2, axis: 3, move: 9, key: 10 } as const;
const KEY_STATE = { fetch: 0, capsLock: 0, unlocked: 0 } as const;

function requestOf(event: Injected): [opcode: number, ...args: number[]] {
  if (event.type === "move") return [REQUEST.move, fixed(event.point.x), fixed(event.point.y)];
  if (event.type === "wheel") return [REQUEST.axis, event.axis === "x" ? 1 : 0, fixed(event.step * WHEEL_STEP)];
  return [REQUEST[event.type], event.code, Number(event.isDown)];
}

function capsLockReader(wayland: Wayland): Route["isCapsLocked"] {
  const global = wayland.find("org_kde_kwin_keystate");
  if (!global) return undefined;
  let isLocked = false;
  const id = wayland.bind(global, 1, (event) => {
    if (event.uint() === KEY_STATE.capsLock) isLocked = event.uint() !== KEY_STATE.unlocked;
  });
  return async (signal) => {
    wayland.send(id, KEY_STATE.fetch);
    await wayland.sync(signal);
    return isLocked;
  };
}

/** Undefined when this program is not authorised. */
export function fakeInputRoute(wayland: Wayland): Route | undefined {
  const global = wayland.find(FAKE_INPUT);
  if (!global) return undefined;
  const id = wayland.bind(global, 4);
  wayland.send(id, REQUEST.authenticate, "ccdesk", "To use the desktop for a script or an agent");
  return {
    name: "fake_input",
    send(events) {
      for (const event of events) wayland.send(id, ...requestOf(event));
      return wayland.sync(NEVER_ABORTED);
    },
    isCapsLocked: capsLockReader(wayland),
  };
}
