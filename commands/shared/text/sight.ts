// What OCR can see of some windows: their own lines, less the words that something lies over.
import { centre, contains, intersect, subtract, union } from "../../../backends/geometry.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import type { OcrLine } from "../../../backends/vision/ocr/read.ts";
import { boundsOf, crop, digestOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import { sceneLines } from "./scene_lines.ts";
import { type Scene, screenScene } from "../pictures/scenes.ts";
import type { SeenLine } from "./ocr_match.ts";
import { hostOf, topmostAt } from "./panes.ts";

export interface Sight {
  /** By window id, with null for the bare desktop. Each window's are in reading order; one that could not be read has no words. */
  lines: Map<string | null, SeenLine[]>;
  /** Of the pixels that a box had when it was read. */
  digest(box: Box): string;
}

export interface SightOptions {
  windows: WindowInfo[];
  /** Also what is drawn where there is no window. */
  desktop?: boolean;
  within?: Box;
  /** The lines in these are known already, and are not read. */
  except?: Box[];
  lang?: string;
}

function widened(box: Box, margin: number): Box {
  return { x: box.x - margin, y: box.y - 1, width: box.width + 2 * margin, height: box.height + 2 };
}

/** Half of "Deleted" reads as "Delete", so a word that runs up to a cover or off the screen is left out. */
function uncovered(line: OcrLine, scene: Scene): SeenLine[] {
  const owner = topmostAt(scene.windows, centre(line.box));
  const above = scene.windows.slice(0, owner && scene.windows.indexOf(owner)).map(({ frame }) => frame);
  const covers = [...above, ...owner ? subtract(owner.geometry, boundsOf(scene.screen)) : []];
  const isNear = (box: Box, margin: number) => covers.some((cover) => intersect(cover, widened(box, margin)));
  const { height } = line.box;
  if (!isNear(line.box, height)) return [line];
  const words = line.words.filter(({ box }) => !isNear(box, Math.ceil(height / 3)));
  if (words.length === 0) return [];
  const box = words.map((word) => word.box).reduce(union);
  return [{ text: words.map((word) => word.text).join(" "), box, words, cut: true }];
}

/** A title bar is the window manager's and nobody's text: a window named "Save" is no Save button. */
function ownerOf(box: Box, stack: WindowInfo[]): string | null | undefined {
  const top = topmostAt(stack, centre(box));
  if (!top) return null;
  return contains(top.geometry, centre(box)) ? hostOf(top, stack).id : undefined;
}

export async function see(
  { windows, desktop, within, except = [], lang }: SightOptions,
  context: Context,
): Promise<Sight> {
  const desk = await context.desk();
  const [stack, screen] = await Promise.all([desk.stack(), desk.size()]);
  const wanted = new Set<string | null | undefined>([...windows.map(({ id }) => id), ...desktop ? [null] : []]);
  const frames = stack.filter((window) => wanted.has(hostOf(window, stack).id)).map(({ frame }) => frame);
  const area = within ?? (desktop ? boundsOf(screen) : frames.length > 0 ? frames.reduce(union) : undefined);
  if (!area || !intersect(area, boundsOf(screen))) return { lines: new Map(), digest: () => "" };
  const scene = await screenScene(desk, area);
  const only = (box: Box): boolean =>
    wanted.has(ownerOf(box, stack)) && !except.some((each) => contains(each, centre(box)));
  const lines = (await sceneLines(scene, { lang, only, unread: true, signal: context.signal })).flatMap((line) =>
    uncovered(line, scene)
  );
  return {
    lines: Map.groupBy(lines.filter(({ box }) => only(box)), ({ box }) => ownerOf(box, stack) ?? null),
    digest: (box) => digestOf(crop(scene.pixels, { ...box, x: box.x - scene.box.x, y: box.y - scene.box.y })),
  };
}
