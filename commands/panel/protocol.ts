// What the panel's server and its page say to each other.
import type { Button, Point, Size } from "../../backends/types.ts";
import type { Config } from "../../safety/config/config.ts";
import type { PanelQuestion, TargetPicture } from "../../safety/person/panel_link.ts";
import type { StopKind } from "../../safety/person/stop.ts";

export type { AuditRecord } from "../../safety/audit/file.ts";
export type { Check } from "../doctor/checks.ts";

/** The audit log's name for the end of a question. */
export const APPROVAL_COMMAND = "panel approval";

export type Answer = "allowed" | "denied" | "expired" | "withdrawn";

export interface Asked extends Pick<PanelQuestion, "agent" | "screen" | "what" | "press" | "window"> {
  id: string;
}

export interface Pending extends Asked {
  /** As `Date.now()` counts. */
  expiresAt: number;
  picture?: Omit<TargetPicture, "png">;
}

export interface Answered extends Asked {
  time: string;
  answer: Answer;
}

export interface ScreenState {
  name: string;
  size: Size;
  isRunning: boolean;
  isTakenOver: boolean;
  isRecording: boolean;
}

/** The most pressing first. */
export type Status = "stopped" | "asking" | "onScreen" | "background" | "idle";

export interface PanelState {
  status: Status;
  stop: StopKind | null;
  screens: ScreenState[];
  pending: Pending[];
  /** Newest first. */
  history: Answered[];
  /** How many windows the panel has opened. Each but the last closes itself. */
  windows: number;
}

export type PersonInput =
  | { kind: "move"; point: Point }
  | { kind: "click"; point: Point; button: Button; hold: string }
  | { kind: "drag"; from: Point; to: Point; button: Button; hold: string }
  | { kind: "scroll"; point: Point; dx: number; dy: number; hold: string }
  | { kind: "key"; combo: string }
  | { kind: "text"; text: string };

export interface Settings {
  path: string;
  /** Absent while the file is broken, and `problem` then says where. */
  values?: { windows: string[]; apps: string[]; defaults: boolean; busy: Config["busy"]["behaviour"] };
  problem?: string;
  icons: string[];
  stopCommand: string;
}

export type SettingChange =
  | { key: "forbidden.windows" | "forbidden.apps"; edit: "add" | "remove"; value: string }
  | { key: "forbidden.defaults"; edit: "set"; value: boolean }
  | { key: "busy.behaviour"; edit: "set"; value: string };
