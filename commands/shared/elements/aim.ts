// Where a real click would reach an element, and nothing else.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { contains, intersect, isInside, sameBox } from "../../../backends/geometry.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { until } from "../../../backends/os/wait.ts";
import { encloses, subtreeOf } from "../../../backends/subtree.ts";
import type { Box, Element, Point } from "../../../backends/types.ts";
import { isBrowser } from "../../../backends/window_state.ts";
import { isPopupOf } from "../../../safety/windows/family.ts";
import { covered, menuInTheWay, Missed } from "../input/missed.ts";
import { nextFrame } from "../input/app_frames.ts";
import { type Clicked, type How, PLAIN_CLICK } from "../input/watched_click.ts";
import { isControl, isExpander, ITEM_ROLES, PRESSABLE_ROLES } from "./names.ts";
import { describeElement } from "./describe.ts";
import type { Handle } from "./handle.ts";
import { describeWindow } from "../windows/find.ts";
import { showsMenu } from "./opened.ts";
import { hasLostGrab, popupHolding } from "./own_popup.ts";
import { viewAt } from "./scope.ts";

/** As shares of the box, from the middle outwards. */
const SPOTS = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.2], [0.5, 0.8]];

/** No two lines of text fit in fewer pixels. */
const ONE_LINE = 22;
const ARROW = 16;
const [BAR_PX, LEAST_PX, ASIDE_PX] = [16, 8, 12];

/** The control or dialog that may take a click at that point instead: one of those inside it, or one laid over it. */
function rivalAt({ element, tree }: Handle, point: Point): Element | undefined {
  const index = tree.findIndex(({ id }) => id === element.id);
  const isDialog = ({ role }: Element): boolean => role === "dialog" || role === "alert";
  // One that is drawn inside the window lies over the window's own controls.
  const layer = tree.findLast((each) => isDialog(each) && encloses(tree, each, element));
  return tree.find((other, at) => {
    if (at === index || !other.box || !contains(other.box, point) || other.states.includes("disabled")) return false;
    // Swing makes a table's cell anew for each look.
    if (index < 0 && other.role === element.role && element.box && sameBox(other.box, element.box)) return false;
    // Rows scroll beneath their headers.
    if (other.role === "column header" && ITEM_ROLES.includes(element.role)) return !encloses(tree, element, other);
    if (!isDialog(other) && (!isControl(other) || layer && !encloses(tree, layer, other))) return false;
    // What comes earlier in a tree mostly lies beneath, but of two buttons it may be either. A field under one is not in its way.
    const areButtons = [element, other].every(({ role }) => PRESSABLE_ROLES.includes(role));
    const isBeneath = at < index && !areButtons ||
      !!element.box && isInside(element.box, other.box) && other.role === "text field";
    return !isBeneath && !encloses(tree, other, element) &&
      !(element.role === "date field" && other.role === "spin button");
  });
}

/** The part of a row or a cell in whose middle a click counts. */
export function livePart(box: Box, { element, tree, window }: Handle): Box {
  // For a moment Qt's list ignores a click within 9 pixels of the one that opened it, which was in the middle.
  if (element.floating && element.role === "list item") {
    return { ...box, width: box.width - Math.min(box.width >> 1, 2 * ASIDE_PX) };
  }
  // A scroll bar may float over the last row or column of a view, and widens as the pointer comes. No tree lists it.
  const view = viewAt(tree, box)?.box;
  if (!view || element.floating || isBrowser(window)) return box;
  const clear = (start: number, length: number, edge: number): number =>
    start + length / 2 < edge - BAR_PX ? length : Math.min(length, Math.max(LEAST_PX, edge - BAR_PX - start));
  return {
    ...box,
    width: clear(box.x, box.width, view.x + view.width),
    height: clear(box.y, box.height, view.y + view.height),
  };
}

async function solidPart(handle: Handle): Promise<Box | null> {
  const { role, box } = handle.element;
  const isGroup = role === "check box" && subtreeOf(handle.tree, handle.element.id).slice(1).some(isControl);
  // Its box takes in what it holds, and the room beside its title. Only the arrow or the tick is sure to answer.
  if (box && (isGroup || isExpander(handle.element))) return intersect(box, { ...box, width: ARROW, height: ARROW });
  if (box && ITEM_ROLES.includes(role)) return livePart(box, handle);
  if (role !== "link" || !box || box.height <= ONE_LINE) return box;
  // Firefox works out where letters are only once it has been asked.
  const options = { limitMs: stretched(handle.reactionMs), signal: handle.context.signal };
  const letter = await until(async () => (await handle.handling()).firstLetter ?? undefined, options);
  return letter && box.height > 1.5 * letter.height && intersect(letter, box) || box;
}

