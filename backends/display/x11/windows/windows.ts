import type { Windows } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import { watchInterruptions } from "./interruptions.ts";
import { focusedWindow, windowAt } from "./scene.ts";
import { Scenes } from "./scene_cache.ts";

export function createWindows(x11: Connection, env: Record<string, string>): Windows {
  const scenes = new Scenes(x11);
  return {
    list: async (signal) => (await scenes.read(signal)).filter(({ isOpen }) => isOpen).map(({ info }) => ({ ...info })),
    stack: async (signal) =>
      (await scenes.read(signal)).filter(({ isDrawn }) => isDrawn).map(({ info }) => ({ ...info })),
    focused: async (signal) => await scenes.focused(signal) ?? await focusedWindow(x11, signal),
    at: async (point, signal) => await scenes.at(point, signal) ?? await windowAt(x11, point, signal),
    watch: async (onChange, signal) => (await import("./watch.ts")).watchWindows(x11, onChange, signal),
    watchInterruptions: (id) => watchInterruptions(x11, Number(id)),
    caughtUp: async (id, limitMs, signal) => (await import("../ping.ts")).pingWindow(x11, Number(id), limitMs, signal),
    perform: async (id, request, signal) =>
      (await import("./perform.ts")).performRequest(x11, env, id, request, signal),
  };
}
