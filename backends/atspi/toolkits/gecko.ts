import { browser } from "./browser.ts";
import type { Toolkit } from "./toolkit.ts";

export const gecko: Toolkit = {
  ...browser,
  pressLacksPointerEvents: true,
  fetchesOnDemand: true,
  matches: ({ toolkitName }) => toolkitName === "Gecko",
  // It pads each emoji, to keep its offsets in step with UTF-16.
  textPadding: "\ufeff",
  missesSpans: true,
  // It drops a text, and shows a number or a choice without a word to the page.
  writes: { text: "input", number: "input", choice: "input" },
};
