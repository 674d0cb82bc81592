import type { Notification } from "../backends/screens/notifications.ts";
import type {
  AppQuery,
  Box,
  Button,
  ClipboardContent,
  DesktopAddress,
  Element,
  ElementRequest,
  Interruptions,
  KeyCombo,
  LaunchOptions,
  Modifier,
  Monitor,
  Offer,
  Pixels,
  Point,
  ResolvedApp,
  Selection,
  Size,
  StartedApp,
  WindowElements,
  WindowInfo,
  WindowRequest,
  WorkspaceRequest,
  WorkspaceState,
} from "../backends/types.ts";

export interface Question {
  /** What would happen, for a person to read. Screen text in it is already quoted. */
  text: string;
  limitMs: number;
}

/** Asks a person. Anything but true is a denial. */
export type Approver = (question: Question, signal: AbortSignal) => Promise<boolean>;

/** Who is calling, and what the person who started them has allowed. */
export interface Caller {
  /** An agent is an MCP connection or a CLI call with `--agent`; a script does what it is told. */
  kind: "script" | "agent";
  via: "cli" | "mcp";
  name: string | null;
  readOnly: boolean;
  allowLaunch: boolean;
  /** A script's `--approved`. */
  approved: boolean;
  /** The person's own mouse and keys, which the panel passes on to a screen that they have taken over. */
  isPerson?: boolean;
  /** `--on-my-screen`: also during a video or a game. */
  onMyScreen?: boolean;
  /** `--background`: its screen is started when it is not running. */
  inBackground?: boolean;
  /** Its calls come over one connection, so a key can stay down from one to the next. */
  isConnected?: boolean;
  confirmKeys: string[];
  yieldMs?: number;
  approver?: Approver;
}

/**
 * Throws unless the target is still as it was found. It runs after any wait for a person or for the seat, and after all
 * that is done to get ready. `treeOf` is the look that the guards then judge by.
 */
export type Confirm = (treeOf: TreeOf) => Promise<void>;

/** Given where the receiver's tree will be at hand by then, for a listener that would else read it too. */
export type OnceJudged = (use: (treeOf: TreeOf) => Promise<void>) => void;

/** By the look that the guards judge by. */
export type TreeOf = (window: WindowInfo) => Promise<Element[] | undefined>;

/** Where input must land. The gate brings that window forward, and refuses input that would reach another. */
interface Aimed {
  window?: WindowInfo;
  confirm?: Confirm;
}

/** Follows a click's target from when the pointer is over it. Each may throw to call the click off. */
export interface ClickWatch {
  /** The app has read the pointer's move. */
  hovered(): Promise<void>;
  /** Nothing comes between this and the press. */
  beforePress(): Promise<void>;
  whilePressed(): Promise<void>;
}

/** It stays down until it is let go, and at most until the end of its call, or of the batch, flow or connection around that. */
export type Stay = "call" | "beyond";

export type InputAction =
  | Aimed & {
    kind: "click";
    point: Point;
    button: Button;
    count: number;
    hold: Modifier[];
    /** The name or text that the point was found by. */
    label?: string;
    holdMs?: number;
    watch?: ClickWatch;
    stays?: Stay;
  }
  | Aimed & { kind: "move"; point: Point }
  | Aimed & {
    kind: "drag";
    from: Point;
    /** The corners of a stroke, between its ends. */
    via?: Point[];
    to: Point;
    button: Button;
    durationMs: number;
    hold: Modifier[];
    /** The button has been down since an earlier action, and is now let go. */
    resumes?: boolean;
  }
  | Aimed & { kind: "scroll"; point: Point; dx: number; dy: number; hold: Modifier[] }
  | Aimed & {
    kind: "keys";
    combos: KeyCombo[];
    repeat: number;
    holdMs: number;
    /** The name of the element that these keys press. */
    label?: string;
    /** They clear a field for new text, and are judged as that text would be. */
    replaces?: boolean;
    /** For one key. */
    stays?: Stay;
  }
  | Aimed & {
    kind: "text";
    text: string;
    delayMs?: number;
    secret?: boolean;
    /** The field is read afterwards, for the outcome's `typed`. */
    readsBack?: boolean;
    /** All that the field holds should be selected. Where it is seen not to be, nothing is typed: no_effect. */
    replaces?: boolean;
  };

