// Windows and workspaces, as the extension tells of them.
import { until, Wakeup } from "../../os/wait.ts";
import type { Point, WindowInfo, WindowRequest, Windows, Workspaces, WorkspaceState } from "../../types.ts";
import { isMet } from "../../window_state.ts";
import { hasCaughtUp } from "../wayland/settle.ts";
import type { Gnome } from "./desktop.ts";
import { fromStage, toStage } from "./monitors.ts";
import type { Extension } from "./shell.ts";

/** An app answers a request with a new frame, and one that has not by then has declined. */
const ANSWER_LIMIT_MS = 2000;

interface Scene {
  /** Topmost first. */
  windows: WindowInfo[];
  focused: string | null;
  at: string | null;
}

export function createWindows(gnome: Gnome, extension: Extension): Windows {
  const scene = async (point: Point | null, signal: AbortSignal): Promise<Scene> => {
    const stage = await gnome.layout(signal);
    const told = await extension.ask<Scene>("Scene", point && toStage(point, stage), signal);
    const windows = told.windows.map((window) => ({
      ...window,
      geometry: fromStage(window.geometry, stage),
      frame: fromStage(window.frame, stage),
      buffer: fromStage(window.buffer, stage),
    }));
    return { ...told, windows };
  };
  const find = async (point: Point | null, idIn: (scene: Scene) => string | null, signal: AbortSignal) => {
    const now = await scene(point, signal);
    return now.windows.find(({ id }) => id === idIn(now)) ?? null;
  };

  const request = async (id: string, wish: WindowRequest, signal: AbortSignal): Promise<WindowInfo | null> => {
    const wakeup = new Wakeup();
    using _watch = await extension.watchWindows(wakeup.notify, signal);
    const sent = wish.type === "place" ? { ...wish, box: toStage(wish.box, await gnome.layout(signal)) } : wish;
    await extension.ask("Arrange", { id, request: sent }, signal);
    const isDone = async (): Promise<true | undefined> => {
      const window = await find(null, () => id, signal);
      return window === null || isMet(wish, window) || undefined;
    };
    await until(isDone, { limitMs: ANSWER_LIMIT_MS, signal, wakeup });
    // Mutter sets a state at once, and the box follows when the app has drawn itself anew.
    if (["maximize", "fullscreen", "restore"].includes(wish.type)) await windows.caughtUp(id, ANSWER_LIMIT_MS, signal);
    await extension.ask("Still", null, signal);
    return await find(null, () => id, signal);
  };

  const windows: Windows = {
    // A Wayland window exists before its app has drawn it, and has no size until then.
    list: async (signal) =>
      (await scene(null, signal)).windows.filter(({ kind, frame }) => /normal|dialog/.test(kind) && frame.width > 0),
    stack: async (signal) => (await scene(null, signal)).windows.filter(({ shown }) => shown),
    focused: (signal) => find(null, ({ focused }) => focused, signal),
    at: (point, signal) => find(point, ({ at }) => at, signal),
    watch: (onChange, signal) => extension.watchWindows(onChange, signal),
    caughtUp: async (id, limitMs, signal) =>
      hasCaughtUp(await find(null, () => id, signal) ?? undefined, limitMs, signal),
    async perform(id, wish, signal) {
      const window = wish.type === "place" ? await find(null, () => id, signal) : null;
      if (window?.states.some((state) => /maximized|fullscreen/.test(state))) {
        await request(id, { type: "restore" }, signal);
      }
      return await request(id, wish, signal);
    },
  };
  return windows;
}

export function createWorkspaces(gnome: Gnome, extension: Extension): Workspaces {
  return {
    async state(signal) {
      const state = await extension.ask<WorkspaceState>("Workspaces", null, signal);
      return { ...state, workArea: fromStage(state.workArea, await gnome.layout(signal)) };
    },
    async perform(request, signal) {
      // GNOME adds and removes workspaces by itself, or keeps the number that the person has set.
      if (request.type !== "view") return;
      await extension.ask("ViewWorkspace", request.workspace, signal);
      await extension.ask("Still", null, signal);
    },
  };
}
