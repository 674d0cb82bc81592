// Presses an element by the route that is safe for it.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { centre } from "../../../backends/geometry.ts";
import { encloses } from "../../../backends/subtree.ts";
import { until, withDeadline } from "../../../backends/os/wait.ts";
import { quote } from "../../../backends/text.ts";
import type { Glance, Handling, News, NewsFeed, Point, Probe } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { FRAME_MS } from "../input/app_frames.ts";
import { type Change, changeBetween } from "../input/element_change.ts";
import { Missed } from "../input/missed.ts";
import { notePassingName } from "../input/restless.ts";
import { PLAIN_CLICK } from "../input/watched_click.ts";
import { aim, clickAt, noteUnselectedRow, requireNoOtherSelected } from "./aim.ts";
import { closeMenus } from "./close_menus.ts";
import { describeElement } from "./describe.ts";
import { isExpander, PRESSABLE_ROLES } from "./names.ts";
import { bringIntoView, takeFocus } from "./focusing.ts";
import type { Handle } from "./handle.ts";
import { watchLeftField } from "./left_field.ts";

/** `action` is the app's own, asked for over the accessibility bus. */
export type Pressed =
  & { outcome?: "confirmed"; since?: Change }
  & (
    | { route: "click"; clicked: Point }
    | { route: "action"; activated: true; action: string }
    | { route: "key"; activated: true; key: string }
  );

/** What the toolkits call a plain press. */
const PRESSES = /^(click|press|toggle|jump|check|uncheck|select|switch|showmenu|open|activate|dodefault)$/i;

const FOCUS_MS = 300;
/** Qt shows a button as pressed for 100 ms before it acts. */
const ACTION_MS = 200;

export async function clickOn(handle: Handle, how = PLAIN_CLICK): Promise<Pressed> {
  if (handle.isSheetCell) await bringIntoView(handle);
  const point = await aim(handle);
  if (point instanceof DeskError) throw point;
  return await click(handle, point, how);
}

async function click(handle: Handle, point: Point, how = PLAIN_CLICK): Promise<Pressed> {
  const wasSelected = handle.is("selected");
  const clicked = await clickAt(handle, point, how);
  const { since, isSelected } = clicked;
  const pressed = { route: "click", clicked: point, ...since && { since } } as const;
  if (isSelected && !wasSelected) return { ...pressed, outcome: "confirmed" };
  await requireNoOtherSelected(handle, clicked);
  noteUnselectedRow(handle, clicked, how);
  return pressed;
}

async function pressKey(handle: Handle, key: string): Promise<Pressed> {
  await takeFocus(handle);
  using interruptions = await handle.desk.watchInterruptions(handle.window);
  await handle.keys([key], { presses: true });
  if (!handle.isOpener && /^(button|link)$/.test(handle.element.role) && interruptions?.hasHappened()) {
    handle.context.note("Something took the keyboard as the key went out, and may have got it.");
  }
  return { route: "key", activated: true, key };
}

/** An app runs an action a little later, on whatever the element has become by then. */
async function changeAfterAction(
  probe: Probe,
  feed: NewsFeed,
  first: Glance,
  context: Context,
): Promise<Change | undefined> {
  const [{ signal }, names] = [context, [] as News["names"]];
  const letGo = until(async () => {
    const [now, news] = await Promise.all([probe.glance(), feed.latest()]);
    names.push(...news.names);
    return now?.isHeld ? undefined : now;
  }, { limitMs: ACTION_MS, signal, everyMs: FRAME_MS });
  // The app may be busy with what was pressed.
  const busy = (): DeskError => new DeskError("timeout", "The app is busy with the action");
  const now = await withDeadline(letGo, ACTION_MS, signal, busy).catch(passOver(signal));
  const change = now && changeBetween(first, now);
  if (change !== "renamed") notePassingName(first, names, context);
  return change === "gone" ? undefined : change ?? undefined;
}

