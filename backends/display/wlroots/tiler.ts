// What each tiling compositor tells and does.
import type { Box, WindowInfo, Windows } from "../../types.ts";

export interface Scene {
  /** Topmost first, with the shell's parts. */
  windows: WindowInfo[];
  focused: WindowInfo | null;
  /** By id, a number that is higher for a window that opened later. */
  openingOrder: Map<string, number>;
  workspace: number;
  /** By number. */
  workspaceNames: Map<number, string>;
  workArea: Box;
  /** The work area of a window's monitor. */
  workAreaOf(window: WindowInfo): Box;
}

export type Step =
  | { type: "focus" | "close" | "hide" }
  | { type: "float" | "fullscreen"; on: boolean }
  /** Also brings a hidden window back. */
  | { type: "send"; workspace: number }
  /** The box of its content, in screen pixels. */
  | { type: "place"; box: Box };

export interface Tiler {
  scene(signal: AbortSignal): Promise<Scene>;
  apply(window: WindowInfo, step: Step, signal: AbortSignal): Promise<void>;
  view(workspace: number, signal: AbortSignal): Promise<void>;
  watch: Windows["watch"];
}
