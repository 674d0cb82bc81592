// Names for what an action hit that will find it again on another screen. Each is tried on what was there.
import { centre, contains, intersect } from "../../backends/geometry.ts";
import type { Box, Element, Point, WindowInfo } from "../../backends/types.ts";
import { boundsOf, crop } from "../../backends/vision/pixels.ts";
import { isControl, ITEM_ROLES, matchElements, parseWanted, subtreeOf } from "../shared/elements/names.ts";
import { sceneLines } from "../shared/text/scene_lines.ts";
import { matchLines } from "../shared/text/ocr_match.ts";
import { matchWindows } from "../shared/windows/find.ts";
import type { Snapshot } from "./snapshots.ts";
import type { Hit, SeenWindow } from "./format.ts";

/** Where in one of these a click lands is what it means. */
const PLACED_ROLES = ["slider", "spin button", "date field", "calendar", "terminal"];
const SHORTEST_WORD = 3;

/** A main window's title changes with its document, so its class comes first. A dialog is known by its title. */
export async function windowSelector(window: SeenWindow, windows: SeenWindow[]): Promise<string | null> {
  const selectors = [window.class && `class:${window.class}`, window.title.trim() && `title:${window.title}`];
  for (const selector of (window.kind === "dialog" ? selectors.reverse() : selectors).filter(Boolean)) {
    const matches = await matchWindows(selector, windows as WindowInfo[]);
    if (matches.length === 1 && matches[0].id === window.id) return selector;
  }
  return null;
}

/** Whether a selector means a window only for now: by its id, its process or its focus. */
export function isPassing(selector: string, window?: SeenWindow): boolean {
  return /^(0x[\da-f]+|\d+|\{[\da-f-]+\}|pid:.*|active)$/i.test(selector) || selector === window?.id;
}

export function nameElement(
  { id, role, name, box }: Pick<Element, "id" | "role" | "name" | "box">,
  tree: Element[],
): NonNullable<Hit["element"]> {
  for (const selector of [`${role}:${name}`, name].filter((each) => each.trim() !== "" && !/^e\d+$/.test(each))) {
    const matches = matchElements(tree, parseWanted(selector));
    const place = matches.findIndex((match) => match.id === id);
    if (place >= 0) return { role, name, box, selector, nth: matches.length > 1 ? place + 1 : undefined };
  }
  return { role, name, box };
}

/** Innermost first. None where two controls overlap, since a tree does not say which is on top. */
export function elementsAt(point: Point, tree: Element[], isInPopup: boolean): Element[] {
  const all = tree.filter(({ box }) => box && contains(box, point)).reverse();
  const floating = all.filter((element) => element.floating);
  const under = isInPopup || floating.length > 0 ? floating : all;
  const [inner, ...outer] = under.filter(isControl);
  return outer.every(({ id }) => subtreeOf(tree, id).includes(inner)) ? under : [];
}

/** The element that a click at a point comes to the same as, of those under it. */
export function clickedElement(under: Element[]): Element | undefined {
  const candidates = under.filter((element) => isControl(element) || ITEM_ROLES.includes(element.role));
  const element = candidates.find((each) => each.name !== "" || isControl(each)) ??
    under.slice(0, 1).find(({ role, name }) => name !== "" && ["label", "heading", "image"].includes(role));
  return element && !isPlaced(element) ? element : undefined;
}

/** In a field that has text, a click puts the caret somewhere. */
export function isPlaced({ role, value }: Element): boolean {
  return PLACED_ROLES.includes(role) || role === "text field" && Boolean(value);
}

/** By OCR of the window as it was before the click. */
export async function textAt(point: Point, before: Snapshot, signal: AbortSignal): Promise<Hit["text"]> {
  const box = before.window && intersect(before.window.geometry, boundsOf(before.size));
  if (!box || !before.pixels || !contains(box, point)) return undefined;
  const lines = await sceneLines({ box, pixels: crop(before.pixels, box) }, { signal });
  const isNear = ({ box }: { box: Box }): boolean => {
    return contains({ x: box.x - 4, y: box.y - 6, width: box.width + 8, height: box.height + 12 }, point);
  };
  const line = lines.find(isNear);
  if (!line) return undefined;
  // A click on a text goes to its middle, and one line may be several buttons.
  const word = line.words.find(isNear);
  const selector = word && [line.text, word.text].find((text) => {
    const [match, ...others] = matchLines(lines, text);
    return text.length >= SHORTEST_WORD && match && others.length === 0 && !match.doubt &&
      contains(word.box, centre(match.box));
  });
  return { line: line.text, box: line.box, selector };
}
