import type { Box, Point, Size } from "../geometry.ts";

/** Four bytes a pixel (blue, green, red, unused), in rows with no padding. */
export interface Pixels extends Size {
  bgrx: Uint8Array;
}

export interface Capture {
  /** The box lies inside the screen. The caller owns the pixels. */
  grab(box: Box, signal: AbortSignal): Promise<Pixels>;
}

export interface Damage {
  /** Reports each box that is drawn on from now until disposal. Drawn on does not mean changed. */
  watch(onDamage: (box: Box) => void, signal: AbortSignal): Promise<Disposable>;
}

/** `popup` is a menu, drop-down or tooltip; `shell` a panel, launcher or desktop. Neither is listed as a window. */
export type WindowKind = "normal" | "dialog" | "popup" | "shell";

export interface WindowInfo {
  id: string;
  title: string;
  class: string;
  /** The second name of the class on X11; "" elsewhere. */
  instance: string;
  pid: number | null;
  /** The content, without frame or client-side shadow. */
  geometry: Box;
  /** The content with the window manager's frame. */
  frame: Box;
  /** The toolkit's own surface, shadow included. Accessibility boxes are relative to it. */
  buffer: Box;
  /** Where its size goes in steps, as a terminal's does. */
  sizeStep?: Size;
  /** From 1; null when it is on all of them or the desktop has none. */
  workspace: number | null;
  active: boolean;
  /** Such as minimized, maximized, fullscreen, modal, above, sticky, floating. A tooltip or the like is a notice. */
  states: string[];
  kind: WindowKind;
  /** On the screen now, though perhaps covered. */
  shown: boolean;
  /** The id of the window that this one is a dialog or a menu of. */
  owner: string | null;
  /** Equal for the windows of one connection to the desktop, also where they give no pid. */
  client: string;
  /** From `at` and `focused`, where the desktop tells: a menu or a list of its own app that takes such input first. */
  popup?: WindowInfo;
}

export type WindowRequest =
  | { type: "activate" | "minimize" | "maximize" | "fullscreen" | "restore" | "close" | "kill" }
  | { type: "place"; box: Partial<Box> }
  | { type: "send"; workspace: number };

export interface Interruptions extends Disposable {
  /** Whether the window has lost the keyboard: to a popup, or to a window that came before the last input did. */
  hasHappened(): boolean;
}

export interface Windows {
  /**
   * What this desktop does not tell. Without `places`, boxes are empty, `stack` is empty and `at` throws, but `focused`
   * holds. Without `popups`, the focused window may have a menu open anywhere.
   */
  readonly unseen?: "places" | "popups";
  /** The normal windows and dialogs, hidden ones too, topmost first. */
  list(signal: AbortSignal): Promise<WindowInfo[]>;
  /** All that is on the screen now, popups and the shell's parts too, topmost first. */
  stack(signal: AbortSignal): Promise<WindowInfo[]>;
  /** The window that keys would reach now: another app's popup, while that holds the keyboard. */
  focused(signal: AbortSignal): Promise<WindowInfo | null>;
  /** The window that a click there would reach, on its frame too: another app's popup, while that holds the pointer. */
  at(point: Point, signal: AbortSignal): Promise<WindowInfo | null>;
  /** Calls back when a window or popup opens, closes, moves, is renamed or takes the focus. */
  watch(onChange: () => void, signal: AbortSignal): Promise<Disposable>;
  /** Where the desktop tells of them. */
  watchInterruptions?(id: string): Interruptions;
  /** True once the app has handled all input sent so far; false when it has no way to say, or is silent for `limitMs`. */
  caughtUp(id: string, limitMs: number, signal: AbortSignal): Promise<boolean>;
  /** Returns when the request has been met or declined, with the window as it then is: null when it has gone. */
  perform(id: string, request: WindowRequest, signal: AbortSignal): Promise<WindowInfo | null>;
}

export interface WorkspaceState {
  current: number;
  count: number;
  names: string[];
  /** The current workspace less its panels. */
  workArea: Box;
}

export type WorkspaceRequest = { type: "view"; workspace: number } | { type: "count"; count: number };

export interface Workspaces {
  /** Null where nothing manages workspaces. */
  state(signal: AbortSignal): Promise<WorkspaceState | null>;
  /** Returns when the request has been met or declined. */
  perform(request: WorkspaceRequest, signal: AbortSignal): Promise<void>;
}

export interface Monitor extends Box {
  name: string;
  scale: number;
}

export interface Monitors {
  list(signal: AbortSignal): Promise<Monitor[]>;
}

export type Selection = "clipboard" | "primary";

export type ClipboardContent = { kind: "text"; text: string; isSecret?: boolean } | { kind: "empty" } | {
  kind: "other";
  types: string[];
};

/** A selection's content in one of its forms. */
export interface Offer {
  type: string;
  bytes: Uint8Array;
}

export interface Clipboard {
  /** Of several offers, only the first is made. */
  readonly offersOneForm: boolean;
  types(selection: Selection, signal: AbortSignal): Promise<string[]>;
  /** For one of its types. */
  read(selection: Selection, type: string, signal: AbortSignal): Promise<Uint8Array>;
  /** They outlive this process. None empties it. */
  offer(selection: Selection, offers: Offer[], signal: AbortSignal): Promise<void>;
  get(selection: Selection, signal: AbortSignal): Promise<ClipboardContent>;
  /** The text outlives this process. */
  set(selection: Selection, text: string, signal: AbortSignal): Promise<void>;
}
