// What guards ask about an action. Each fact is gathered when first asked for, and holds for one round of checks.
import { isDeskError } from "../backends/errors.ts";
import { once } from "../backends/os/wait.ts";
import type { Element, Point, WindowInfo } from "../backends/types.ts";
import type { Call } from "./call.ts";
import type { Config } from "./config.ts";
import type { Connection } from "./connection.ts";
import type { Stage } from "./guards/guard.ts";
import { awaitPageFocus } from "./page_focus.ts";
import type { RedactedView } from "./redact.ts";
import type { Action, InputAction } from "./types.ts";

/** The call that an action belongs to. */
export interface Setting {
  connection: Connection;
  config: Config;
  call: Call;
  /** An agent, or any caller under `all_callers`. */
  isAgent: boolean;
  view: RedactedView;
  signal: AbortSignal;
}

export interface Progress {
  stage: Stage;
  /** How much has gone out: 0 before the action, and more when it is checked again part way. */
  sent: number;
  /** The window that the input was going to when it began. */
  firstReceiver: WindowInfo | null;
}

export interface Facts extends Setting, Progress {
  /** Every window that would get the action, with null for the bare desktop. Undefined when this desktop cannot tell. */
  receivers(): Promise<(WindowInfo | null)[] | undefined>;
  windows(): Promise<WindowInfo[]>;
  /** The element with the keyboard's focus, asked of the app now. Undefined when it cannot be told. */
  focusedElement(): Promise<Element | undefined>;
  /** The elements under the action's first point, innermost first. Undefined when the window has no tree. */
  elementsUnder(): Promise<Element[] | undefined>;
  /** Whether a guard has asked the app anything. That can be slow, and the windows may have changed meanwhile. */
  lookedInside(): boolean;
}

export function isInput(action: Action): action is InputAction {
  return ["click", "move", "drag", "scroll", "keys", "text"].includes(action.kind);
}

export function isKeyboard(action: Action): action is Extract<Action, { kind: "keys" | "text" }> {
  return action.kind === "keys" || action.kind === "text";
}

export function pointsOf(action: Action): Point[] {
  return action.kind === "drag" ? [action.from, action.to] : "point" in action ? [action.point] : [];
}

export function gatherFacts(action: Action, setting: Setting, progress: Progress): Facts {
  const { view, connection, signal } = setting;
  const windows = once(view.windows);
  const receivers = once(async () => {
    if (!isInput(action) && !("window" in action)) return [];
    const driver = await connection.find("windows");
    if (!driver) return undefined;
    if (isKeyboard(action)) {
      const focused = await view.focused();
      // A desktop that knows its windows only by their trees does not see one that has none.
      return !focused && driver.unseen === "places" ? undefined : [focused];
    }
    if (isInput(action)) {
      if (driver.unseen === "places") return undefined;
      const vault = await view.unseenMenuOwner();
      return vault ? [vault] : Promise.all(pointsOf(action).map(view.windowAt));
    }
    // Its title may have changed since the command found it.
    const isIt = ({ id }: WindowInfo): boolean => id === action.window.id;
    return [(await windows()).find(isIt) ?? (await view.stack()).find(isIt) ?? action.window];
  });
  let hasAsked = false;
  const askApp = async <Answer>(ask: (window: WindowInfo) => Promise<Answer | null>): Promise<Answer | undefined> => {
    const [receiver] = await receivers() ?? [];
    hasAsked = true;
    try {
      return receiver && await ask(receiver) || undefined;
    } catch (error) {
      if (signal.aborted || !isDeskError(error, "timeout", "stale", "unavailable")) throw error;
    }
  };
  const elementsOf = async (window: WindowInfo) => (await connection.accessibility()).of(window, view.stack);
  return {
    ...setting,
    ...progress,
    windows,
    receivers,
    lookedInside: () => hasAsked,
    focusedElement: once(() =>
      askApp(async (window) => {
        if (setting.isAgent) await awaitPageFocus(connection, window, signal);
        return (await elementsOf(window)).focused(signal);
      })
    ),
    elementsUnder: once(() => askApp(async (window) => (await elementsOf(window)).at(pointsOf(action)[0], signal))),
  };
}
