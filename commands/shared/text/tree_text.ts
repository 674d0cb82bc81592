// The text that a tree says is on the screen, and how far the tree can be trusted on where it is.
import { passOver } from "../../../backends/errors.ts";
import { centre, contains, isInside } from "../../../backends/geometry.ts";
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { FIELD_ROLES, isControl, ITEM_ROLES, PRESSABLE_ROLES, subtreeOf } from "../elements/names.ts";
import { findSpots, type Fit, FITS } from "./match.ts";
import { isCovered, topmostAt } from "./panes.ts";

/** The middle of one of these is the place to click for any of its words. */
const TARGET_ROLES = [...PRESSABLE_ROLES, ...ITEM_ROLES];
const WORDING_ROLES = ["label", "heading", "tooltip", "text field", "spin button", "combo box", "date field"];
/** Their text is somewhere inside a box that holds much else. */
const ROOMY_ROLES = ["group", "alert", "status bar", "terminal"];
/** Two lines of small text are higher than this. */
const MAX_SINGLE_LINE = 24;
const MAX_LABEL_LENGTH = 80;
const POPUP_ROLES = ["menu", "menu item", "tooltip"];

/** A field shows its value and not its name; a picture's, a page's or a slider's words are not shown at all. */
export function shownText({ role, name, value, addressed }: Element): string {
  if (addressed || ![TARGET_ROLES, WORDING_ROLES, ROOMY_ROLES].some((roles) => roles.includes(role))) return "";
  return value ?? (FIELD_ROLES.includes(role) ? "" : name);
}

export function hidesValue(element: Element): element is Element & { box: Box } {
  return ["combo box", "text field"].includes(element.role) && element.value === null && element.box !== null;
}

/** Its `fullText`, or by OCR the value that a combo box or a field does not tell. */
export async function readableText(element: Element, window: WindowInfo, context: Context): Promise<string> {
  if (!hidesValue(element)) return await fullText(element, window, context);
  const { box } = element;
  const { see } = await import("./sight.ts");
  const read = async (arrowWidth: number): Promise<string> => {
    const within = { ...box, width: Math.max(1, box.width - arrowWidth) };
    const sight = await see({ windows: [window], within }, context).catch(passOver(context.signal, "unavailable"));
    const lines = sight?.lines.get(window.id)?.filter((line) => contains(within, centre(line.box))) ?? [];
    return lines.map(({ text }) => text).join(" ");
  };
  const text = await read(element.role === "combo box" ? box.height : 0);
  // A row that is a combo box shows its title first, and is much higher than its arrow is wide.
  const isRow = element.role === "combo box" && element.name !== "" && text.startsWith(element.name);
  return isRow ? (await read(box.height >> 1)).replace(element.name, "").trim() || text : text;
}

/** The shown text, also where the tree has only its start. */
async function fullText(element: Element, window: WindowInfo, context: Context): Promise<string> {
  const start = shownText(element);
  if (!element.clipped || start === "") return start;
  return await (await (await context.desk()).elements(window)).text(element.id, context.signal) ?? start;
}

export interface TreeMatch {
  element: Element;
  box: Box;
  /** The line of its text that the match starts in. */
  text: string;
  fit: Fit;
  /** The middle of the box is the place to click. */
  isPlaced: boolean;
}

function lineAt(text: string, offset: number): string {
  const end = text.indexOf("\n", offset);
  return text.slice(text.lastIndexOf("\n", offset) + 1, end < 0 ? undefined : end);
}

/** `around` is the element's whole text where only a part of it is wanted. */
function isMiddleOnText(role: string, box: Box, around: string): boolean {
  // The box of a link that wraps takes in the end of one line and the start of the next, with other words between.
  if (role === "link" && box.height > MAX_SINGLE_LINE) return false;
  return TARGET_ROLES.includes(role)
    ? around.length <= MAX_LABEL_LENGTH
    : around === "" && WORDING_ROLES.includes(role);
}

function matchElement(element: Element, text: string, wanted: string): TreeMatch[] {
  const [spot] = findSpots(text, wanted);
  if (!spot || !element.box) return [];
  const isPlaced = isMiddleOnText(element.role, element.box, spot.fit === "part" ? text : "");
  return [{ element, box: element.box, text: lineAt(text, spot.start), fit: spot.fit, isPlaced }];
}

/** One piece of text is often listed twice: in a link and its paragraph, or in a check box and its caption. */
function isEcho(match: TreeMatch, matches: TreeMatch[], tree: Element[]): boolean {
  const inside = subtreeOf(tree, match.element.id);
  return matches.some((other) => {
    if (other === match || FITS.indexOf(other.fit) > FITS.indexOf(match.fit)) return false;
    if (inside.includes(other.element)) return true;
    return match.element.caption && isControl(other.element) && other.element.name.trim() === match.element.name.trim();
  });
}

export async function matchTree(
  window: WindowInfo,
  tree: Element[],
  wanted: string,
  context: Context,
): Promise<TreeMatch[]> {
  const texts = await Promise.all(tree.map((element) => fullText(element, window, context)));
  const matches = tree.flatMap((element, index) => {
    const own = matchElement(element, texts[index], wanted);
    // That has the shortcut, which the item shows too.
    const whole = element.role === "menu item" && element.alias?.name;
    return own.length === 0 && whole ? matchElement(element, whole, wanted) : own;
  });
  return matches.filter((match) => !isEcho(match, matches, tree));
}

/** Whether another element of the tree lies at its middle. A tree does not say which of the two is on top. */
function isOverlapped(element: Element, box: Box, tree: Element[]): boolean {
  const inside = new Set(subtreeOf(tree, element.id));
  const at = tree.indexOf(element);
  let depth = element.depth;
  const around = tree.slice(0, at).reverse().filter((other) => other.depth < depth && (depth = other.depth, true));
  return tree.some((other, index) => {
    if (other === element || !other.box || !contains(other.box, centre(box)) || around.includes(other)) return false;
    if (inside.has(other)) return isControl(other) || other.role === element.role;
    const isBackdrop = index < at && isInside(box, other.box) && !TARGET_ROLES.includes(other.role);
    return !isBackdrop && !(other.caption && other.name === element.name);
  });
}

/** Whether an element can be seen; `unknown` where only the pixels can tell. */
export function visibilityOf(
  element: Element,
  { window, tree, stack }: { window: WindowInfo; tree: Element[]; stack: WindowInfo[] },
): "shown" | "covered" | "unknown" {
  const { box } = element;
  if (!box || isCovered(element, window, stack)) return "covered";
  if (topmostAt(stack, centre(box))?.id !== window.id) {
    return element.floating || POPUP_ROLES.includes(element.role) ? "shown" : "unknown";
  }
  if (element.floating) return "shown";
  return isOverlapped(element, box, tree) ? "unknown" : "shown";
}
