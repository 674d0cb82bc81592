// The matrix as it stands in docs/accessibility.md.
import { type Column, COLUMNS, hasWidget } from "./columns.ts";
import { OPERATIONS, type WidgetName, WIDGETS } from "./widgets.ts";

const GENERATED = /(?<=<!-- deno-fmt-ignore-start -->\n).*(?=<!-- deno-fmt-ignore-end -->)/s;

/** That page, with its table made anew. */
export function accessibilityText(): string {
  const columns = Object.keys(COLUMNS) as Column[];
  const widgets = Object.keys(WIDGETS) as WidgetName[];
  // A library has the same widgets in both browsers.
  const shown = columns.filter((column) => !column.endsWith(" in Firefox"));
  const heads = ["Widget", ...shown.map((column) => column.replace(" in Chromium", ""))];
  const rows = widgets.map((widget) => [widget, ...shown.map((column) => hasWidget(column, widget) ? "✓" : "–")]);
  const table = [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  const cells = columns.flatMap((column) => widgets.filter((widget) => hasWidget(column, widget))).length;
  const count = `That is ${cells} cells of ${OPERATIONS.length} operations each, with each library in both browsers.`;
  const page = Deno.readTextFileSync(`${import.meta.dirname}/../../docs/accessibility.md`);
  return page.replace(GENERATED, `\n${table}\n\n${count}\n\n`);
}
