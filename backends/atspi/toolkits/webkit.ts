import { browser } from "./browser.ts";
import type { Toolkit } from "./toolkit.ts";

/** For the pages of WebKitGTK, which a process of their own publishes inside a GTK app's tree. */
export const webkit: Toolkit = {
  selectionOf: browser.selectionOf,
  namesFieldsWithContent: true,
  // It shows a choice without a word to the page.
  writes: { choice: "input" },
};
