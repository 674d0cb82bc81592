// A cell whose editor is a popup. Keys that are meant for a field would work its controls.
import { isDeskError } from "../../../backends/errors.ts";
import { quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";
import { actOn } from "./act_on.ts";
import { closeMenus } from "./close_menus.ts";
import { notTaken } from "./filled.ts";
import type { Handle } from "./handle.ts";
import { newSince } from "./opened.ts";
import { press } from "./press.ts";
import { hasNewEditor } from "./row_editor.ts";

export function popupSince(earlier: Element[], tree: Element[]): Element[] {
  return newSince(earlier)(tree).filter(({ floating, role }) =>
    floating === "inset" || floating && (role === "menu item" || role === "calendar")
  );
}

/** False where the cell has opened none since `earlier`. One that does not offer the text is closed again. */
export async function chooseInPopup(cell: Handle, text: string, earlier: Element[]): Promise<boolean> {
  const among = (tree: Element[]): Element[] => popupSince(earlier, tree);
  const shown = among(cell.tree);
  if (shown.length === 0 || hasNewEditor(cell, earlier)) return false;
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
