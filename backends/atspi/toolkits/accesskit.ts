import type { Toolkit } from "./toolkit.ts";

/** Each toolkit that is built on it may give its own name. */
export const accesskit: Toolkit = {
  matches: ({ toolkitName }) => /^(accesskit|slint|egui)$/i.test(toolkitName),
  // A combo box that is closed has no choices, and so no selection.
  async readChoice(objects, combo) {
    const chosen = await objects.askPath(combo, "Selection", "GetSelectedChild", "i", 0);
    return chosen ? await objects.name(chosen) : null;
  },
};
