// A cell whose editor is a popup. Keys that are meant for a field would work its controls.
import { DeskError, isDeskError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";
import { actOn } from "./act_on.ts";
import { closeMenus } from "./close_menus.ts";
import { notTaken } from "./filled.ts";
import type { Handle } from "./handle.ts";
import { newSince } from "./opened.ts";
import { press } from "./press.ts";
import { clickAlone, hasNewEditor } from "./row_editor.ts";

const [MOST_CLICKS, POPUP_MS] = [6, 200];

export function popupSince(cell: Handle, earlier: Element[], tree = cell.tree): Element[] {
  // What is new in the popover that holds the cell is none of its own.
  const isInPopover = cell.element.floating === "inset";
  return newSince(earlier)(tree).filter(({ floating, role }) =>
    floating === "inset" ? !isInPopover : floating && (role === "menu item" || role === "calendar")
  );
}

/** The release of the click that opens a menu may choose its current item, and so end the edit. */
async function reopen(cell: Handle, isShown: () => boolean): Promise<void> {
  for (let clicks = 0; clicks < MOST_CLICKS; clicks++) {
    await clickAlone(cell);
    if (await cell.comesTo(async () => (await cell.lookAround(), isShown()), POPUP_MS)) return;
  }
  throw new DeskError("no_effect", `The editor of ${cell.described} closes as soon as it opens`, {
    hint: "Look with `ccdesk screenshot`.",
  });
}

/**
 * False where the cell has opened none since `earlier`. One that does not offer the text is closed again. `hadGrab`: one
 * has taken the keyboard since then, if only for a moment.
 */
export async function chooseInPopup(
  cell: Handle,
  text: string,
  earlier: Element[],
  hadGrab: boolean,
): Promise<boolean> {
  const among = (tree: Element[]): Element[] => popupSince(cell, earlier, tree);
  if (hasNewEditor(cell, earlier)) return false;
  if (hadGrab && !(await cell.desk.focused())?.popup) await reopen(cell, () => among(cell.tree).length > 0);
  else if (hadGrab) await cell.lookAround();
  const shown = among(cell.tree);
  if (shown.length === 0) return false;
  try {
    const options = { roles: ["menu item"], among, literal: true, waitMs: 0 };
    await actOn({ element: text, window: cell.window.id }, cell.context, options, press);
    return true;
  } catch (error) {
    await closeMenus(cell.forCleanUp(), (tree) => among(tree).length > 0);
    if (!isDeskError(error, "not_found")) throw error;
    const offered = shown.filter(({ role }) => role === "menu item").map(({ name }) => quote(name, 60)).join(", ");
    const hint = offered ? `It offers ${offered}.` : "Its editor is a popup. Click the cell, and set the value there.";
    throw notTaken(cell, text, await cell.text(), hint);
  }
}
