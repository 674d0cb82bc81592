import type { Windows } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import { focusedWindow, windowAt } from "./scene.ts";
import { cachedScenes } from "./scene_cache.ts";

export function createWindows(x11: Connection, env: Record<string, string>): Windows {
  const scene = cachedScenes(x11);
  return {
    list: async (signal) => (await scene(signal)).filter(({ isOpen }) => isOpen).map(({ info }) => ({ ...info })),
    stack: async (signal) => (await scene(signal)).filter(({ isDrawn }) => isDrawn).map(({ info }) => ({ ...info })),
    focused: (signal) => focusedWindow(x11, signal),
    at: (point, signal) => windowAt(x11, point, signal),
    watch: async (onChange, signal) => (await import("./watch.ts")).watchWindows(x11, onChange, signal),
    caughtUp: async (id, limitMs, signal) => (await import("../ping.ts")).pingWindow(x11, Number(id), limitMs, signal),
    perform: async (id, request, signal) =>
      (await import("./perform.ts")).performRequest(x11, env, id, request, signal),
  };
}
