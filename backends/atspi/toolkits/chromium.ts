import { browser } from "./browser.ts";
import type { Toolkit } from "./toolkit.ts";

export const chromium: Toolkit = {
  ...browser,
  matches: ({ toolkitName }) => toolkitName === "Chromium",
  // ATK lists every object of an app for its first direct client, which grows with the length of the page.
  avoidsOwnSocket: true,
  // It first answers with a guess, and asks the page meanwhile.
  hitTestsLate: true,
  focusesFirst: true,
  keepsPageFocus: true,
  idleAction: "doDefault",
  listsTextRuns: true,
  doublesLastBreak: true,
  convertsSelectionTwice: true,
  writes: { choice: { action: "select" } },
};
