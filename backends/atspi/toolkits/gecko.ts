import { browser } from "./browser.ts";
import type { Toolkit } from "./toolkit.ts";

export const gecko: Toolkit = {
  ...browser,
  matches: ({ toolkitName }) => toolkitName === "Gecko",
  // It pads each emoji, to keep its offsets in step with UTF-16.
  textPadding: "\ufeff",
  // It says that it took the text, and drops it.
  writes: { text: "input" },
};
