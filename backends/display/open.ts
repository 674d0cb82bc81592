import type { DesktopAddress, Display } from "../types.ts";

export async function openDisplay(address: DesktopAddress, signal: AbortSignal): Promise<Display> {
  if (address.backend === "x11") return (await import("./x11/display.ts")).openX11(address, signal);
  if (address.backend === "wlroots") return (await import("./wlroots/display.ts")).openWlroots(address, signal);
  if (address.backend === "gnome") return (await import("./gnome/display.ts")).openGnome(address, signal);
  return (await import("./kde/display.ts")).openKde(address, signal);
}
