import type { Point, Windows, Workspaces } from "../../types.ts";

/** What one compositor offers beyond the protocols that they all share. */
export interface Compositor {
  name: string;
  windows?: Windows;
  workspaces?: Workspaces;
  isLocked(signal: AbortSignal): Promise<boolean>;
  /** In screen pixels. */
  pointerPosition?(signal: AbortSignal): Promise<Point>;
  /** Once a virtual keyboard has come and gone. */
  afterKeys?(): Promise<void>;
  keyboardLayouts?(signal: AbortSignal): Promise<string[]>;
}
