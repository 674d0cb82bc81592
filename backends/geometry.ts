/** In screen pixels, from the top left of all monitors, unless a name says otherwise. */
export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {}

export function contains(box: Box, point: Point): boolean {
  return point.x >= box.x && point.y >= box.y && point.x < box.x + box.width && point.y < box.y + box.height;
}

export function centre(box: Box): Point {
  return { x: box.x + Math.floor(box.width / 2), y: box.y + Math.floor(box.height / 2) };
}

export function area(size: Size): number {
  return size.width * size.height;
}

/** The part that both boxes share, or null where they do not meet. */
export function intersect(a: Box, b: Box): Box | null {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** The smallest box around both. */
export function union(a: Box, b: Box): Box {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

export function pad(box: Box, margin: number): Box {
  return { x: box.x - margin, y: box.y - margin, width: box.width + 2 * margin, height: box.height + 2 * margin };
}

export function sameBox(a: Box, b: Box): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

export function isInside(inner: Box, outer: Box): boolean {
  return sameBox(union(inner, outer), outer);
}

export function formatPoint(point: Point): string {
  return `${point.x},${point.y}`;
}

export function formatBox(box: Box): string {
  return `${formatPoint(box)} ${box.width}x${box.height}`;
}

/** What is left of `box` without `cut`, as up to four boxes. */
export function subtract(box: Box, cut: Box): Box[] {
  const hole = intersect(box, cut);
  if (!hole) return [box];
  const [right, bottom] = [hole.x + hole.width, hole.y + hole.height];
  return [
    { ...box, height: hole.y - box.y },
    { ...box, y: bottom, height: box.y + box.height - bottom },
    { ...hole, x: box.x, width: hole.x - box.x },
    { ...hole, x: right, width: box.x + box.width - right },
  ].filter((part) => area(part) > 0);
}
