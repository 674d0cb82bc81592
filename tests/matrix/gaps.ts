// The cells of the matrix that cannot be done.
import type { Column } from "./columns.ts";
import type { Operation, WidgetName } from "./widgets.ts";

export interface Gap {
  columns: Column[];
  widget: WidgetName;
  operations: Operation[];
  reason: string;
  /** In the failure. The suite holds ccdesk to it, and fails once the cell works. */
  says: RegExp;
}

export const GAPS: Gap[] = [];

export function gapIn(column: Column, widget: WidgetName, operation: Operation): Gap | undefined {
  return GAPS.find((gap) =>
    gap.columns.includes(column) && gap.widget === widget && gap.operations.includes(operation)
  );
}
