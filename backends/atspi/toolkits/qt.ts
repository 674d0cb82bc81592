import { has, withState } from "../roles.ts";
import type { Toolkit } from "./toolkit.ts";

export const qt: Toolkit = {
  matches: ({ toolkitName }) => toolkitName === "Qt",
  firstObjectNumber: 2 ** 31,
  clipsChildren: true,
  makesCellsOnRequest: true,
  // It calls the list of a closed combo box shown.
  isHidden: ({ role, extents }) => role === "list" && !extents,
  fieldsAreLeaves: true,
  readChoice: (objects, combo) => objects.name(combo),
  correctNode(node) {
    // It calls a row that has nothing inside it expanded.
    if (node.role === "cell" && !has(node.states, "expandable")) {
      node.states = withState(node.states, "expanded", false);
    }
    // It marks the current tab as focused, wherever the focus is.
    if (node.role !== "tab") return;
    node.states = withState(withState(node.states, "selected", has(node.states, "focused")), "focused", false);
  },
  hidesEditors: true,
  heldState: "pressed",
  invoke: "safe",
  actionLeavingMenuOpen: "Press",
  // A write fires neither `textEdited` nor `activated`.
  writes: { line: "input", choice: "input" },
  editsInSections: true,
  wrapsScrollBars: true,
};
