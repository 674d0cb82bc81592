import type { Point, Windows, Workspaces } from "../../types.ts";

export type PartlySeenWindows = Windows & { readonly unseen?: "places" | "popups" };

/** What one compositor offers beyond the protocols that they all share. */
export interface Compositor {
  name: string;
  windows?: PartlySeenWindows;
  workspaces?: Workspaces;
  isLocked(signal: AbortSignal): Promise<boolean>;
  /** In screen pixels. */
  pointerPosition?(signal: AbortSignal): Promise<Point>;
  keyboardLayouts?(signal: AbortSignal): Promise<string[]>;
}
