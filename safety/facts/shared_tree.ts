// A large window's tree takes 300 ms to read. So whoever watches an action gets the one that it was found or judged by.
import type { Element, WindowInfo } from "../../backends/types.ts";
import type { Action } from "../types.ts";
import type { Facts, Setting } from "./facts.ts";

type SharedTree = (window: WindowInfo, judgedBy: Facts) => Promise<Element[] | undefined>;

/** Older than this, and the call has been waiting for something. */
const RECENT_MS = 50;

/** A browser's window becomes forbidden by changing its tab, which it may have done during the read. */
const guardsTree: SharedTree = async (window, { treeOf, view }) => {
  const tree = await treeOf(window);
  return (await view.windows()).some((now) => now.id === window.id && view.isForbidden(now)) ? undefined : tree;
};

/** Undefined where no tree has just been read, and the guards will read none. */
export function sharedTree(action: Action, { isAgent, keystrokes, view }: Setting): SharedTree | undefined {
  if (action.kind === "element") {
    const last = view.lastTree;
    const isRecent = last?.windowId === action.window.id && performance.now() - last.at < RECENT_MS;
    return isRecent ? () => Promise.resolve(last.elements) : undefined;
  }
  const stretch = keystrokes.next(0);
  const isRead = action.kind === "text" || isAgent && (action.kind === "click" || stretch?.writes || stretch?.enters);
  return isRead ? guardsTree : undefined;
}
