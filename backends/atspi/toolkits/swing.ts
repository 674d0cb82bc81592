import type { Role } from "../roles.ts";
import type { Toolkit } from "./toolkit.ts";

const ROWS: Partial<Record<Role, Role>> = { list: "list item", table: "cell", tree: "tree item" };

/** Through Java's ATK wrapper. */
export const swing: Toolkit = {
  matches: ({ toolkitName }) => toolkitName.startsWith("J2SE"),
  // Nothing answers there.
  avoidsOwnSocket: true,
  framesHaveNoPlace: true,
  // A row is the label that draws it.
  roleInside: (role, parentRole) => role === "label" ? ROWS[parentRole] : undefined,
  keepsRowsUnplaced: true,
};
