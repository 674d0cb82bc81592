// Which of an app's top-level objects is a given window, and how its boxes become screen pixels.
import { centre } from "../geometry.ts";
import type { Box, Point, WindowInfo } from "../types.ts";
import { isPlaced } from "../window_state.ts";

/** screen = offset + scale * the toolkit's own. */
export interface Placement {
  scale: number;
  offset: Point;
}

export interface Toplevel {
  title: string;
  box: Box;
  active: boolean;
  /** Its boxes count from its own corner, not the screen's: always in GTK 4 and on Wayland. */
  relative: boolean;
}

export interface Fit extends Placement {
  /** How far its box is from the window's, in pixels summed over the size and the place. */
  distance: number;
}

/** Rounding at a scale factor moves each edge a little. */
const SAME_BOX = 16;
/** A window manager's frame, which some toolkits count and some do not. */
const NEAR_BOX = 96;
const WIDEST_BORDER = 8;

export function toScreen(box: Box, { scale, offset }: Placement): Box {
  return {
    x: Math.round(offset.x + box.x * scale),
    y: Math.round(offset.y + box.y * scale),
    width: Math.round(box.width * scale),
    height: Math.round(box.height * scale),
  };
}

export function fromScreen(point: Point, { scale, offset }: Placement): Point {
  return { x: Math.round((point.x - offset.x) / scale), y: Math.round((point.y - offset.y) / scale) };
}

/** Without a compositor GTK 4 draws a solid border in place of its shadow, and counts from inside that. */
function borderAround(box: Box, outline: Box, scale: number): number {
  const [across, down] = [outline.width - box.width * scale, outline.height - box.height * scale];
  return across === down && across > 0 && across <= 2 * WIDEST_BORDER * scale ? across / 2 : 0;
}

/** Its later versions count the border into the window's box, and move that and all inside it back by as much. */
function withoutBorder(box: Box): Box {
  const isBordered = box.x === box.y && box.x < 0 && box.x >= -WIDEST_BORDER;
  return isBordered ? { ...box, width: box.width + 2 * box.x, height: box.height + 2 * box.y } : box;
}

/** The factor that makes the box the outline's size, if one does. A round one is preferred. */
function scaleBetween(box: Box, outline: Box): number | undefined {
  const ratio = outline.width / box.width;
  return [Math.round(4 * ratio) / 4, ratio].find((scale) => {
    const error = Math.max(Math.abs(outline.width - box.width * scale), Math.abs(outline.height - box.height * scale));
    return Math.abs(scale - 1) >= 0.09 && scale >= 0.25 && scale <= 4 && error <= 1 + scale;
  });
}

/** No toolkit tells its scale factor, or whether its box has the shadow or the frame, so each reading is tried. */
export function fit({ box: given, relative }: Toplevel, window: WindowInfo): Fit {
  const box = relative ? withoutBorder(given) : given;
  return [window.geometry, window.buffer, window.frame].map((outline) => {
    const whole = Math.round(outline.width / box.width);
    const border = relative ? borderAround(box, outline, whole) : 0;
    const scale = border > 0 ? whole : scaleBetween(box, outline) ?? 1;
    const offset = { x: outline.x + border - box.x * scale, y: outline.y + border - box.y * scale };
    const resized = Math.abs(outline.width - box.width * scale) + Math.abs(outline.height - box.height * scale);
    const moved = relative ? 0 : Math.abs(offset.x) + Math.abs(offset.y);
    // Qt scales each monitor about its own corner, so a scaled window's place only breaks ties.
    const distance = (border > 0 ? 1 : resized) + (scale === 1 ? moved : Math.min(moved, SAME_BOX / 2));
    return { scale, offset: relative || scale !== 1 ? offset : { x: 0, y: 0 }, distance };
  }).reduce((a, b) => b.distance < a.distance ? b : a);
}

/** For a popover that gives a wrong place. The popup window of its size says where it is. */
export function placePopover(extents: Box, { scale }: Placement, popups: Box[]): Placement | undefined {
  const own = toScreen(extents, { scale, offset: { x: 0, y: 0 } });
  const misfit = (popup: Box): number => Math.abs(popup.width - own.width) + Math.abs(popup.height - own.height);
  const [best, second] = popups.filter((popup) => misfit(popup) <= NEAR_BOX * scale).sort((a, b) =>
    misfit(a) - misfit(b)
  );
  if (!best || second && misfit(second) === misfit(best)) return undefined;
  return { scale, offset: { x: centre(best).x - centre(own).x, y: centre(best).y - centre(own).y } };
}

export function isExact({ distance }: Fit): boolean {
  return distance <= SAME_BOX;
}

/**
 * The top-levels that suit the window best: one, none, or several that nothing tells apart. `strict` is for an app that
 * is not known to own the window. Whichever is active breaks a tie, and `sure` is false then, since an app learns of
 * the focus late.
 */
export function matchToplevels<Candidate extends Toplevel>(
  candidates: Candidate[],
  window: WindowInfo,
  strict: boolean,
): { matches: Candidate[]; sure: boolean } {
  const scored = candidates.flatMap((candidate) => {
    const distance = isPlaced(window) ? fit(candidate, window).distance : NEAR_BOX;
    // Chromium adds the profile's name to the title that it publishes.
    const titled = candidate.title === window.title || window.title !== "" && candidate.title.startsWith(window.title);
    const suits = titled ? distance <= NEAR_BOX : distance <= SAME_BOX && !strict;
    const score = Math.round(distance / 4) + (candidate.title === window.title ? 0 : titled ? 2 : SAME_BOX);
    return suits ? [{ candidate, score }] : [];
  });
  const least = Math.min(...scored.map(({ score }) => score));
  const best = scored.filter(({ score }) => score === least).map(({ candidate }) => candidate);
  if (best.length <= 1) return { matches: best, sure: true };
  const agreeing = best.filter(({ active }) => active === window.active);
  return { matches: agreeing.length > 0 ? agreeing : best, sure: false };
}
