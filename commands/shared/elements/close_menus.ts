import { passOver } from "../../../backends/errors.ts";
import type { Element } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Handle } from "./handle.ts";

/** More levels than any menu has. */
const MOST_ESCAPES = 8;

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
    if (!tree || !isOpen(tree.elements) && !tree.elements.some(hasKeyboard)) return;
    const receiver = await desk.focused();
    if (!sameWindow(receiver, window) && receiver?.kind !== "popup") return;
    await handle.keys(["Escape"]);
  }
}
