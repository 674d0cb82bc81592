import type { Point } from "../../types.ts";
import type { Wayland } from "../wayland/client.ts";
import type { Seat } from "../wayland/seat.ts";
import type { Stage } from "./monitors.ts";
import type { Extension, Shell } from "./shell.ts";

/** What GNOME's capabilities share. */
export interface Gnome extends Seat {
  env: Record<string, string>;
  wayland: Wayland;
  shell: Shell;
  extension: Extension | undefined;
  layout(signal: AbortSignal): Promise<Stage>;
}

/** An input source: a layout such as `["xkb", "de+nodeadkeys"]`, or an input method such as `["ibus", "mozc-jp"]`. */
export type Source = [type: string, id: string];

/** The extension's answer to `Seat`. */
export interface SeatState {
  pointer: Point;
  /** X11's mask. */
  modifiers: number;
  source: Source | null;
}
