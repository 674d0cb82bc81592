import { type Role, roleOf } from "../roles.ts";
import type { Toolkit } from "./toolkit.ts";

const ROWS: Partial<Record<Role, Role>> = {
  list: "list item",
  table: "cell",
  tree: "tree item",
  "tree item": "tree item",
};

/** Through Java's ATK wrapper. */
export const swing: Toolkit = {
  matches: ({ toolkitName }) => toolkitName.startsWith("J2SE"),
  // Nothing answers there.
  avoidsOwnSocket: true,
  framesHaveNoPlace: true,
  // A row is the label that draws it.
  roleInside: (role, parentRole) => role === "label" ? ROWS[parentRole] : undefined,
  keepsRowsUnplaced: true,
  // The table gives one object for all. The true ones are in the last view of its scroll pane.
  async headersOf(objects, table) {
    const view = await objects.parent(table);
    const last = (await objects.children(view && await objects.parent(view) || table)).at(-1);
    const bar = last && last !== view && roleOf(await objects.role(last) ?? 0) === "(viewport)" &&
      await objects.childAt(last, 0);
    return bar ? await objects.children(bar) : [];
  },
  insetsMenus: true,
  invoke: "safe",
  actionLeavingMenuOpen: "click",
  spinsHoldFields: true,
  // A direct selection first tells the app that nothing is chosen, and a number is dropped.
  writes: { choice: "input", number: "input" },
  // The wrapper counts an item's place from the item that opened its menu.
  misplacesItems: ({ isPopup }) => !isPopup,
  // Such a menu's items are also found in the popup that draws them.
  async isHidden({ role, path, frame: { remote } }) {
    const first = role === "menu" && await remote.childAt(path, 0);
    return !!first && await remote.parent(first) !== path;
  },
};
