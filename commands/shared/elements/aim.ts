// Where a real click would reach an element, and nothing else.
import { DeskError } from "../../../backends/errors.ts";
import { contains, intersect, pad, sameBox } from "../../../backends/geometry.ts";
import { until } from "../../../backends/os/wait.ts";
import type { Box, Element, Point } from "../../../backends/types.ts";
import { sameApp } from "../../../safety/windows/family.ts";
import { isControl, subtreeOf } from "./names.ts";
import { describeElement } from "./describe.ts";
import type { Handle } from "./handle.ts";
import { describeWindow } from "../windows/find.ts";

/** As shares of the box, from the middle outwards. */
const SPOTS = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.2], [0.5, 0.8]];

/** An item may reach a little past its popup, or be scrolled partly out of it. */
const POPUP_SLACK = 16;

/** No two lines of text fit in fewer pixels. */
const ONE_LINE = 22;

function isInside(inner: Box | null, outer: Box): boolean {
  const shared = inner && intersect(inner, outer);
  return shared !== null && sameBox(shared, inner!);
}

function encloses(tree: Element[], outer: Element, inner: Element): boolean {
  return subtreeOf(tree, outer.id).some(({ id }) => id === inner.id);
}

/** The control or dialog that may take a click at that point instead: one of those inside it, or one laid over it. */
function rivalAt({ element, tree }: Handle, point: Point): Element | undefined {
  const index = tree.findIndex(({ id }) => id === element.id);
  return tree.find((other, at) => {
    if (at === index || !other.box || !contains(other.box, point) || other.states.includes("disabled")) return false;
    if (!isControl(other) && other.role !== "dialog" && other.role !== "alert") return false;
    // What comes earlier in a tree lies beneath, and a field under a button is not in its way.
    const isBeneath = at < index || isInside(element.box, other.box) && other.role === "text field";
    return !isBeneath && !encloses(tree, other, element) &&
      !(element.role === "date field" && other.role === "spin button");
  });
}

function covered(handle: Handle, by: string): DeskError {
  return new DeskError("wrong_window", `A click on ${handle.described} would reach ${by}, which covers it`, {
    hint: "Look at what covers it with `ccdesk screenshot`, and move or close that first.",
  });
}

async function solidPart(handle: Handle): Promise<Box | null> {
  const { role, box } = handle.element;
  if (role !== "link" || !box || box.height <= ONE_LINE) return box;
  // Firefox works out where letters are only once it has been asked.
  const options = { limitMs: handle.reactionMs, signal: handle.context.signal };
  const letter = await until(async () => (await handle.handling()).firstLetter ?? undefined, options);
  return letter && box.height > 1.5 * letter.height && intersect(letter, box) || box;
}

async function aimNow(handle: Handle): Promise<Point | DeskError> {
  const { element, desk, window } = handle;
  const box = await solidPart(handle);
  if (!box) {
    const cause = handle.is("offscreen") ? "it could not be scrolled into view" : "its app does not say where it is";
    return new DeskError("unavailable", `Cannot click ${handle.described}: ${cause}`, {
      hint: "Bring it into view with `ccdesk scroll`, or find it with `ccdesk click-text`.",
    });
  }
  const [size, stack] = await Promise.all([desk.size(), desk.stack()]);
  const popups = stack.filter((other) => other.kind === "popup" && sameApp(other, window));
  const menu = element.floating && popups.find(({ buffer }) => isInside(box, pad(buffer, POPUP_SLACK)));
  // A tooltip is a popup too, but holds only a label. Wayland does not tell of popups.
  const isMenuOpen = (popups.length > 0 || desk.address.backend !== "x11") &&
    handle.tree.some(({ floating, role }) => floating && role !== "label" && role !== "tooltip");
  if (isMenuOpen && !element.floating && element.role !== "menu") {
    return new DeskError("wrong_window", `A click on ${handle.described} would only close the menu that is open`, {
      hint: "Choose from that menu, or close it with `ccdesk key` Escape.",
      details: { menu: true },
    });
  }
  const onScreen = intersect(box, { x: 0, y: 0, ...size });
  if (!onScreen) {
    return new DeskError("outside", `${handle.described} is off the screen`, {
      hint: "Bring it in with `ccdesk window move`.",
    });
  }
  let obstacle: DeskError | undefined;
  for (const [across, down] of SPOTS) {
    const point = {
      x: onScreen.x + Math.floor(onScreen.width * across),
      y: onScreen.y + Math.floor(onScreen.height * down),
    };
    const hit = await desk.windowAt(point);
    const rival = element.floating ? undefined : rivalAt(handle, point);
    if (hit?.id !== (menu ?? window).id) obstacle ??= covered(handle, hit ? describeWindow(hit) : "the desktop");
    else if (rival) obstacle ??= covered(handle, describeElement(rival));
    else if (await handle.located.elements.isOverlaid(element.id, point, handle.context.signal)) {
      return covered(handle, "another part of the page");
    } else return point;
  }
  return obstacle!;
}

/** The point to click, with the window brought forward and the element scrolled to; or why there is none. */
export async function aim(handle: Handle): Promise<Point | DeskError> {
  if (!handle.window.active || !handle.window.shown) await handle.activate();
  await handle.reveal();
  return await aimNow(handle);
}
