import type { Toolkit } from "./toolkit.ts";

/** Also any program that no other toolkit matches, since most of those speak through ATK. */
export const gtk3: Toolkit = {
  hasWholeCache: true,
  insetsPopovers: true,
  buttonsHoldMenuItems: true,
  namesComboByChoice: true,
  firstObjectNumber: 1,
  hidesEditors: true,
  leavesOutAnchors: true,
  // A write does not fire `change-value`.
  writes: { slider: "input first" },
  heldState: "armed",
  hidesWhatIsScrolledAway: true,
  // It places them from the menu bar's own surface, which may be anywhere in the window.
  misplacesItems: ({ onX11 }) => !onX11,
  // Only its action tells that a cell is a check box.
  async correctNameless(node, objects) {
    if (node.role === "cell" && await objects.actionName(node.path, 0) === "toggle") node.role = "check box";
  },
};
