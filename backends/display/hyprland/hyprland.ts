import { passOver } from "../../errors.ts";
import { listFolder } from "../../os/files.ts";
import type { DesktopAddress, Point, Windows } from "../../types.ts";
import { lockedError } from "../wayland/lock.ts";
import { type Outputs, toCompositor, toScreen } from "../wayland/outputs.ts";
import type { Compositor } from "../wlroots/compositor.ts";
import { findControlSocket } from "../wlroots/control_socket.ts";
import type { Scene, Tiler } from "../wlroots/tiler.ts";
import { tilingDesktop } from "../wlroots/tiling.ts";
import { type Dispatch, dispatchesFor, viewing } from "./dispatch.ts";
import { HyprlandIpc } from "./ipc.ts";
import { type Answers, type HyprMonitor, sceneOf } from "./scene.ts";

async function findFolder({ env }: DesktopAddress, outputs: Outputs, signal: AbortSignal): Promise<string | undefined> {
  const [root, signature] = [`${env.XDG_RUNTIME_DIR}/hypr`, env.HYPRLAND_INSTANCE_SIGNATURE];
  const others = (): string[] => listFolder(root).map((name) => `${root}/${name}`);
  return findControlSocket(signature && `${root}/${signature}`, others, await outputs.list(signal), async (folder) => {
    // Mirrored monitors are only in the longer list.
    const monitors = new HyprlandIpc(folder).query<HyprMonitor[]>("monitors all", signal);
    return (await monitors.catch(passOver(signal, "unavailable")))?.map(({ name }) => name);
  });
}

function workspaceIn({ workspaceNames }: Scene, number: number): string {
  const name = workspaceNames.get(number);
  return number > 10 && name && name !== String(number) ? `name:${name}` : String(number);
}

/** Undefined when its socket cannot be found. */
export async function openHyprland(
  address: DesktopAddress,
  outputs: Outputs,
  signal: AbortSignal,
): Promise<Compositor | undefined> {
  const folder = await findFolder(address, outputs, signal);
  if (folder === undefined) return undefined;
  const ipc = new HyprlandIpc(folder);

  const scene: Tiler["scene"] = async (signal) => {
    const ask = <Name extends keyof Answers>(name: Name): Promise<Answers[Name]> => ipc.query(name, signal);
    const [clients, monitors, layers, activewindow, layout] = await Promise.all(
      [ask("clients"), ask("monitors"), ask("layers"), ask("activewindow"), outputs.layout(signal)],
    );
    return sceneOf({ clients, monitors, layers, activewindow }, layout);
  };
  const run = async (dispatches: Dispatch[], signal: AbortSignal): Promise<void> => {
    const isTaken = async (text: string): Promise<boolean> =>
      (await ipc.request(`dispatch ${text}`, signal)).startsWith("ok");
    // It is the config and not the version that decides, and a reload can change it.
    const takesLua = await isTaken("hl.dsp.no_op()");
    // After a refusal the rest could act on another window. Whether the request was met is told from the lists.
    for (const text of dispatches.flatMap(({ lua, words }) => takesLua ? lua : words)) if (!await isTaken(text)) return;
  };
  const tiler: Tiler = {
    scene,
    async apply(window, step, signal) {
      const [now, layout] = await Promise.all([scene(signal), outputs.layout(signal)]);
      const placed = step.type === "place" ? { ...step, box: toCompositor(step.box, layout) } : step;
      await run(dispatchesFor(window, placed, (number) => workspaceIn(now, number)), signal);
    },
    view: async (workspace, signal) => run([viewing(workspaceIn(await scene(signal), workspace))], signal),
    watch: (onChange) => ipc.watch(onChange),
  };
  const isLocked: Compositor["isLocked"] = async (signal) =>
    (await ipc.query<{ locked: boolean }>("locked", signal)).locked;
  const { windows, workspaces } = tilingDesktop(tiler, address.stateDir);
  // Its lists do not show the lock screen. This is asked between the pieces of a text, so a lock stops the rest.
  const focused: Windows["focused"] = async (signal) => {
    const [window, hasLock] = await Promise.all([windows.focused(signal), isLocked(signal)]);
    if (hasLock) throw lockedError();
    return window;
  };
  return {
    name: "hyprland",
    windows: { ...windows, focused },
    workspaces,
    isLocked,
    pointerPosition: async (signal) =>
      toScreen(await ipc.query<Point>("cursorpos", signal), await outputs.layout(signal)),
    keyboardLayouts: async (signal) =>
      (await ipc.query<{ keyboards: { active_keymap: string }[] }>("devices", signal)).keyboards
        .map((keyboard) => keyboard.active_keymap),
  };
}
