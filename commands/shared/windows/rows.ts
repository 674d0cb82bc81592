import { formatBox } from "../../../backends/geometry.ts";
import type { WindowInfo } from "../../../backends/types.ts";
import { isPlaced } from "../../../backends/window_state.ts";
import { windowSummary } from "./find.ts";

/** A window as results give it in full. */
export type WindowRow = Pick<
  WindowInfo,
  "id" | "title" | "class" | "pid" | "geometry" | "frame" | "workspace" | "active" | "states" | "owner"
>;

export function windowRow(window: WindowInfo): WindowRow {
  const { geometry, frame, workspace, active, states, owner } = window;
  return { ...windowSummary(window), geometry, frame, workspace, active, states, owner };
}

/** `120,80 640x480 workspace 2 [active, maximized]` */
export function describePlace({ geometry, workspace, active, states }: WindowRow): string {
  const marks = active ? ["active", ...states] : states;
  const box = isPlaced({ geometry }) && formatBox(geometry);
  return [box, workspace && `workspace ${workspace}`, marks.length > 0 && `[${marks.join(", ")}]`]
    .filter(Boolean).join(" ");
}
