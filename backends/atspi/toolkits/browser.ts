import type { Toolkit } from "./toolkit.ts";

/** What the browser engines share. */
export const browser: Toolkit = {
  isBrowser: true,
  // A drop-down's choices are in a list inside it.
  selectionOf: (objects, combo) => objects.childAt(combo, 0),
  invoke: "best",
  disablesOnlyItself: (role, inWebDocument) => inWebDocument && (role === "(box)" || role === "list"),
  scrollsOnRequest: true,
};
