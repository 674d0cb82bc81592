import { once } from "../../os/wait.ts";
import type { DesktopAddress, Display } from "../../types.ts";
import type { Seat } from "../wayland/seat.ts";
import { KWin } from "./kwin.ts";
import { Session } from "./session.ts";
import { createWindows, createWorkspaces } from "./windows.ts";

/** KDE Plasma 5.27 and 6, on Wayland. */
export async function openKde(address: DesktopAddress, signal: AbortSignal): Promise<Display> {
  const { env, stateDir } = address;
  const session = new Session(address, await KWin.connect(env, signal));
  const windows = createWindows(session);
  const seat: Seat = {
    stateDir,
    layout: (signal) => session.layout(signal),
    receiver: (point, signal) => point ? windows.at(point, signal) : windows.focused(signal),
  };
  const injector = once(async () => (await import("./injector.ts")).Injector.open(session));
  return {
    name: "kde",
    get closed() {
      return session.closed;
    },
    size: async (signal) => (await session.layout(signal)).size,
    capabilities: {
      capture: once(async () => (await import("./capture.ts")).createCapture(session)),
      clipboard: once(async () => {
        const { createClipboard } = await import("../wayland/clipboard.ts");
        return createClipboard(new (await import("./selections.ts")).KdeSelections(session));
      }),
      idle: once(async () => (await import("../wayland/idle.ts")).createIdle(await session.wayland(), stateDir)),
      keyboard: once(async () => (await import("./input.ts")).kdeKeyboard(session, await injector(), seat)),
      monitors: () => Promise.resolve({ list: async (signal) => (await session.layout(signal)).monitors }),
      pointer: once(async () => (await import("./input.ts")).kdePointer(session, await injector(), seat)),
      windows: () => Promise.resolve(windows),
      workspaces: () => Promise.resolve(createWorkspaces(session)),
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
