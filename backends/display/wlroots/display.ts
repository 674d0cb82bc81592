import { requireProgram } from "../../os/packages.ts";
import { once } from "../../os/wait.ts";
import type { DesktopAddress, Display } from "../../types.ts";
import { Wayland } from "../wayland/client.ts";
import { createIdle, IDLE_PROTOCOLS } from "../wayland/idle.ts";
import { lockedError } from "../wayland/lock.ts";
import { Outputs } from "../wayland/outputs.ts";
import type { Seat } from "../wayland/seat.ts";
import type { Compositor } from "./compositor.ts";

async function findCompositor(
  address: DesktopAddress,
  wayland: Wayland,
  outputs: Outputs,
  signal: AbortSignal,
): Promise<Compositor> {
  // A nested compositor inherits the variables of the one around it, so what it offers is the better sign.
  const isHyprland = [...wayland.globals.values()].some((global) => global.interface.startsWith("hyprland_"));
  const own = isHyprland
    ? await (await import("../hyprland/hyprland.ts")).openHyprland(address, outputs, signal)
    : await (await import("./sway/sway.ts")).openSway(address, outputs, signal);
  return own ?? (await import("./toplevels.ts")).openPlainCompositor(wayland);
}

/** sway, Hyprland, and any compositor with the wlr protocols. */
export async function openWlroots(address: DesktopAddress, signal: AbortSignal): Promise<Display> {
  const { env, stateDir } = address;
  await using opening = new AsyncDisposableStack();
  const wayland = opening.use(await Wayland.connect(env, signal));
  const outputs = new Outputs(wayland);
  const compositor = await findCompositor(address, wayland, outputs, signal);
  const owned = opening.move();

  const { windows, workspaces } = compositor;
  const seat: Seat = {
    stateDir,
    layout: (signal) => outputs.layout(signal),
    receiver: async (point, signal) =>
      await (point && windows?.unseen !== "places" ? windows?.at(point, signal) : windows?.focused(signal)) ?? null,
  };
  const requireUnlocked = async (signal: AbortSignal): Promise<void> => {
    if (await compositor.isLocked(signal)) throw lockedError();
  };
  const usesYdotool = (protocol: string): boolean => env.CCDESK_YDOTOOL === "1" && !wayland.find(protocol);

  return {
    name: compositor.name,
    get closed() {
      return wayland.closed;
    },
    size: async (signal) => (await outputs.layout(signal)).size,
    capabilities: {
      capture: once(async () => (await import("./capture.ts")).createCapture(env, outputs, requireUnlocked)),
      clipboard: once(async () => {
        const { createClipboard, Selections } = await import("../wayland/clipboard.ts");
        return createClipboard(new Selections(env));
      }),
      monitors: () => Promise.resolve(outputs),
      keyboard: once(async () => {
        const program = usesYdotool("zwp_virtual_keyboard_manager_v1") ? "ydotool" : "wtype";
        const keys = program === "ydotool"
          ? (await import("./ydotool.ts")).ydotoolKeyboard(env, seat)
          : owned.use((await import("./wtype.ts")).wtypeKeyboard(env, wayland, seat));
        const layout = async (signal: AbortSignal): Promise<string> => {
          requireProgram(program, "Typing");
          return [...new Set(await compositor.keyboardLayouts?.(signal))].join(", ") || "unknown";
        };
        const device = { ...keys, prepare: requireUnlocked, done: compositor.afterKeys, layout };
        return (await import("../wayland/keyboard.ts")).createKeyboard(device, seat);
      }),
      pointer: once(async () => {
        const device = usesYdotool("zwlr_virtual_pointer_manager_v1")
          ? (await import("./ydotool.ts")).ydotoolPointer(env)
          : (await import("./virtual_pointer.ts")).virtualPointer(wayland, seat);
        const position = compositor.pointerPosition;
        return (await import("../wayland/pointer.ts")).createPointer({ ...device, position }, seat);
      }),
      ...windows && { windows: () => Promise.resolve(windows) },
      ...workspaces && { workspaces: () => Promise.resolve(workspaces) },
      ...IDLE_PROTOCOLS.some((name) => wayland.find(name)) &&
        { idle: once(() => Promise.resolve(createIdle(wayland, stateDir))) },
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
