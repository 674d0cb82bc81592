// A picture with numbers on what can be acted on. Each number is a ref.
import { isDeskError, passOver } from "../../../backends/errors.ts";
import { centre, contains, intersect, subtract, union } from "../../../backends/geometry.ts";
import { plural, shorten } from "../../../backends/text.ts";
import type { Box, Element, Pixels, Size, Tree, WindowInfo } from "../../../backends/types.ts";
import { drawMarks } from "../../../backends/vision/marks/draw.ts";
import { findShapes } from "../../../backends/vision/marks/shapes.ts";
import { crop, digestOf } from "../../../backends/vision/pixels.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { elementLine, type ElementSummary, elementSummary } from "../elements/describe.ts";
import { sceneLines } from "../text/scene_lines.ts";
import { pixelRefs, withRefs } from "../elements/refs.ts";
import type { Scene } from "./scenes.ts";
import { pictureOf, type Shot } from "./shots.ts";

export type Mark = ElementSummary & { box: Box };

const IN_POPUPS = ["menu", "menu item", "list item", "tree item", "cell"];
const ACTIONABLE = new Set([
  ...IN_POPUPS,
  ...["button", "toggle button", "check box", "radio button", "switch", "link", "tab", "column header"],
  ...["text field", "password field", "date field", "spin button", "combo box", "slider"],
]);
/** The tree says nothing of what is drawn inside these. */
const OPAQUE = new Set(["canvas", "terminal"]);
/** Clients cut a longer result, and a picture has no room for more numbers than the CLI's limit lists. */
const LEGEND_BYTES = { mcp: 8500, cli: 30_000 };

/** The parts of the picture that show that window's content. */
function visibleParts(scene: Scene, window: WindowInfo): Box[] {
  const own = scene.parts.map((part) => intersect(part, window.geometry)).filter((part) => part !== null);
  const above = scene.windows.slice(0, scene.windows.indexOf(window));
  return above.reduce((parts, { frame }) => parts.flatMap((part) => subtract(part, frame)), own);
}

/** Undefined where the window has no tree, or its app is frozen. */
async function treeOf(context: Context, desk: Desk, window: WindowInfo): Promise<Tree | undefined> {
  const elements = await desk.elements(window);
  const tree = await elements.tree({}, context.signal).catch(passOver(context.signal, "timeout", "stale"));
  return tree?.absent ? undefined : tree;
}

async function treeMarks(desk: Desk, scene: Scene, window: WindowInfo, elements: Element[]): Promise<Mark[]> {
  const own = visibleParts(scene, window);
  const menus = scene.windows.filter(({ kind, owner }) => kind === "popup" && owner === window.id)
    .flatMap((popup) => visibleParts(scene, popup));
  const shown = elements.filter(({ role, states, box }) => {
    if (!box || !ACTIONABLE.has(role) || states.includes("disabled")) return false;
    return [...own, ...IN_POPUPS.includes(role) ? menus : []].some((part) => contains(part, centre(box)));
  });
  // An open menu is as large as all its items together.
  const leaves = shown.filter(({ role, box }) =>
    role !== "menu" || !shown.some((item) => {
      return item.role === "menu item" && box && item.box && contains(box, centre(item.box));
    })
  );
  return (await withRefs(desk, window, leaves))
    .map((element) => elementSummary({ ...element, value: element.value && shorten(element.value, 40) })).filter((
      mark,
    ): mark is Mark => mark.box !== null);
}

function pixelsIn(scene: Scene, box: Box): Pixels {
  return crop(scene.pixels, { ...box, x: box.x - scene.box.x, y: box.y - scene.box.y });
}

async function linesIn(context: Context, box: Box, pixels: Pixels): Promise<{ text: string; box: Box }[]> {
  try {
    const lines = await sceneLines({ box, pixels }, { signal: context.signal });
    // OCR reads an icon as a sign or as a doubtful letter or two.
    return lines.filter(({ text, words }) => {
      const letters = text.replace(/[^\p{L}\p{N}]/gu, "").length;
      return letters > 2 || (letters > 0 && words.every(({ sure }) => sure));
    });
  } catch (error) {
    if (!isDeskError(error, "unavailable")) throw error;
    context.note(`Text without a tree is not marked. ${error.message}. ${error.hint}`);
    return [];
  }
}

