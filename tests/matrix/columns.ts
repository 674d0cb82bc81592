// The columns of the matrix: what draws the widgets, and which of them it has.
import type { Library, Toolkit } from "../support/widgets.ts";
import { type WidgetName, WIDGETS } from "./widgets.ts";

export interface Subject {
  toolkit: Toolkit;
  library?: Library;
  lacks: WidgetName[];
  /** It is left to `scripts/test matrix`, being much like another. */
  isSlow?: true;
}

const IN_PAGES: WidgetName[] = ["Frame", "Shadow DOM"];
const NOT_COMPONENTS: WidgetName[] = [...IN_PAGES, "Scrolled form", "Editable table"];

const gtk = { lacks: [...IN_PAGES, "Date"] } satisfies Partial<Subject>;
const qt = { lacks: [...IN_PAGES, "Switch", "Expander"] } satisfies Partial<Subject>;
const mui = {
  library: "mui",
  lacks: [...NOT_COMPONENTS, "Date", "Menu bar", "List of 10,000 rows", "Tree with check boxes"],
} satisfies Partial<Subject>;
const aria = { library: "aria", lacks: [...NOT_COMPONENTS, "Context menu"] } satisfies Partial<Subject>;
const select2 = {
  library: "select2",
  lacks: (Object.keys(WIDGETS) as WidgetName[]).filter((widget) => !widget.endsWith("combo box")),
} satisfies Partial<Subject>;

export const COLUMNS = {
  "GTK 3": { toolkit: "gtk3", ...gtk },
  "GTK 4": { toolkit: "gtk4", ...gtk },
  "Qt 5": { toolkit: "qt5", ...qt, isSlow: true },
  "Qt 6": { toolkit: "qt6", ...qt },
  "Swing": { toolkit: "swing", lacks: [...qt.lacks, "Popover", "Tree with check boxes"] },
  "Chromium": { toolkit: "chromium", lacks: [] },
  "Firefox": { toolkit: "firefox", lacks: [], isSlow: true },
  "MUI in Chromium": { toolkit: "chromium", ...mui },
  "MUI in Firefox": { toolkit: "firefox", ...mui, isSlow: true },
  "React Aria in Chromium": { toolkit: "chromium", ...aria, isSlow: true },
  "React Aria in Firefox": { toolkit: "firefox", ...aria, isSlow: true },
  "Select2 in Chromium": { toolkit: "chromium", ...select2 },
  "Select2 in Firefox": { toolkit: "firefox", ...select2, isSlow: true },
} satisfies Record<string, Subject>;

export type Column = keyof typeof COLUMNS;

export function hasWidget(column: Column, widget: WidgetName): boolean {
  return !(COLUMNS[column] as Subject).lacks.includes(widget);
}
