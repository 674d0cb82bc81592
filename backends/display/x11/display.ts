import { once } from "../../os/wait.ts";
import type { DesktopAddress, Display } from "../../types.ts";
import { connectX11 } from "./connect.ts";
import type { Connection } from "./connection.ts";
import { getGeometry } from "./requests.ts";

export async function openX11(address: DesktopAddress, signal: AbortSignal): Promise<Display> {
  return displayOn(await connectX11(address.env, signal), address);
}

export function displayOn(x11: Connection, address: DesktopAddress): Display {
  const windows = once(async () => (await import("./windows/windows.ts")).createWindows(x11, address.env));
  const seat = { x11, stateDir: address.stateDir, windows, heldKeys: new Set<number>() };
  return {
    name: "x11",
    get closed() {
      return x11.closed;
    },
    async size(signal) {
      const { width, height } = await x11.ask(getGeometry(x11.root), signal);
      return { width, height };
    },
    capabilities: {
      capture: once(async () => (await import("./capture.ts")).createCapture(x11)),
      clipboard: once(async () => (await import("./clipboard.ts")).createClipboard(x11, address.env)),
      damage: once(async () => (await import("./damage.ts")).createDamage(x11)),
      monitors: once(async () => (await import("./monitors.ts")).createMonitors(x11)),
      screenCopy: once(async () => (await import("./screen_copy.ts")).createScreenCopy(x11, address.env)),
      windows,
      workspaces: once(async () => (await import("./workspaces.ts")).createWorkspaces(x11)),
      idle: once(async () => (await import("./input/idle.ts")).createIdle(x11)),
      keyboard: once(async () => (await import("./input/keyboard.ts")).createKeyboard(seat)),
      pointer: once(async () => (await import("./input/pointer.ts")).createPointer(seat)),
    },
    [Symbol.asyncDispose]: () => x11[Symbol.asyncDispose](),
  };
}