async function pixelMarks(
  context: Context,
  desk: Desk,
  scene: Scene,
  window: WindowInfo,
  within: Box,
): Promise<Mark[]> {
  const parts = visibleParts(scene, window).map((part) => intersect(part, within)).filter((part) => part !== null);
  if (parts.length === 0) return [];
  const whole = parts.reduce(union);
  const pixels = pixelsIn(scene, whole);
  const lines = await linesIn(context, whole, pixels);
  const shapes = findShapes(pixels, lines.map(({ box }) => ({ ...box, x: box.x - whole.x, y: box.y - whole.y })))
    .map((box) => ({ text: "", box: { ...box, x: box.x + whole.x, y: box.y + whole.y } }));
  const seen = [...lines, ...shapes].filter(({ box }) =>
    parts.reduce((rest, part) => {
      return rest.flatMap((piece) => subtract(piece, part));
    }, [box]).length === 0
  );
  const refs = await pixelRefs(
    desk,
    seen.map(({ text, box }) => ({ window, text, box, digest: digestOf(pixelsIn(scene, box)) })),
  );
  return seen.map(({ text, box }, index) => {
    return { ref: refs[index], role: text === "" ? "icon" : "text", name: text, value: null, states: [], box };
  });
}

/** The topmost window's come first. */
async function marksOf(context: Context, desk: Desk, scene: Scene): Promise<Mark[]> {
  const windows = scene.windows.filter((window) => !desk.isForbidden(window) && visibleParts(scene, window).length > 0);
  const trees = new Map<string | null, Tree | undefined>();
  await Promise.all(
    windows.filter(({ kind }) => kind !== "popup").map(async (window) => {
      trees.set(window.id, await treeOf(context, desk, window));
    }),
  );
  const marks: Mark[] = [];
  for (const window of windows) {
    if (window.kind === "popup" && trees.get(window.owner)) continue;
    const { elements, blanks = [] } = trees.get(window.id) ?? {};
    if (elements) marks.push(...await treeMarks(desk, scene, window, elements));
    const opaque = elements?.flatMap(({ role, box }) => OPAQUE.has(role) && box ? [box] : []) ?? [window.geometry];
    const unexplained = [...blanks, ...opaque.filter((box) => !blanks.some((blank) => contains(blank, centre(box))))];
    for (const box of unexplained) marks.push(...await pixelMarks(context, desk, scene, window, box));
  }
  return marks;
}

function inPicture(box: Box, whole: Box, size: Size): Box {
  const shown = intersect(box, whole) ?? box;
  const [across, down] = [size.width / whole.width, size.height / whole.height];
  const [x, y] = [Math.floor((shown.x - whole.x) * across), Math.floor((shown.y - whole.y) * down)];
  return { x, y, width: Math.ceil(shown.width * across), height: Math.ceil(shown.height * down) };
}

/** The marks are those that got a label. Their boxes are in screen pixels. */
export async function markedPicture(
  context: Context,
  scene: Scene,
  scale: number,
): Promise<{ shot: Shot; marks: Mark[] }> {
  const desk = await context.desk();
  const all = await marksOf(context, desk, scene);
  let bytesLeft = LEGEND_BYTES[context.caller.via];
  const chosen = all.filter((mark) => (bytesLeft -= new TextEncoder().encode(elementLine(mark)).length + 1) >= 0);
  let marks = chosen;
  const shot = await pictureOf(context, desk, scene, {
    scale,
    // After scaling, so that the digits keep their size.
    annotate(pixels) {
      const labels = drawMarks(
        pixels,
        chosen.map(({ ref, box }) => ({ digits: ref.slice(1), box: inPicture(box, scene.box, pixels) })),
      );
      marks = chosen.filter((_, index) => labels[index]);
    },
  });
  if (marks.length < all.length) {
    context.note(`${plural(all.length - marks.length, "more target")} got no number: mark one window or a region.`);
  }
  return { shot, marks };
}
