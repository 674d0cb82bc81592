// A table's box may take in its headers and scroll bars, and a cell that lies beneath those is still called shown.
import { type Box, intersect, type Point } from "../geometry.ts";
import type { Frame } from "./frames.ts";
import type { Node } from "./node.ts";
import { toScreen } from "./placement.ts";
import { has } from "./roles.ts";
import { partsOfView } from "./view_parts.ts";

/** Where the viewport is not found, the bars are taken to be as thick as in the usual styles. */
const [BAR_PX, FRAME_PX] = [16, 2];

/** The part of the table's view in which its cells can be seen and clicked. */
export async function bodyOf(frame: Frame, { path, box, view, placement }: Node): Promise<Box | null> {
  const { remote, coordinates } = frame;
  if (!box || !view) return view;
  const boxOf = async (part: string | undefined): Promise<Box | undefined> => {
    const extents = part && await remote.extents(part, coordinates);
    return extents ? toScreen(extents, placement) : undefined;
  };
  const viewport = await boxOf((await partsOfView(frame, path)).viewport);
  if (viewport) return intersect(view, viewport);
  const header = async (member: string): Promise<Box | undefined> => {
    const part = await remote.askPath(path, "Table", member, "i", 0);
    return part && has(await remote.states(part) ?? [], "visible") ? await boxOf(part) : undefined;
  };
  const [rows = 0, columns = 0] = await Promise.all(
    ["NRows", "NColumns"].map((count) => remote.get<number>(path, "Table", count)),
  );
  if (rows === 0 || columns === 0) return view;
  const [above, beside, first, last] = await Promise.all([
    header("GetColumnHeader"),
    header("GetRowHeader"),
    remote.cellAt(path, 0, 0).then(boxOf),
    remote.cellAt(path, rows - 1, columns - 1).then(boxOf),
  ]);
  const [x, y] = [box.x + (beside?.width ?? 0), box.y + (above?.height ?? 0)];
  const [width, height] = [box.x + box.width - x, box.y + box.height - y];
  if (!first || !last) return intersect(view, { x, y, width, height });
  const [right, bottom] = [last.x + last.width, last.y + last.height];
  // A table may overflow with its bar switched off. Its last cell then ends at the frame.
  const room = (overflows: boolean, gap: number): number =>
    overflows && Math.abs(gap) > FRAME_PX * placement.scale ? BAR_PX * placement.scale : 0;
  return intersect(view, {
    x,
    y,
    width: width - room(bottom - first.y > height, x + width - right),
    height: height - room(right - first.x > width, y + height - bottom),
  });
}

/** Qt places a header as if its table were not scrolled. The cells of its column or row are placed truly. */
export async function headerShiftOf({ remote, coordinates }: Frame, { path, role }: Node): Promise<Point | undefined> {
  if (role === "list") return undefined;
  const extentsOf = (part: string | undefined): Promise<Box | null | undefined> =>
    Promise.resolve(part ? remote.extents(part, coordinates) : undefined);
  const first = await remote.cellAt(path, 0, 0);
  if (!first) return undefined;
  const [cell, above, beside] = await Promise.all([
    extentsOf(first),
    remote.askPath(path, "Table", "GetColumnHeader", "i", 0).then(extentsOf),
    role === "table" ? remote.askPath(path, "Table", "GetRowHeader", "i", 0).then(extentsOf) : undefined,
  ]);
  if (!cell) return undefined;
  // A cell may be indented or span others, but seldom both. A grid line takes a pixel from its end.
  const shift = (start: number, length: number, headerStart: number, headerLength: number): number =>
    Math.min(0, start - headerStart, start + length + 1 - headerStart - headerLength);
  return {
    x: above ? shift(cell.x, cell.width, above.x, above.width) : 0,
    y: beside ? shift(cell.y, cell.height, beside.y, beside.height) : 0,
  };
}
