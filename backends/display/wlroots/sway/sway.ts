import { passOver } from "../../../errors.ts";
import { listFolder } from "../../../os/files.ts";
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { DesktopAddress, WindowInfo } from "../../../types.ts";
import { isLockerRunning } from "../../wayland/lock.ts";
import { type Outputs, toCompositor } from "../../wayland/outputs.ts";
import type { Compositor } from "../compositor.ts";
import { findControlSocket } from "../control_socket.ts";
import type { Step, Tiler } from "../tiler.ts";
import { tilingDesktop } from "../tiling.ts";
import { ask, IPC, subscribe } from "./ipc.ts";
import { type Node, OVERLAY_ID, sceneOf } from "./scene.ts";

type SwayScene = ReturnType<typeof sceneOf>;

interface Input {
  identifier: string;
  type: string;
  xkb_layout_names?: (string | null)[];
  libinput?: { send_events?: string };
}

/** A name is the person's own, but one that could end the command or hold a variable is left alone. */
function workspaceWords(workspace: number, { workspaceNames }: SwayScene): string {
  const name = workspaceNames.get(workspace) ?? "";
  const isOnlyNamed = parseInt(name) !== workspace && /^[^"'\\$;,\n]+$/.test(name);
  return isOnlyNamed ? `"${name}"` : `number ${workspace}`;
}

function commandsFor(window: WindowInfo, step: Step, scene: SwayScene): string[] {
  const own = (...commands: string[]): string[] => commands.map((command) => `[con_id=${window.id}] ${command}`);
  switch (step.type) {
    case "focus":
      return own("focus");
    case "close":
      return own("kill");
    case "hide":
      return own("move scratchpad");
    case "float":
    case "fullscreen":
      return own(`${step.type === "float" ? "floating" : "fullscreen"} ${step.on ? "enable" : "disable"}`);
    case "send":
      return own(
        // Only tiling a window takes it out of the scratchpad for good.
        ...window.states.includes("minimized") ? ["scratchpad show", "floating disable", "floating enable"] : [],
        `move --no-auto-back-and-forth container to workspace ${workspaceWords(step.workspace, scene)}`,
      );
    case "place": {
      const { geometry, frame } = window;
      const { x, y, width, height } = toCompositor(step.box, scene);
      return own(
        `resize set ${width + frame.width - geometry.width} px ${height + frame.height - geometry.height} px`,
        `move absolute position ${x + frame.x - geometry.x} px ${y + frame.y - geometry.y} px`,
      );
    }
  }
}

function findSocket({ env }: DesktopAddress, outputs: Outputs, signal: AbortSignal): Promise<string | undefined> {
  const runtime = env.XDG_RUNTIME_DIR;
  const others = (): string[] =>
    (runtime ? listFolder(runtime) : []).filter((name) => /^sway-ipc\..*\.sock$/.test(name))
      .map((name) => `${runtime}/${name}`);
  return outputs.list(signal).then((monitors) =>
    findControlSocket(env.SWAYSOCK, others, monitors, async (path) => {
      const outputs = ask<{ name: string }[]>(path, IPC.outputs, "", signal);
      return (await outputs.catch(passOver(signal, "unavailable")))?.map(({ name }) => name);
    })
  );
}

/** Undefined when this compositor is not sway. */
export async function openSway(
  address: DesktopAddress,
  outputs: Outputs,
  signal: AbortSignal,
): Promise<Compositor | undefined> {
  const path = await findSocket(address, outputs, signal);
  if (path === undefined) return undefined;
  const scene = async (signal: AbortSignal): Promise<SwayScene> => sceneOf(await ask<Node>(path, IPC.tree, "", signal));
  // Its answer is not read: whether a request was met is told from the tree.
  const run = async (commands: string[], signal: AbortSignal): Promise<void> =>
    void await ask(path, IPC.command, commands.join("; "), signal);
  const keyboards = async (signal: AbortSignal): Promise<Input[]> =>
    (await ask<Input[]>(path, IPC.inputs, "", signal)).filter(({ type }) => type === "keyboard");
  const tiler: Tiler = {
    scene,
    apply: async (window, step, signal) => run(commandsFor(window, step, await scene(signal)), signal),
    view: async (workspace, signal) =>
      run([`workspace --no-auto-back-and-forth ${workspaceWords(workspace, await scene(signal))}`], signal),
    watch: (onChange, signal) => subscribe(path, ["window", "workspace"], onChange, signal),
  };
  return {
    name: "sway",
    ...tilingDesktop(tiler, address.stateDir),
    isLocked: async (signal) => (await scene(signal)).focused?.id === OVERLAY_ID && await isLockerRunning(signal),
    keyboardLayouts: async (signal) =>
      (await keyboards(signal)).flatMap((input) => input.xkb_layout_names ?? []).filter((name) => name !== null),
    // sway is left with no keymap to give a new app until a key is pressed, and Chromium then crashes as it starts.
    // Confirming a setting of the person's keyboard makes it the seat's again.
    async afterKeys() {
      const keyboard = (await keyboards(NEVER_ABORTED)).find(({ identifier, libinput }) => {
        return /^[\w:.+()/-]+$/.test(identifier) && (libinput?.send_events ?? "enabled") === "enabled";
      });
      if (keyboard) await run([`input "${keyboard.identifier}" events enabled`], NEVER_ABORTED);
    },
  };
}
