// What guards ask about an action. Each fact is gathered when first asked for, and holds for one round of checks.
import { passOver } from "../../backends/errors.ts";
import { contains } from "../../backends/geometry.ts";
import { once, sleep } from "../../backends/os/wait.ts";
import type { Element, Point, Tree, WindowElements, WindowInfo } from "../../backends/types.ts";
import { isBrowser } from "../../backends/window_state.ts";
import type { Call } from "../call.ts";
import type { Config } from "../config/config.ts";
import type { Connection } from "../desktop/connection.ts";
import { isPopupOf, openerOf } from "../windows/family.ts";
import type { Keystrokes } from "./keystrokes.ts";
import type { RedactedView } from "../redact.ts";
import type { Action, InputAction } from "../types.ts";
import type { Trail } from "./trail.ts";

/** The call that an action belongs to. */
export interface Setting {
  connection: Connection;
  config: Config;
  call: Call;
  /** An agent, or any caller under `all_callers`. */
  isAgent: boolean;
  view: RedactedView;
  signal: AbortSignal;
  keystrokes: Keystrokes;
  /** For a text. */
  trail?: Trail;
}

/**
 * When a guard is asked: of the `intent`, before anything moves; before a window is `raise`d for the input; of its `aim`,
 * just before it is sent; in a `recheck` of its window, before the pointer goes there and if judging the aim was slow;
 * and `midway` through keys and text.
 */
export type Stage = "intent" | "raise" | "aim" | "recheck" | "midway";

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
  /** Whether the first receiver's app has a menu or a tooltip open. */
  showsPopup(): Promise<boolean>;
  /** The element with the keyboard's focus, asked of the app now. Undefined when it cannot be told. */
  focusedElement(): Promise<Element | undefined>;
  /** The elements under one of the action's points, innermost first. Undefined when the window has no tree. */
  elementsUnder(pointIndex?: number): Promise<Element[] | undefined>;
  /** Whether a web page has given one of its elements a name that need not be the words on it. */
  isRenamed(element: Element): Promise<boolean>;
  /** All that the first receiver shows, or for a menu the window that it was opened from. */
  tree(): Promise<Element[] | undefined>;
  treeOf(window: WindowInfo): Promise<Element[] | undefined>;
  /** Asks the app of the first receiver. Undefined when it does not answer. */
  ask<Answer>(question: (elements: WindowElements) => Promise<Answer | null>): Promise<Answer | undefined>;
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

/**
 * A browser says that it has read a Tab or a click before its page, in another process, has moved the focus. No event
 * can be waited for instead: where the focus stays put, none comes.
 */
const PAGE_LAG_MS = 250;

export function gatherFacts(action: Action, setting: Setting, progress: Progress): Facts {
  const { view, connection, signal, keystrokes } = setting;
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
      if (vault) return [vault];
      const found = await Promise.all(pointsOf(action).map(view.windowAt));
      const isBlind = driver.unseen === "popups" && action.kind === "click" && progress.stage === "aim";
      if (isBlind && found[0]?.active === false) {
        setting.call.notes.add("Not checked: whether a menu of the active window is open there, and got the click.");
      }
      return found;
    }
    // Its title may have changed since the command found it.
    const isIt = ({ id }: WindowInfo): boolean => id === action.window.id;
    return [(await windows()).find(isIt) ?? (await view.stack()).find(isIt) ?? action.window];
  });
  let hasAsked = false;
  const askApp = async <Answer>(
    window: WindowInfo | null | undefined,
    ask: (elements: WindowElements) => Promise<Answer | null>,
  ): Promise<Answer | undefined> => {
    hasAsked = true;
    const answer = window && connection.accessibility().then((trees) => ask(trees.of(window, view.stack)));
    return await answer?.catch(passOver(signal, "timeout", "stale", "unavailable")) || undefined;
  };
  const ask: Facts["ask"] = async (question) => askApp((await receivers())?.[0], question);
  const trees = new Map<string, Promise<Tree | undefined>>();
  const readTree = (window: WindowInfo): Promise<Tree | undefined> => {
    if (!trees.has(window.id)) trees.set(window.id, askApp(window, (elements) => elements.tree({}, signal)));
    return trees.get(window.id)!;
  };
  const treeOf = async (window: WindowInfo | null | undefined): Promise<Element[] | undefined> => {
    const tree = window && await readTree(window);
    return tree?.absent ? undefined : tree?.elements;
  };
  const findOpener = async (receiver: WindowInfo | null | undefined): Promise<WindowInfo | undefined> => {
    if (receiver?.kind !== "popup") return undefined;
    // A guard must not judge by some other window of the app.
    return openerOf(receiver, (await windows()).filter(({ active, id }) => active || id === receiver.owner));
  };
  const under = pointsOf(action).map((point, index) =>
    once(async () => {
      const receiver = (await receivers())?.[index];
      const at = (tree?: Element[]): Element[] | undefined =>
        tree?.filter(({ box }) => box && contains(box, point)).reverse();
      const own = at(await treeOf(receiver));
      const found = own ?? at(await treeOf(await findOpener(receiver)));
      // What lies beneath a menu does not get the click.
      const floating = found?.filter((element) => element.floating) ?? [];
      return floating.length > 0 ? floating : own;
    })
  );
  return {
    ...setting,
    ...progress,
    windows,
    receivers,
    treeOf,
    ask,
    lookedInside: () => hasAsked,
    showsPopup: once(async () => {
      const [receiver] = await receivers() ?? [];
      return !!receiver && (await view.stack()).some((each) => isPopupOf(each, receiver));
    }),
    focusedElement: once(async () => {
      const [receiver] = await receivers() ?? [];
      const followed = await setting.trail?.focusAfter({ sent: progress.sent, signal, ask }, receiver);
      if (followed) return followed;
      const area = followed === null ? undefined : keystrokes.textArea;
      // A line break there hardly ever moves the focus, and a long text must not pay for one on each line.
      const isNextLine = area !== undefined && keystrokes.followsNewline(progress.sent);
      if (isNextLine && !setting.isAgent) return area;
      const lagMs = connection.focusMovedAt + PAGE_LAG_MS - performance.now();
      if (lagMs > 0 && setting.isAgent && !isNextLine && isBrowser(receiver)) await sleep(lagMs, signal);
      const shown = receiver && await readTree(receiver);
      return askApp(receiver, async (elements) => {
        const focused = shown && await elements.focused(shown, signal) || null;
        if (action.kind !== "text" || focused?.id === area?.id || !action.text.includes("\n")) return focused;
        const isArea = focused?.role === "terminal" ||
          focused?.role === "text field" && (await elements.handling(focused.id, signal))?.multiline;
        keystrokes.textArea = isArea ? focused : undefined;
        return focused;
      });
    }),
    elementsUnder: (pointIndex = 0) => under[pointIndex](),
    isRenamed: async ({ id }) => {
      const [receiver] = await receivers() ?? [];
      return isBrowser(receiver) &&
        !!await askApp(receiver, (elements) => elements.isRenamed(id, signal));
    },
    tree: once(async () => {
      const [receiver] = await receivers() ?? [];
      return treeOf(await findOpener(receiver) ?? receiver);
    }),
  };
}
