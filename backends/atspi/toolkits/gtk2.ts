import { gtk3 } from "./gtk3.ts";
import type { Toolkit } from "./toolkit.ts";

/** Through its module GAIL. */
export const gtk2: Toolkit = {
  ...gtk3,
  matches: ({ toolkitName }) => toolkitName === "GAIL",
  // Its items are never `showing`, and keep their places once it has closed.
  async isOpenMenu({ path, frame: { remote } }) {
    const parent = await remote.parent(path);
    return !!parent && await remote.askPath(parent, "Selection", "GetSelectedChild", "i", 0) === path;
  },
};
