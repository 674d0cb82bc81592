// What has become of an element while the button is down on it, when the click can still be called off.
import { focusedIn } from "../../../backends/subtree.ts";
import type { Element, WindowInfo } from "../../../backends/types.ts";
import { nextFrame } from "./app_frames.ts";
import type { Change } from "./element_change.ts";
import type { Hit, Lookout, Seen } from "./lookout.ts";

export interface WhilePressed {
  change?: Change | "covered" | "opened" | "unheld" | "redrawn";
  /** The focus came to it, or went elsewhere. */
  hasMovedFocus: boolean;
}

/** Two that swapped places and swapped back leave no trace but the focus, which a press gives to its button. */
function hasPressedAnother({ target: { tree = [] }, lastTree }: Lookout, element: Element): boolean {
  const holder = focusedIn(lastTree);
  const before = tree.find(({ id }) => id === holder?.id);
  return !!before && before.id !== element.id && !before.states.includes("focused") && before.role === "button" &&
    element.role === "button";
}

function verdictOn(
  lookout: Lookout,
  { role }: Element,
  hit: Hit,
  glance: Seen,
  hasOpened: boolean,
): WhilePressed["change"] {
  const [change, windowChange] = [lookout.change(glance), lookout.windowChange(hit)];
  // Its menu has been made anew, and another item may be under the button.
  if (change === "gone" && role === "menu item" && hit?.kind === "popup" && !windowChange) return "moved";
  // Some buttons act on the press after all: they go, or open their menu.
  if (change === "gone") return undefined;
  if (change || windowChange === "moved") return change ?? "moved";
  if (hasOpened || windowChange) return "opened";
  return role === "button" && lookout.probe?.showsHeld && glance?.isHeld === false ? "unheld" : undefined;
}

/** A glance at the element, and a look at its whole window only where that leaves a doubt. */
export async function lookWhilePressed(lookout: Lookout, window: WindowInfo, element: Element): Promise<WhilePressed> {
  let [hit, glance, news] = await lookout.look();
  // That has ended the press, though it is enabled again.
  if (news.wasDisabled && glance?.isEnabled && !glance.isHeld) return { change: "disabled", hasMovedFocus: false };
  const mayBeCovered = news.mayBeCovered && !glance?.isHeld;
  const hasStrayed = await lookout.hasFocusStrayed(glance);
  // A popover takes the release wherever it lies, and a toolkit may have lost track of the focus.
  const mayHavePopover = news.hasShown && !glance?.isFocused;
  if (mayHavePopover) await nextFrame(lookout.desk, window, lookout.context.signal);
  const isInDoubt = glance?.isHeld === false || lookout.probe?.lags || hasStrayed || mayBeCovered || mayHavePopover;
  let hasOpened = false;
  if (isInDoubt && !lookout.change(glance)) {
    const failure = await lookout.obstacle();
    if (failure?.name === "wrong_window" && !failure.details.menu) return { change: "covered", hasMovedFocus: false };
    if (hasPressedAnother(lookout, element)) return { change: "moved", hasMovedFocus: false };
    [hit, glance] = await lookout.look();
    // What took the focus is not yet in the tree, or has gone again.
    const isTakenUnseen = hasStrayed && !glance?.isFocused && (mayBeCovered || !focusedIn(lookout.lastTree));
    hasOpened = failure?.details.menu === true || isTakenUnseen;
  }
  const change = verdictOn(lookout, element, hit, glance, hasOpened);
  return { change, hasMovedFocus: hasStrayed || glance?.isFocused === true };
}
