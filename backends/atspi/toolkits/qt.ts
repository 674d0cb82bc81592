import { has, withState } from "../roles.ts";
import type { Toolkit } from "./toolkit.ts";

export const qt: Toolkit = {
  matches: ({ toolkitName }) => toolkitName === "Qt",
  clipsChildren: true,
  makesCellsOnRequest: true,
  // It calls the list of a closed combo box shown.
  isHidden: ({ role, extents }) => role === "list" && !extents,
  fieldsAreLeaves: true,
  readChoice: (objects, combo) => objects.name(combo),
  // It marks the current tab as focused, wherever the focus is.
  correctNode(node) {
    if (node.role !== "tab") return;
    node.states = withState(withState(node.states, "selected", has(node.states, "focused")), "focused", false);
  },
  heldState: "pressed",
  invoke: "safe",
  actionLeavingMenuOpen: "Press",
  // A write fires neither `textEdited` nor `activated`.
  writes: { line: "input", choice: "input" },
  wrapsScrollBars: true,
};
