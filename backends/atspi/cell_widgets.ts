// What a table's cell shows where a widget stands in it, of which the cell itself says nothing.
import { centre, contains } from "../geometry.ts";
import type { Element } from "../types.ts";
import type { Frame } from "./frames.ts";
import { inspect } from "./inspect.ts";
import { listElements } from "./listing.ts";
import { FIELDS, type Role } from "./roles.ts";
import { partsOfView } from "./view_parts.ts";

/** A field's value, "true" or "false" for a check box, and else its words. */
export function widgetText({ role, name, value, states }: Element): string {
  if (role === "check box" || role === "radio button") return String(states.includes("checked"));
  return value ?? (FIELDS.has(role as Role) ? "" : name);
}

/** Gives a reader of the widgets in one of the table's cells. */
export async function cellWidgets(frame: Frame, table: string): Promise<(cell: string) => Promise<Element[]>> {
  const { remote, coordinates, idPrefix } = frame;
  const { viewport } = await partsOfView(frame, table);
  const widgets = viewport ? await remote.children(viewport) : [];
  const boxes = await Promise.all(widgets.map((path) => remote.extents(path, coordinates)));
  return async (cell) => {
    const place = widgets.length > 0 && await remote.extents(cell, coordinates);
    const widget = place && widgets.find((_, at) => boxes[at] && contains(place, centre(boxes[at])));
    const node = widget && (await inspect(frame, idPrefix + widget))?.node;
    return node ? listElements([node], idPrefix).filter(({ depth }) => depth === 0) : [];
  };
}