/** What a click at that point would reach instead, by the handle's last look. */
async function obstacleAt(handle: Handle, point: Point): Promise<DeskError | undefined> {
  const { element, desk, window, tree, described } = handle;
  const [hit, stack] = await Promise.all([desk.windowAt(point), desk.stack()]);
  const popups = stack.filter((other) => isPopupOf(other, window));
  const menu = element.floating && popupHolding(element, tree, popups);
  // Wayland does not tell of popups.
  const isMenuOpen = hit?.popup || showsMenu(tree, popups.length > 0 || desk.address.backend !== "x11");
  if (isMenuOpen && !element.floating && element.role !== "menu") return menuInTheWay(described);
  if (hit?.id !== (menu || window).id) return covered(described, hit ? describeWindow(hit) : "the desktop");
  if (menu && popups.length > 1 && await hasLostGrab(menu, handle, popups)) return menuInTheWay(described);
  const rival = element.floating ? undefined : rivalAt(handle, point);
  // Boxes do not say which is on top, and a browser can be asked.
  const isOnTop = rival && !encloses(tree, element, rival) &&
    await handle.located.elements.isOverlaid(element.id, point, handle.context.signal) === false;
  return rival && !isOnTop ? covered(described, describeElement(rival)) : undefined;
}

/** The point to click, with the window brought forward and the element scrolled to; or why there is none. */
export async function aim(handle: Handle): Promise<Point | DeskError> {
  if (!handle.window.active || !handle.window.shown) await handle.activate();
  // A page that has only just come has no places yet.
  const isPlaced = (): boolean => handle.element.box !== null || handle.is("offscreen");
  if (!isPlaced() && !handle.element.floating && isBrowser(handle.window)) {
    await handle.comesTo(async () => (await handle.lookAgain(), isPlaced()));
  }
  await handle.reveal();
  return await clearPoint(handle);
}

/** As `aim`, with all left as it is. */
export async function clearPoint(handle: Handle): Promise<Point | DeskError> {
  const box = await solidPart(handle);
  if (!box) {
    const cause = handle.is("offscreen") ? "it could not be scrolled into view" : "its app does not say where it is";
    return new DeskError("unavailable", `Cannot click ${handle.described}: ${cause}`, {
      hint: "Bring it into view with `ccdesk scroll`, or find it with `ccdesk click-text`.",
    });
  }
  const onScreen = intersect(box, { x: 0, y: 0, ...await handle.desk.size() });
  if (!onScreen) {
    return new DeskError("outside", `${handle.described} is off the screen`, {
      hint: "Bring it in with `ccdesk window move`.",
    });
  }
  let first: DeskError | undefined;
  for (const [across, down] of SPOTS) {
    const point = {
      x: onScreen.x + Math.floor(onScreen.width * across),
      y: onScreen.y + Math.floor(onScreen.height * down),
    };
    const obstacle = await obstacleAt(handle, point);
    if (!obstacle) return point;
    first ??= obstacle;
  }
  return first!;
}

/** Clicks a point that `aim` gave. What gets in the way only now is a miss: another point or route may still do. */
export function clickAt(handle: Handle, point: Point, how = PLAIN_CLICK): Promise<Clicked> {
  const isClear = async (): Promise<void> => {
    const obstacle = await obstacleAt(handle, point);
    if (obstacle) throw Missed.by(obstacle);
  };
  return handle.click(point, isClear, how);
}

/** A row or a tab acts on the press. If it is not selected afterwards, another may have come in its place. */
export async function requireNoOtherSelected(handle: Handle, { since, hasGone, isSelected }: Clicked): Promise<void> {
  const { element: { name, role }, tree, located, context } = handle;
  const hasChanged = since || hasGone;
  if (isSelected || !hasChanged && isSelected === undefined || role !== "tab" && !ITEM_ROLES.includes(role)) return;
  if (hasGone) await nextFrame(handle.desk, handle.window, context.signal);
  const now = (await located.elements.tree({}, context.signal).catch(passOver(context.signal)))?.elements ?? [];
  const isShown = (elements: Element[], name: string, { selected }: { selected: boolean }): boolean =>
    elements.some((each) => each.role === role && each.name === name && each.states.includes("selected") === selected);
  const other = now.find((each) =>
    each.name !== name && isShown([each], each.name, { selected: true }) &&
    isShown(tree, each.name, { selected: false })
  );
  if (!isShown(now, name, { selected: false })) return;
  if (!other) {
    if (hasGone) context.note("The row was made anew and is not selected, so it may have missed the click.");
    return;
  }
  const instead = `${describeElement(other)} is selected instead`;
  // An app may also answer a click on one row by selecting another.
  if (!hasChanged) return context.note(`${handle.described} was clicked, and ${instead}.`);
  throw new DeskError("no_effect", `${handle.described} changed as it was clicked, and ${instead}`, {
    hint: "Look with `ccdesk tree` before you go on.",
  });
}

/** For a click that should have selected its row. */
export function noteUnselectedRow(handle: Handle, { isSelected }: Clicked, { button, count }: How): void {
  const isPlainRow = ["list item", "tree item"].includes(handle.element.role);
  if (!isPlainRow || isSelected !== false || handle.is("selected") || count > 1 || button === "right") return;
  handle.context.note("The row is not selected. If its list has a selection, something else may have taken the click.");
}
