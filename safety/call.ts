import type { WindowInfo } from "../backends/types.ts";
import type { AuditEntry } from "./audit/entry.ts";
import type { ScreenCopyMark } from "./desktop/last_action.ts";
import type { Action, Caller, OnceJudged } from "./types.ts";

export interface ActionListener {
  /** Before the call's first action is judged, once its window is in front. */
  beforeFirstAction?(
    action: Action,
    receiver: () => Promise<WindowInfo | null>,
    onceJudged?: OnceJudged,
  ): Promise<void>;
  /** As each action goes out. */
  sending?(action: Action): void;
  /** The app has read an action, where sending then waits for more than that. */
  read?(): void;
}

/** What the guards know of one call, and what they have to tell about it. */
export interface Call {
  readonly caller: Caller;
  readonly audit: AuditEntry;
  /** A step keeps the locks of the batch around it, and adds its own. */
  readonly expectTitles: string[];
  /** It was told to expect nothing, as by a shell variable that is not set. */
  readonly hasEmptyLock: boolean;
  readonly expectClasses: string[];
  readonly force: boolean;
  readonly confirm: boolean;
  /** The caller named the window itself, which moves an agent's pin. One that a search came upon does not. */
  readonly namesWindow: boolean;
  readonly notes: Set<string>;
  /** The batch or flow that this is a step of. */
  readonly parent?: Call;
  yieldedMs?: number;
  /** How long people have taken to answer its questions. Kept on the outermost call. */
  askedMs?: number;
  /** When the call's own timeout runs out, as `performance.now()` counts. */
  endsAt?: number;
  /** Its command has declared that it acts on a desktop. */
  mayAct: boolean;
  /** One of its actions has passed the gate. */
  hasActed: boolean;
  /** The desktop's own copy of the screen from before its first action. */
  screenCopy?: ScreenCopyMark;
  readonly listeners: ActionListener[];
  /** What is to be undone when it ends, such as a key that is down. */
  readonly atEnd: AsyncDisposableStack;
}

export function outermost(call: Call): Call {
  return call.parent ? outermost(call.parent) : call;
}

export function newCall(caller: Caller, args: Record<string, unknown>, audit: AuditEntry, parent?: Call): Call {
  const texts = (value: unknown): string[] => typeof value === "string" ? [value] : [];
  return {
    caller,
    audit,
    parent,
    hasEmptyLock: [args.expect_title, args.expect_class].includes("") || !!parent?.hasEmptyLock,
    expectTitles: [...parent?.expectTitles ?? [], ...texts(args.expect_title)],
    expectClasses: [...parent?.expectClasses ?? [], ...texts(args.expect_class)],
    force: args.force === true,
    confirm: args.confirm === true,
    namesWindow: args.window !== undefined,
    notes: new Set(),
    mayAct: false,
    hasActed: false,
    listeners: [],
    atEnd: new AsyncDisposableStack(),
  };
}
