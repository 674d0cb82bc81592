import type { WindowInfo } from "../../backends/types.ts";
import { visitsOfOthers } from "../desktop/last_action.ts";
import { isKeyboard, pointsOf, type Setting } from "../facts/facts.ts";
import { belongsTo } from "./family.ts";
import { findPinned, readPin } from "./pin.ts";
import type { InputAction } from "../types.ts";

/** A named agent's window, when it is another agent that has been working in front of it. */
export async function windowToTakeBack(action: InputAction, setting: Setting): Promise<WindowInfo | undefined> {
  const { call: { caller, force }, connection, isAgent, view } = setting;
  const pin = isAgent && !force ? readPin(connection, caller) : undefined;
  if (!pin || caller.name === null) return undefined;
  // Nobody else has a use for an agent's own focus.
  if (connection.hasOwnFocus && isKeyboard(action)) return findPinned(pin, await view.windows());
  const visits = visitsOfOthers(connection, caller.name);
  if (visits.length === 0) return undefined;
  const windows = await view.windows();
  const inFront = connection.hasOwnFocus
    ? await view.windowAt(pointsOf(action)[0])
    : windows.find(({ active }) => active);
  const isTheirs = !inFront || visits.some(({ window }, index) => {
    const theirs = windows.find(({ id }) => id === window);
    if (theirs) return belongsTo(inFront, theirs, windows);
    // Just after a launch, or a window that closed, the focus can be anywhere.
    return index === visits.length - 1;
  });
  // Otherwise a person or a program moved it, and the input is refused instead.
  return isTheirs ? findPinned(pin, windows) : undefined;
}
