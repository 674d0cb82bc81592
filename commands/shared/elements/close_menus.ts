import { passOver } from "../../../backends/errors.ts";
import type { Element } from "../../../backends/types.ts";
import { isBrowser, sameWindow } from "../../../backends/window_state.ts";
import { readLastAction } from "../../../safety/desktop/last_action.ts";
import type { Handle } from "./handle.ts";
import { PRESSABLE_ROLES } from "./names.ts";

/** More levels than any menu has. */
const MOST_ESCAPES = 8;
const LISTS = /^(table|list|tree|cell|list item)$/;

/** Once its menu has closed, Qt's menu bar keeps the keyboard until another Escape. */
function hasKeyboard({ role, states }: Element): boolean {
  return role === "menu" && states.includes("focused");
}

/** Escape is pressed only while a menu would get it: otherwise it would cancel a dialog. */
export async function closeMenus(handle: Handle, isOpen: (tree: Element[]) => boolean): Promise<void> {
  const { desk, window, located, context } = handle;
  for (let escapes = 0; escapes < MOST_ESCAPES; escapes++) {
    // The item may have closed the window, or its app be busy with it.
    const tree = await located.elements.tree({}, context.signal).catch(passOver(context.signal, "stale", "timeout"));
    const receiver = await desk.focused();
    const mayHavePopup = desk.address.backend !== "x11" || (await desk.stack()).some(({ kind }) => kind === "popup");
    // A tree may keep the items of a list that has closed, and a popup's may be in no tree.
    const shown = tree?.elements.filter(({ floating }) => floating !== true || mayHavePopup);
    if (!shown || !receiver?.popup && !isOpen(shown) && !shown.some(hasKeyboard)) return;
    if (!sameWindow(receiver, window) && receiver?.kind !== "popup") return;
    await handle.keys(["Escape"]);
  }
}

/** Closes the list that a field has brought up. `among` narrows a tree to what is new since then. */
export async function closeOpenedList(field: Handle, among: (tree: Element[]) => Element[]): Promise<void> {
  await closeMenus(field, (tree) => {
    const now = tree.find(({ id }) => id === field.element.id);
    // A page's list does not float, and new rows may as well be the results of a search. It may hide all else.
    const isUnfolded = now ? now.states.includes("expanded") : field.element.role === "combo box";
    return among(tree).some(({ role, floating }) =>
      floating ? role === "menu item" || LISTS.test(role) : isUnfolded && role.startsWith("list")
    );
  });
}

/** Closes the list of suggestions that ccdesk's own last text brought up, for an action that is meant for something else. */
export async function closeOwnSuggestions(handle: Handle): Promise<void> {
  const { desk, window, element, tree } = handle;
  const field = tree.find(({ states, floating }) => !floating && states.includes("focused"));
  // A page's list takes no input that is not on it.
  if (element.floating || !field || field.id === element.id || isBrowser(window)) return;
  if (readLastAction(desk.address.stateDir)?.wroteIn !== window.id) return;
  const isSuggesting = (await desk.focused())?.popup || tree.some(({ floating, role }) => floating && LISTS.test(role));
  if (!isSuggesting || tree.some(({ floating, role }) => floating && PRESSABLE_ROLES.includes(role))) return;
  await handle.beside(field).keys(["Escape"]);
  await handle.lookAgain();
}