export type Action =
  | InputAction
  | { kind: "element"; window: WindowInfo; element: Element; request: ElementRequest; confirm?: Confirm }
  | { kind: "window"; window: WindowInfo; request: WindowRequest }
  | { kind: "workspace"; request: WorkspaceRequest }
  | {
    kind: "clipboard";
    selection: Selection;
    content: string | Offer[];
    /** What the clipboard held is put back when this ends. Where it could not be, nothing is done: not `accepted`. */
    meanwhile?(): Promise<void>;
  }
  | { kind: "launch"; app: ResolvedApp; options: LaunchOptions };

/** What became of a text. */
export interface Typed {
  /** Whether each field holds what was typed into it. Null where one cannot be read. */
  verified: boolean | null;
  /** The text of the first field that differs, else of the last. Never a secret, nor what a secret went into. */
  holds?: string;
  /** Where the app moved the focus by itself, and how many characters had gone out by then. */
  moves: { to: Element; sent: number }[];
}

/** An action that was refused, or only partly sent, throws instead; `details.sent` then says how much went out. */
export interface Outcome {
  /** The window that received it. After a window request, that window as it now is: null when it has gone. */
  window: WindowInfo | null;
  /** False when the app turned an element request down. */
  accepted: boolean;
  /** The app, after a launch. */
  started?: StartedApp;
  typed?: Typed;
}

/** The desktop with all that is forbidden taken out. */
export interface View {
  size(): Promise<Size>;
  monitors(): Promise<Monitor[]>;
  pointer(): Promise<Point>;
  /** Undefined where this desktop does not say. */
  personIdleMs(): Promise<number | undefined>;
  keyboardLayout(): Promise<string>;
  /** These four are the `Windows` capability's, with the titles of forbidden windows hidden. */
  windows(): Promise<WindowInfo[]>;
  stack(): Promise<WindowInfo[]>;
  focused(): Promise<WindowInfo | null>;
  windowAt(point: Point): Promise<WindowInfo | null>;
  isForbidden(window: WindowInfo): boolean;
  watchWindows(onChange: () => void): Promise<Disposable>;
  watchInterruptions(window: WindowInfo): Promise<Interruptions | undefined>;
  caughtUp(window: WindowInfo, limitMs: number): Promise<boolean>;
  workspaces(): Promise<WorkspaceState | null>;
  /** Forbidden windows are black. */
  capture(box: Box): Promise<Pixels>;
  /** The `ScreenCopy` capability's. No copy is made without it, or while a forbidden window shows. */
  copyScreen(): Promise<number | undefined>;
  readScreenCopy(stamp: number, box: Box): Promise<Pixels | undefined>;
  /** Undefined where the desktop reports no damage. */
  watchDamage(onDamage: (box: Box) => void): Promise<Disposable | undefined>;
  /** Refused (denied) for a forbidden window. */
  elements(window: WindowInfo): Promise<WindowElements>;
  /** Refused (denied) to an agent while it holds what a password manager has marked as a secret. */
  clipboard(selection: Selection): Promise<ClipboardContent>;
  clipboardTypes(selection: Selection): Promise<string[]>;
  /** Refused as `clipboard` is. */
  clipboardBytes(selection: Selection, type: string): Promise<Uint8Array>;
  /** What the apps of a private screen have announced after that time, but for forbidden ones. Oldest first. */
  notifications(sinceMs: number): Promise<Notification[]>;
  resolveApp(query: AppQuery, options: LaunchOptions): Promise<ResolvedApp>;
}

/** All that a command gets of a desktop. It belongs to one call, and uses that call's signal. */
export interface Desk extends View {
  readonly address: DesktopAddress;
  /** The backend's name, and the capabilities that it has. */
  readonly backend: { name: string; capabilities: string[] };
  act(action: Action): Promise<Outcome>;
  /** Keeps other callers' input out across several actions. `act` takes the seat by itself for one. */
  holdSeat(): Promise<Disposable>;
  /** What this caller has down. Throws once after ccdesk has let that go by itself. */
  held(): Promise<{ keys: KeyCombo[]; button?: { button: Button; from: Point; at: Point } }>;
  /** To let keys go is always allowed. */
  letGo(keys: KeyCombo[]): Promise<void>;
  /** The same desk under another signal, to put something back after the call has been aborted. */
  forCleanUp(signal: AbortSignal): Desk;
  /** The window that an agent's input is pinned to, if it is still there. Null for a script. */
  pinned(): Promise<WindowInfo | null>;
  /** Pins an agent's input to a window that it has just launched. An action aimed at a window pins by itself. */
  pin(window: WindowInfo): void;
}
