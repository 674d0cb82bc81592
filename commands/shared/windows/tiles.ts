import { area, type Box, intersect } from "../../../backends/geometry.ts";
import type { WindowInfo } from "../../../backends/types.ts";

export const LAYOUTS = ["columns", "rows", "grid"] as const;
export type Layout = typeof LAYOUTS[number];

/** Boxes that fill `space` with no gap and no overlap, in reading order. A short last row is stretched. */
export function tileBoxes(space: Box, count: number, layout: Layout): Box[] {
  const columns = layout === "columns" ? count : layout === "rows" ? 1 : Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const inRow = Math.min(columns, count - row * columns);
    const [left, right] = [column, column + 1].map((edge) => Math.round(space.width * edge / inRow));
    const [top, bottom] = [row, row + 1].map((edge) => Math.round(space.height * edge / rows));
    return { x: space.x + left, y: space.y + top, width: right - left, height: bottom - top };
  });
}

/** The box for each window's frame. Windows stay on their monitors and in their order, so tiling twice moves nothing. */
export function planTiles(windows: WindowInfo[], spaces: Box[], layout: Layout): [WindowInfo, Box][] {
  const spaceOf = ({ frame }: WindowInfo): Box => {
    const shared = (space: Box): number => area(intersect(space, frame) ?? { width: 0, height: 0 });
    return spaces.reduce((best, space) => shared(space) > shared(best) ? space : best);
  };
  const [first, second] = layout === "columns" ? ["x", "y"] as const : ["y", "x"] as const;
  const ordered = windows.toSorted((a, b) => a.frame[first] - b.frame[first] || a.frame[second] - b.frame[second]);
  return [...Map.groupBy(ordered, spaceOf)].flatMap(([space, group]) => {
    return tileBoxes(space, group.length, layout).map((box, index): [WindowInfo, Box] => [group[index], box]);
  });
}

/** Where a window's content must be for its frame to fill `tile`. */
export function contentBox({ geometry, frame }: WindowInfo, tile: Box): Box {
  return {
    x: tile.x + geometry.x - frame.x,
    y: tile.y + geometry.y - frame.y,
    width: Math.max(1, tile.width + geometry.width - frame.width),
    height: Math.max(1, tile.height + geometry.height - frame.height),
  };
}
