import { DeskError } from "../../../backends/errors.ts";
import { focusedIn } from "../../../backends/subtree.ts";
import type { Element } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import { Missed } from "../input/missed.ts";
import { aim, clickAt } from "./aim.ts";
import { describeElement } from "./describe.ts";
import type { Handle } from "./handle.ts";
import { describeWindow } from "../windows/find.ts";
import { isControl, ITEM_ROLES } from "./names.ts";

/** A click in one of these does nothing but put the caret there. */
const CLICK_ONLY_FOCUSES = ["text field", "password field", "spin button", "terminal"];

const [MOST_TABS, TAB_MS] = [200, 300];
/** Of Tab in one element, such as at the field and the button of a combo box. */
const MOST_STOPS = 3;

function isSelectedRow({ role, states }: Element): boolean {
  return ITEM_ROLES.includes(role) && states.includes("selected");
}

/** For a toolkit that gives the focus to nothing on request. With ctrl, Tab leaves a list or an editor. */
async function tabTo(handle: Handle): Promise<boolean> {
  if (!(await handle.handling()).isReachedByTab) return false;
  const visits = new Map<string | undefined, number>();
  const indexOf = (element: Element | undefined): number => handle.tree.findIndex(({ id }) => id === element?.id);
  await handle.lookAgain();
  const selected = new Set(handle.tree.filter(isSelectedRow).map(({ id }) => id));
  const isBack = indexOf(focusedIn(handle.tree)) > indexOf(handle.element);
  for (let tabs = 0; tabs < MOST_TABS && !handle.is("focused"); tabs++) {
    const holder = focusedIn(handle.tree);
    visits.set(holder?.id, (visits.get(holder?.id) ?? 0) + 1);
    if (holder && visits.get(holder.id)! > MOST_STOPS) return false;
    const takesTabs = ITEM_ROLES.includes(holder?.role ?? "") ||
      holder?.role === "text field" && (await handle.beside(holder).handling()).multiline;
    await handle.keys([`${takesTabs ? "ctrl+" : ""}${isBack ? "shift+" : ""}Tab`]);
    await handle.comesTo(async () => (await handle.lookAgain(), focusedIn(handle.tree)?.id !== holder?.id), TAB_MS);
    // Some lists select whichever row the focus comes to.
    for (const row of handle.tree.filter(isSelectedRow)) {
      if (row.id === handle.element.id || selected.has(row.id)) continue;
      handle.context.note(`Tab went to ${describeElement(row)} on its way to ${handle.described}, and selected that.`);
    }
  }
  return handle.is("focused");
}

/**
 * Returns once keys would reach the element. An app grants the focus inside a window that does not have the keyboard
 * just as readily, so both are asked.
 */
export async function takeFocus(handle: Handle): Promise<void> {
  const [{ desk, element }, wasDisabled] = [handle, handle.is("disabled")];
  const hasFocus = async (): Promise<boolean> => {
    if (!await handle.refresh()) throw handle.gone();
    if (handle.is("disabled") && !wasDisabled) {
      throw new Missed(`${handle.described} was disabled as it took the focus`);
    }
    return handle.is("focused");
  };
  await handle.activate();
  if (!element.floating && !handle.is("focused") && (await desk.focused())?.popup) {
    throw new DeskError("wrong_window", `Keys for ${handle.described} would reach the menu that is open`, {
      hint: "Choose from that menu, or close it with `ccdesk key` Escape.",
    });
  }
  await handle.reveal();
  let isFocused = await hasFocus() || await handle.request({ type: "focus" }) && await handle.comesTo(hasFocus);
  if (!isFocused && (CLICK_ONLY_FOCUSES.includes(element.role) || handle.is("editable"))) {
    const point = await aim(handle);
    if (point instanceof DeskError) throw point;
    // A spin button's middle may be its minus button.
    const { x, width } = handle.element.box!;
    await clickAt(handle, element.role === "spin button" ? { x: x + Math.min(6, width >> 1), y: point.y } : point);
    isFocused = await handle.comesTo(hasFocus);
    if (!isFocused) {
      handle.context.note(`A click did not focus ${handle.described}, and may have reached something else.`);
    }
  }
  if (!isFocused && isControl(element) && sameWindow(await desk.focused(), handle.window)) {
    isFocused = await tabTo(handle);
  }
  const receiver = await desk.focused();
  if (!sameWindow(receiver, handle.window)) {
    const holder = receiver ? describeWindow(receiver) : "no window";
    throw new DeskError("wrong_window", `Keys for ${handle.described} would reach ${holder}`, {
      hint: "Look at that window with `ccdesk tree`: it may be a dialog that needs an answer.",
    });
  }
  if (isFocused) return;
  throw new DeskError("no_effect", `${handle.described} did not take the keyboard focus`, {
    hint: "Not everything can have it. Try `ccdesk click-element`, or reach it with `ccdesk key` Tab.",
  });
}

export async function bringIntoView(handle: Handle): Promise<void> {
  if (!handle.isSheetCell || !handle.is("offscreen")) return await handle.reveal();
  // Calc moves its cursor on request, but its view only by this key.
  await takeFocus(handle);
  await handle.keys(["ctrl+BackSpace"]);
  await handle.lookAgain();
}
