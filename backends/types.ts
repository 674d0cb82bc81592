import type { Idle, Keyboard, Pointer } from "./capabilities/input.ts";
import type { ScreenCopy } from "./capabilities/screen_copy.ts";
import type { Capture, Clipboard, Damage, Monitors, Windows, Workspaces } from "./capabilities/windows.ts";
import type { Size } from "./geometry.ts";

export type * from "./capabilities/accessibility.ts";
export type * from "./capabilities/apps.ts";
export type * from "./capabilities/input.ts";
export type * from "./capabilities/windows.ts";
export type { Box, Point, Size } from "./geometry.ts";

export const BACKEND_NAMES = ["x11", "wlroots", "kde", "gnome"] as const;
export type BackendName = typeof BACKEND_NAMES[number];

/** Where a desktop is: a person's, or a private screen. */
export interface DesktopAddress {
  backend: BackendName;
  /** The private screen's name, or null for a person's desktop. */
  screen: string | null;
  /** The whole environment of a program on this desktop. Drivers read DISPLAY, the bus and the rest from here alone. */
  env: Record<string, string>;
  /** This desktop's folder for what outlives a call: refs, shots, the seat lock. It exists. */
  stateDir: string;
}

export interface Capabilities {
  capture: Capture;
  clipboard: Clipboard;
  damage: Damage;
  idle: Idle;
  keyboard: Keyboard;
  monitors: Monitors;
  pointer: Pointer;
  screenCopy: ScreenCopy;
  windows: Windows;
  workspaces: Workspaces;
}

/** A connection to a desktop. A capability that it lacks is absent; the others load on first use, once. */
export interface Display extends AsyncDisposable {
  readonly name: string;
  /** True once the desktop has gone. A long-lived caller then connects again. */
  readonly closed: boolean;
  /** The size of all monitors together, as it is now. */
  size(signal: AbortSignal): Promise<Size>;
  readonly capabilities: { [Name in keyof Capabilities]?: () => Promise<Capabilities[Name]> };
}
