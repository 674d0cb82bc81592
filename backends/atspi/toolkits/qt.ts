import { GRIDS, has, roleOf, withState } from "../roles.ts";
import type { Toolkit } from "./toolkit.ts";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };

/** A widget whose label is rich text is named by that markup. */
function plainText(name: string): string {
  if (!/^<(html|qt)>.*<\/\1>$/s.test(name)) return name;
  return name.replace(/<[^>]*>/g, "").replace(/&(\w+);/g, (whole, entity: string) => ENTITIES[entity] ?? whole).trim();
}

export const qt: Toolkit = {
  matches: ({ toolkitName }) => toolkitName === "Qt",
  firstObjectNumber: 2 ** 31,
  hidesContextMenus: true,
  clipsChildren: true,
  makesCellsOnRequest: true,
  gridsHoldTheirEdges: true,
  omitsPartsOfViews: true,
  remakesCells: true,
  async isHidden({ role, extents, path, parentRole, frame: { remote } }) {
    // It calls a view shown that is in a closed combo box, or on another tab.
    if (GRIDS.has(role)) return !extents;
    // In QML even a combo box that cannot be typed in has a field, and no list beside it.
    if (role !== "text field" || parentRole !== "combo box") return false;
    const combo = await remote.parent(path) ?? path;
    return await remote.childCount(combo) === 1 && !has(await remote.states(combo) ?? [], "editable");
  },
  disablesOnlyItself: (role) => GRIDS.has(role),
  fieldsAreLeaves: true,
  namesEmptyComboByLabel: true,
  // A widget is named by its choice. In QML that is in the field inside it.
  async readChoice(objects, combo) {
    const only = await objects.childCount(combo) === 1 && await objects.childAt(combo, 0);
    const isField = only && roleOf(await objects.role(only) ?? 0) === "text field";
    return isField && await objects.text(only) || await objects.name(combo);
  },
  correctNode(node) {
    node.name = plainText(node.name);
    // What follows a tab is drawn in the column of shortcuts.
    if (node.role === "menu item" && node.name.includes("\t")) {
      node.alias = { role: node.role, name: node.name.replaceAll("\t", " ") };
      node.name = node.name.slice(0, node.name.indexOf("\t"));
    }
    // It calls a row that has nothing inside it expanded.
    if (node.role === "cell" && !has(node.states, "expandable")) {
      node.states = withState(node.states, "expanded", false);
    }
    // It marks the current tab as focused, wherever the focus is.
    if (node.role !== "tab") return;
    node.states = withState(withState(node.states, "selected", has(node.states, "focused")), "focused", false);
  },
  correctNameless(node) {
    node.label = plainText(node.label);
  },
  hidesEditors: true,
  keyRecorderHint: "Press shortcut",
  ticksCells: true,
  stacksDocuments: true,
  sharesFocus: true,
  tellsOnlyListeners: true,
  heldState: "pressed",
  invoke: "safe",
  actionLeavingMenuOpen: "Press",
  menuAwaitsInput: true,
  // A write fires none of `textEdited`, `activated`, and QML's `moved` and `valueModified`.
  writes: { line: "input", choice: "input", number: "input first" },
  editsInSections: true,
  wrapsScrollBars: true,
};