async function invoke(handle: Handle, handling: Handling, action: string): Promise<Pressed | undefined> {
  const { located, element, context: { signal } } = handle;
  const probe = await located.elements.probe(element, signal);
  using feed = await probe?.listen();
  const first = await probe?.glance();
  if (!await handle.request({ type: "invoke", action })) return undefined;
  // Where a state will tell of the press, `withEffect` waits for that.
  if (!showsPress(handle)) await probe?.catchUp();
  const since = probe && feed && first ? await changeAfterAction(probe, feed, first, handle.context) : undefined;
  if (handle.element.role === "menu item" && action === handling.actionLeavingMenuOpen) {
    await closeMenus(handle, (tree) => tree.some(({ role, floating }) => floating && role === "menu item"));
  }
  return { route: "action", activated: true, action, ...since && { since } };
}

async function stepToItem(handle: Handle): Promise<Pressed> {
  using _seat = await handle.desk.holdSeat();
  const highlighted = (): string | undefined =>
    handle.tree.findLast(({ floating, states }) => floating && states.includes("focused"))?.id;
  await handle.lookAround();
  for (let left = handle.tree.filter(({ floating }) => floating).length; left > 0 && !handle.is("focused"); left--) {
    const before = highlighted();
    await handle.keys(["Down"]);
    await handle.comesTo(async () => (await handle.lookAround(), highlighted() !== before), FOCUS_MS);
  }
  if (!handle.is("focused")) throw notSelected(handle);
  await handle.keys(["Return"], { presses: true });
  return { route: "key", activated: true, key: "Return" };
}

function notSelected({ described }: Handle): DeskError {
  return new DeskError("no_effect", `${described} could not be selected in its menu`, {
    hint: "Find it with `ccdesk screenshot`, or reach it with `ccdesk key` Down.",
  });
}

/** A toolkit's boxes for the items of a menu can be far off, as on Wayland, and a click would choose another. */
async function chooseWithoutClick(handle: Handle, handling: Handling, action: string | undefined): Promise<Pressed> {
  if (handling.menuAwaitsInput && action === handling.actionLeavingMenuOpen) return await stepToItem(handle);
  const pressed = action !== undefined && handling.invoke === "safe" && await invoke(handle, handling, action);
  if (pressed) return pressed;
  const isSelected = async (): Promise<boolean> => await handle.refresh() && handle.is("selected");
  if (!await invoke(handle, handling, "select") || !await handle.comesTo(isSelected)) throw notSelected(handle);
  await handle.keys(["Return"], { presses: true });
  return { route: "key", activated: true, key: "Return" };
}

/** A page's action goes through a backdrop, where a person's click would not. */
async function noteDialogOver({ tree, element, located, context }: Handle): Promise<void> {
  const dialog = tree.findLast(({ role }) => role === "dialog");
  if (!dialog || !element.box || encloses(tree, dialog, element)) return;
  if (!await located.elements.isOverlaid(element.id, centre(element.box), context.signal)) return;
  context.note(`It lies behind the ${describeElement(dialog)}, which has not been answered.`);
}

async function pressOnce(handle: Handle, handling: Handling): Promise<Pressed> {
  const { role, box } = handle.element;
  const action = handling.actions.find((name) => PRESSES.test(name));
  if (action !== undefined && handling.invoke === "best") {
    await handle.reveal();
    await noteDialogOver(handle);
    const noteLeftField = watchLeftField(handle);
    // A page in a window that is not in use hears nothing of the focus.
    if (
      handling.focusesFirst && handle.window.active && !handle.is("focused") && await handle.request({ type: "focus" })
    ) {
      await handle.comesTo(
        async () => !await handle.refresh() || handle.is("focused") || handle.is("disabled"),
        FOCUS_MS,
      );
      await noteLeftField();
    }
    const pressed = await invoke(handle, handling, action);
    if (pressed) return pressed;
  }
  if (
    handle.element.floating && role.startsWith("menu") &&
    (handle.desk.address.backend !== "x11" || !box && !handle.is("offscreen"))
  ) {
    return await chooseWithoutClick(handle, handling, action);
  }
  const point = await aim(handle);
  if (!(point instanceof DeskError)) {
    return await click(handle, point);
  }
  // A second list over an open menu would pass its keys on to that.
  if (role === "combo box" && point.details.menu) throw point;
  const pressed = action !== undefined && handling.invoke === "safe" && await invoke(handle, handling, action);
  if (pressed) return pressed;
  // An open menu would take the key, and what cannot be scrolled to may be hidden.
  if (handle.element.floating || role === "menu" || point.details.menu || handle.is("offscreen")) throw point;
  // Tab selects the rows that it passes, and what is in the way may go.
  const hasRows = handle.tree.some(({ role }) => role === "list item");
  if (handling.isReachedByTab && hasRows && point.name === "wrong_window" && !handle.is("focused")) {
    throw Missed.by(point);
  }
  return await pressKey(handle, role === "link" ? "Return" : "space");
}

