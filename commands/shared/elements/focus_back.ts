// In GTK 4 a menu that closes leaves the keyboard on its button, where text is lost and a space opens the menu again.
import { isDeskError } from "../../../backends/errors.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import type { Element } from "../../../backends/types.ts";
import { takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";

const TEXT_ROLES = ["text field", "password field", "spin button"];
/** Tab changes nothing in these. It would select a row, or be typed into an editor. */
const PASSED_ROLES = ["button", "toggle button", "check box", "switch", "link", "label", "heading", "image", "group"];

/** Who has the keyboard, once it has left `from`. */
async function nextHolder(handle: Handle, from?: Element): Promise<Element | undefined> {
  const hasMoved = await handle.comesTo(async () => {
    await handle.lookAgain();
    return ![undefined, from?.id].includes(focusedIn(handle.tree)?.id);
  });
  return hasMoved ? focusedIn(handle.tree) : undefined;
}

/** Unlike a click, it leaves an editor's caret and selection where they were. */
async function tabTo(wanted: Handle, holder: Element): Promise<boolean> {
  const [from, to] = [holder, wanted.element].map(({ id }) => wanted.tree.findIndex((each) => each.id === id));
  const between = wanted.tree.slice(Math.min(from, to) + 1, Math.max(from, to));
  if (to < 0 || !between.every(({ role }) => PASSED_ROLES.includes(role))) return false;
  const unvisited = new Set(between.map(({ id }) => id));
  let now: Element | undefined = holder;
  do {
    await wanted.keys([from < to ? "Tab" : "shift+Tab"]);
    now = await nextHolder(wanted, now);
  } while (now && unvisited.delete(now.id));
  return wanted.is("focused");
}

/**
 * Gives the keyboard back to what had it before `opener` was pressed. Returns a remark where the next text will not go
 * just where it would have gone.
 */
export async function giveFocusBack(opener: Handle): Promise<string | undefined> {
  const earlier = focusedIn(opener.tree);
  if (!earlier || earlier.floating || earlier.id === opener.element.id) return undefined;
  const wanted = opener.beside(earlier);
  const isText = TEXT_ROLES.includes(earlier.role);
  try {
    const holder = await nextHolder(wanted);
    if (!holder || wanted.is("focused")) return undefined;
    // Tab selects all of a one-line field, which the next text would replace.
    if ((!isText || (await wanted.handling()).multiline) && await tabTo(wanted, holder)) return undefined;
    await takeFocus(wanted);
    if (!isText) return undefined;
    await wanted.keys(["ctrl+End"]);
    return `The caret is now at the end of ${wanted.described}.`;
  } catch (error) {
    if (opener.context.signal.aborted || !isDeskError(error)) throw error;
    return `The keyboard could not be given back to ${wanted.described}: ${error.message}.`;
  }
}
