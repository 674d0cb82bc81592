import type { Point, WindowInfo } from "../../types.ts";
import type { Layout } from "./outputs.ts";

/** What the keyboard and the pointer need to know of any Wayland desktop. */
export interface Seat {
  stateDir: string;
  layout(signal: AbortSignal): Promise<Layout>;
  /** The window whose app is waited for: at that point, or with the focus. Null where that cannot be told. */
  receiver(point: Point | null, signal: AbortSignal): Promise<WindowInfo | null>;
}