/** Whether its states will tell if a press took effect. Some pages mark none of their tabs as selected. */
function showsPress(handle: Handle): boolean {
  const { role } = handle.element;
  if (role !== "tab") {
    return isExpander(handle.element) || role === "check box" || role === "switch" ||
      role === "radio button" && !handle.is("checked");
  }
  return !handle.is("selected") && handle.tree.some((other) => {
    return other.role === "tab" && other.depth === handle.element.depth && other.states.includes("selected");
  });
}

/** A button, check box, radio button, link, tab or menu item is pressed even when it is covered; the rest is clicked. */
export async function press(handle: Handle): Promise<Pressed> {
  const { role } = handle.element;
  if (!PRESSABLE_ROLES.includes(role) && role !== "combo box") return await clickOn(handle);
  return await withEffect(handle, async () => await pressOnce(handle, await handle.handling()));
}

/** Where a press must change the element's state, waits for that. */
export async function withEffect<Result extends object>(
  handle: Handle,
  pressIt: () => Promise<Result>,
): Promise<Result & { outcome?: "confirmed"; since?: Change }> {
  const [{ role, name }, before, mustChange] = [handle.element, handle.marks, showsPress(handle)];
  const pressed = await pressIt();
  if (!mustChange) return pressed;
  if (await handle.comesTo(async () => !await handle.refresh() || handle.marks !== before)) {
    const renamed = handle.element.name !== name && { since: "renamed" } as const;
    if (handle.marks !== before) return { ...pressed, ...renamed, outcome: "confirmed" };
    handle.context.note(`${handle.described} went before it showed a change, so it may have missed the press.`);
    return pressed;
  }
  const state = before || (role === "tab" ? "not selected" : "not checked");
  throw new DeskError("no_effect", `${handle.described} was pressed, but is still ${state}`, {
    hint: "The app may have refused it. Look with `ccdesk tree` before you press it again.",
    details: "route" in pressed ? { ...pressed } : {},
  });
}

/** One of the element's own actions, by name. */
export async function runAction(handle: Handle, wanted: string): Promise<Pressed> {
  const handling = await handle.handling();
  const { actions } = handling;
  const action = actions.find((name) => name.toLowerCase() === wanted.toLowerCase());
  if (action === undefined) {
    const offered = actions.length > 0 ? `It has ${actions.map((name) => quote(name)).join(", ")}` : "It has none";
    throw new DeskError("not_found", `${handle.described} has no action ${quote(wanted)}. ${offered}`, {
      hint: "Leave the action out for a plain press.",
      details: { actions },
    });
  }
  // These run the app's own code, which may open a modal dialog, so real input stands in for them.
  if (handling.invoke === "unsafe" && PRESSES.test(action)) {
    if (action !== "activate") return await press(handle);
    return handle.element.role.endsWith("field")
      ? await pressKey(handle, "Return")
      : await clickOn(handle, { button: "left", count: 2 });
  }
  const pressed = await invoke(handle, handling, action);
  if (pressed) return pressed;
  throw new DeskError("no_effect", `The app turned down the action ${quote(action)} on ${handle.described}`, {
    hint: "Leave the action out for a plain press.",
  });
}

/** The end of a result's sentence. */
export function describeRoute(pressed: Pressed): string {
  if (pressed.route === "click") return `by a click at ${pressed.clicked.x},${pressed.clicked.y}`;
  return pressed.route === "key" ? `by focus and ${pressed.key}` : `by its action ${quote(pressed.action)}`;
}
