import { DeskError } from "../../errors.ts";
import { Bus, sessionBusAddress } from "../../dbus/bus.ts";
import { once } from "../../os/wait.ts";
import type { DesktopAddress, Display, Windows } from "../../types.ts";
import { Wayland } from "../wayland/client.ts";
import type { Gnome } from "./desktop.ts";
import { followStage } from "./monitors.ts";
import { Extension, Shell } from "./shell.ts";

function notGnome(cause: string): DeskError {
  return new DeskError("unavailable", `Cannot reach GNOME Shell: ${cause}`, {
    hint: "Check WAYLAND_DISPLAY and DBUS_SESSION_BUS_ADDRESS, or name the right backend with --backend.",
  });
}

/** GNOME Shell as a Wayland compositor. */
export async function openGnome({ env, stateDir }: DesktopAddress, signal: AbortSignal): Promise<Display> {
  await using opening = new AsyncDisposableStack();
  const wayland = opening.use(await Wayland.connect(env, signal));
  // A nested compositor inherits the session bus, and input meant for it must not reach the Shell around it.
  if (!wayland.find("gtk_shell1")) throw notGnome("this Wayland display is another compositor's");
  const busAddress = sessionBusAddress(env);
  if (!busAddress) throw notGnome("there is no session bus");
  const shell = new Shell(opening.use(await Bus.connect(busAddress, { signal })));
  let hasOtherRoutes = false;
  const [, layout, extension] = await Promise.all([
    Extension.watchPresence(shell, () => hasOtherRoutes = true, signal),
    followStage(shell, signal),
    Extension.find(shell, signal),
  ]);
  if (!extension) await shell.requireUnlocked(signal);
  const owned = opening.move();

  const windows = once(async (): Promise<Windows> =>
    extension
      ? (await import("./windows.ts")).createWindows(gnome, extension)
      : owned.use((await import("./tree_windows.ts")).windowsFromTrees(gnome))
  );
  const receiver: Gnome["receiver"] = async (point, signal) =>
    point && extension ? (await windows()).at(point, signal) : (await windows()).focused(signal);
  const gnome: Gnome = { env, stateDir, wayland, shell, extension, layout, receiver };
  const control = once(async () => owned.use(new (await import("./control.ts")).Control(gnome)));
  const selections = once(async () => (await import("./selections.ts")).selectionsOf(gnome));

  return {
    name: "gnome",
    get closed() {
      return wayland.closed || shell.bus.closed || hasOtherRoutes;
    },
    size: async (signal) => (await layout(signal)).size,
    capabilities: {
      capture: once(async () => (await import("./capture.ts")).createCapture(gnome)),
      clipboard: once(async () => (await import("../wayland/clipboard.ts")).createClipboard(await selections())),
      idle: once(async () => (await import("./idle.ts")).createIdle(gnome)),
      keyboard: once(async () => (await import("./keyboard.ts")).gnomeKeyboard(gnome, await control(), selections)),
      monitors: () => Promise.resolve({ list: async (signal) => (await layout(signal)).monitors }),
      pointer: once(async () => (await import("./pointer.ts")).gnomePointer(gnome, await control())),
      windows,
      ...extension && { damage: once(async () => (await import("./damage.ts")).createDamage(gnome, extension)) },
      ...extension &&
        { workspaces: once(async () => (await import("./windows.ts")).createWorkspaces(gnome, extension)) },
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
