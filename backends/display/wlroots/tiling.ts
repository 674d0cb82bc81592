// Windows and workspaces on a tiling compositor, which has no word for placing, minimizing or restoring a window.
import { contains, sameBox } from "../../geometry.ts";
import { until } from "../../os/wait.ts";
import type { WindowInfo, Windows, Workspaces, WorkspaceState } from "../../types.ts";
import { hasCaughtUp } from "../wayland/settle.ts";
import { Arrangements } from "./arrangements.ts";
import type { Scene, Tiler } from "./tiler.ts";

/** Workspaces are made on demand, and the usual key bindings reach this many. */
const USUAL_WORKSPACES = 10;
const MAX_WORKSPACES = 1024;
/** One process often serves a person's terminal and an agent's. */
const TERMINALS = /term|foot|kitty|alacritty|ghostty|[ck]onsole|tilix|ptyxis|rxvt/i;

/** Neither compositor says whose dialog a window is, but both float one. */
function isDialog(window: WindowInfo, { windows, openingOrder }: Scene): boolean {
  if (!window.states.includes("floating") || window.pid === null || TERMINALS.test(window.class)) return false;
  const order = ({ id }: WindowInfo): number => openingOrder.get(id) ?? Infinity;
  return windows.some((other) => other.pid === window.pid && order(other) < order(window));
}

/** Adds what only ccdesk knows, or can infer, to the compositor's own account. */
function complete(scene: Scene, arrangements: Arrangements): Scene {
  const earlier = arrangements.read();
  const windows = scene.windows.map((window): WindowInfo => {
    const before = earlier(window);
    const isMaximized = before?.box && sameBox(window.frame, scene.workAreaOf(window));
    return {
      ...window,
      kind: window.kind === "normal" && !before?.wasTiled && isDialog(window, scene) ? "dialog" : window.kind,
      states: [...new Set([...window.states, ...isMaximized ? ["maximized"] : []])],
      workspace: window.states.includes("minimized") ? before?.workspace ?? null : window.workspace,
    };
  });
  return { ...scene, windows, focused: windows.find(({ id }) => id === scene.focused?.id) ?? null };
}

function workspaceState({ workspace, workspaceNames, workArea }: Scene): WorkspaceState {
  const count = Math.min(MAX_WORKSPACES, Math.max(USUAL_WORKSPACES, ...workspaceNames.keys()));
  const names = Array.from({ length: count }, (_, index) => workspaceNames.get(index + 1) ?? String(index + 1));
  return { current: workspace, count, names, workArea };
}

export function tilingDesktop(tiler: Tiler, stateDir: string): { windows: Windows; workspaces: Workspaces } {
  const arrangements = new Arrangements(stateDir);
  const scene = async (signal: AbortSignal): Promise<Scene> => complete(await tiler.scene(signal), arrangements);
  const stack: Windows["stack"] = async (signal) => (await scene(signal)).windows.filter(({ shown }) => shown);
  return {
    windows: {
      unseen: "popups",
      list: async (signal) => (await scene(signal)).windows.filter(({ kind }) => kind !== "shell"),
      stack,
      focused: async (signal) => (await scene(signal)).focused,
      at: async (point, signal) => (await stack(signal)).find(({ frame }) => contains(frame, point)) ?? null,
      watch: tiler.watch,
      caughtUp: async (id, limitMs, signal) =>
        hasCaughtUp((await scene(signal)).windows.find((window) => window.id === id), limitMs, signal),
      perform: async (id, request, signal) =>
        (await import("./arrange.ts")).arrange({ ...tiler, scene }, arrangements, id, request, signal),
    },
    workspaces: {
      state: async (signal) => workspaceState(await tiler.scene(signal)),
      async perform(request, signal) {
        if (request.type !== "view") return;
        await tiler.view(request.workspace, signal);
        const isOn = async () => (await tiler.scene(signal)).workspace === request.workspace || undefined;
        await until(isOn, { limitMs: 500, signal });
      },
    },
  };
}
