import type { Box } from "../geometry.ts";
import type { Pixels } from "./windows.ts";

/** One copy of the screen that the desktop itself holds, across calls. Far quicker to make than a capture. */
export interface ScreenCopy {
  /** Replaces the copy, and gives its stamp. Undefined when the desktop has no room for it, or forbids it. */
  make(signal: AbortSignal): Promise<number | undefined>;
  /** Undefined once another copy has replaced that one. */
  read(stamp: number, box: Box, signal: AbortSignal): Promise<Pixels | undefined>;
}
