// sway and Hyprland do not tell how wide a shadow an app draws around its window, and its boxes count from that shadow.
import { sameBox, union } from "../geometry.ts";
import type { Box, WindowInfo } from "../types.ts";
import type { Remote } from "./application.ts";

const WIDEST_SHADOWS = 200;
/** Chromium wraps its content in several panels as large as the shadow. */
const DEEPEST = 5;
const MOST_CHILDREN = 32;

/** A top-level's box without such a shadow: that of its children, where they have just the window's size. */
export async function boxInsideShadow(
  remote: Remote,
  toplevel: { path: string; box: Box },
  coordinates: number,
  { geometry, buffer }: WindowInfo,
): Promise<Box> {
  const { box: outer } = toplevel;
  const margins = [outer.width - geometry.width, outer.height - geometry.height];
  if (!sameBox(buffer, geometry) || margins.some((margin) => margin <= 0 || margin > WIDEST_SHADOWS)) return outer;
  const fits = (box: Box): boolean => box.width === geometry.width && box.height === geometry.height;
  let wrappers = [toplevel.path];
  for (let depth = 0; depth < DEEPEST && wrappers.length > 0; depth++) {
    const paths = (await Promise.all(wrappers.map((path) => remote.children(path)))).flat().slice(0, MOST_CHILDREN);
    const boxes = await Promise.all(paths.map((path) => remote.extents(path, coordinates)));
    const inner = boxes.flatMap((box) => box && box.x > outer.x && box.y > outer.y && box.width > 1 ? [box] : []);
    const found = inner.find(fits) ?? (inner.length > 0 ? [inner.reduce(union)].find(fits) : undefined);
    if (found) return found;
    wrappers = paths.filter((_, index) => boxes[index] && sameBox(boxes[index], outer));
  }
  return outer;
}
