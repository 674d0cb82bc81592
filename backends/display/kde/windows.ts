import type { Box, WindowInfo, Windows, Workspaces } from "../../types.ts";
import { toScreen } from "../wayland/outputs.ts";
import { hasCaughtUp } from "../wayland/settle.ts";
import { rounded, type Scene, windowAt } from "./scene.ts";
import type { Session } from "./session.ts";

/** The effects that take all input while they show, and leave the active window as it was. */
const OVERLAYS = ["overview", "windowview", "desktopgrid", "tileseditor", "cube"];

async function activeOverlay({ kwin }: Session, signal: AbortSignal): Promise<string | undefined> {
  return (await kwin.property<string[]>("/Effects", "org.kde.kwin.Effects", "activeEffects", signal))?.find((effect) =>
    OVERLAYS.includes(effect)
  );
}

function overlayWindow(effect: string, { layout }: Scene): WindowInfo {
  const box = { x: 0, y: 0, ...layout.size };
  return {
    id: effect,
    title: `KWin's ${effect}`,
    class: "kwin",
    instance: "",
    pid: null,
    geometry: box,
    frame: box,
    buffer: box,
    workspace: null,
    active: true,
    states: [],
    kind: "shell",
    shown: true,
    owner: null,
    client: "kwin",
  };
}

export function createWindows(session: Session): Windows {
  /** The guards ask again between the pieces of an input, so a lock that comes meanwhile stops it. */
  const receiver = async (
    pick: (scene: Scene) => WindowInfo | null,
    signal: AbortSignal,
  ): Promise<WindowInfo | null> => {
    const [scene, overlay] = await Promise.all([
      session.scene(signal),
      activeOverlay(session, signal),
      session.kwin.requireUnlocked(signal),
    ]);
    return overlay ? overlayWindow(overlay, scene) : pick(scene);
  };
  const all = async (signal: AbortSignal): Promise<WindowInfo[]> => (await session.scene(signal)).windows;
  return {
    list: async (signal) => (await all(signal)).filter(({ kind }) => kind === "normal" || kind === "dialog"),
    async stack(signal) {
      const [scene, overlay] = await Promise.all([session.scene(signal), activeOverlay(session, signal)]);
      if (!overlay) return scene.windows.filter(({ shown }) => shown);
      // An overlay draws any window anywhere, hidden ones too, and none is known to cover another.
      const cover = overlayWindow(overlay, scene);
      return [cover, ...scene.windows.map((window) => ({ ...window, frame: cover.frame, kind: "shell" as const }))];
    },
    focused: (signal) => receiver(({ windows }) => windows.find(({ active }) => active) ?? null, signal),
    at: (point, signal) => receiver((scene) => windowAt(scene, point), signal),
    async watch(onChange, signal) {
      using stack = new DisposableStack();
      stack.use(await session.script.watch(onChange, signal));
      const x11 = !await session.isSix() && await session.xwayland.connection(signal);
      if (x11) stack.use(await (await import("../x11/windows/watch.ts")).watchWindows(x11, onChange, signal));
      return stack.move();
    },
    caughtUp: async (id, limitMs, signal) =>
      hasCaughtUp((await all(signal)).find((window) => window.id === id), limitMs, signal),
    perform: async (id, request, signal) => (await import("./arrange.ts")).arrange(session, id, request, signal),
  };
}

export function createWorkspaces(session: Session): Workspaces {
  return {
    async state(signal) {
      const [{ current, names, workArea }, layout] = await Promise.all([
        session.script.ask<{ current: number; names: string[]; workArea: Box }>(["desktops"], signal),
        session.layout(signal),
      ]);
      return { current, count: names.length, names, workArea: toScreen(rounded(workArea), layout) };
    },
    perform: (request, signal) =>
      session.script.ask([request.type, request.type === "view" ? request.workspace : request.count], signal),
  };
}
