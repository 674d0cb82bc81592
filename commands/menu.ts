import { DeskError, isDeskError, passOver, toDeskError } from "../backends/errors.ts";
import { centre, contains } from "../backends/geometry.ts";
import { quote } from "../backends/text.ts";
import type { Element } from "../backends/types.ts";
import { isPopupOf } from "../safety/windows/family.ts";
import * as arg from "./kit/args.ts";
import { defineCommand } from "./kit/define.ts";
import { actOn } from "./shared/elements/act_on.ts";
import { closeMenus } from "./shared/elements/close_menus.ts";
import { matchElements, subtreeOf } from "./shared/elements/names.ts";
import { giveFocusBack } from "./shared/elements/focus_back.ts";
import { Handle } from "./shared/elements/handle.ts";
import { inWindow } from "./shared/input/options.ts";
import { newSince } from "./shared/elements/opened.ts";
import { sinceThen } from "./shared/input/element_change.ts";
import { inputOptions, waitOptions } from "./shared/options.ts";
import { press } from "./shared/elements/press.ts";
import { findWindow, windowSummary } from "./shared/windows/find.ts";

/** A popover's items are buttons, and so is what opens a menu in a header bar. */
const ITEM_ROLES = ["menu", "menu item", "button", "toggle button", "check box", "radio button"];

const [FADE_MS, SUBMENU_MS] = [600, 600];

function itemsInside(elements: Element[], opener: Element): Element[] {
  return subtreeOf(elements, opener.id).slice(1);
}

/** What an opener has put on show: the items inside it, or where a toolkit keeps those elsewhere, all that is new. */
function openedBy({ element, tree }: Pick<Handle, "element" | "tree">): (elements: Element[]) => Element[] {
  const fresh = newSince(tree);
  return (elements) => {
    const inside = itemsInside(elements, element);
    return inside.length > 0 ? inside.filter(({ depth }) => depth === inside[0].depth) : fresh(elements);
  };
}

/** One that has lost its grab to another stays on the screen. */
async function showsPopup({ desk, window }: Handle): Promise<boolean> {
  const [focused, stack] = await Promise.all([desk.focused(), desk.stack()]);
  return !!focused?.popup || stack.some((each) => isPopupOf(each, window));
}

/** Some of an app's submenus close again on the release of the click that opened them. */
async function insistOnSubmenu(item: Handle, among: ReturnType<typeof openedBy>): Promise<void> {
  const isOpen = await item.comesTo(async () => (await item.lookAround(), among(item.tree).length > 0), SUBMENU_MS);
  if (isOpen || item.element.role !== "menu") return;
  // On any other item, that key would go on to the bar's next menu.
  const probe = await item.located.elements.probe(item.element, item.context.signal);
  if ((await probe?.glance())?.isSelected) await item.keys(["Right"]);
}

/** An item may be disabled by its own doing, as Undo is, but then its menu closes. */
async function requireClosed(item: Handle): Promise<void> {
  const hasGone = async (): Promise<boolean> => !await item.refresh() || item.element.box === null;
  if (await item.comesTo(hasGone, FADE_MS)) return;
  throw new DeskError("no_effect", `${item.described} was disabled as it was chosen, and its menu stayed open`, {
    hint: "The app may have missed the choice. Look with `ccdesk tree` before you choose it again.",
  });
}

export default defineCommand({
  name: "menu",
  summary: "Choose an item from a window's menus",
  details: "Dots after a name may be left out. The first item may be a button that opens a menu. When an item is not " +
    "there, the menus are closed again and the error lists those that are.",
  args: {
    ...inputOptions,
    window: arg.text("The window", "W"),
    items: arg.list("The menu, any submenus, and the item", "ITEM"),
    ...waitOptions,
  },
  positional: ["window", "items"],
  examples: [["Mousepad", "File", "Save As"], ["active", "View", "Zoom", "Zoom In"]],
  touches: { input: true },
  tool: { name: "menu", standard: false, listed: { window: "", items: 'Such as ["File", "Save As"]' } },
  check({ items }) {
    if (items.length > 0 && items.every((item) => item.trim() !== "")) return;
    throw new DeskError("usage", "A menu item's name is missing or empty", {
      hint: 'Name each in turn: File "Save As".',
    });
  },
  async run({ window: selector, items }, context) {
    const window = await findWindow(selector, context);
    const opened: { handle: Handle; among: ReturnType<typeof openedBy> }[] = [];
    const onItem = <Result>(name: string, act: (item: Handle) => Promise<Result>): Promise<Result> => {
      const among = opened.at(-1)?.among ?? ((all: Element[]) => {
        const menus = all.filter(({ role }) => role === "menu" || role === "menu item");
        return matchElements(menus, { roles: null, name }).length > 0 ? menus : all;
      });
      return actOn({ element: name, window: window.id }, context, { roles: ITEM_ROLES, literal: true, among }, act);
    };
    try {
      for (const name of items.slice(0, -1)) {
        await onItem(name, async (handle) => {
          // Before the press, whose own checks may read the tree with the menu in it.
          const among = openedBy(handle);
          handle.isOpener = true;
          // Pressing a menu that is open would close it.
          if (itemsInside(handle.tree, handle.element).length === 0) await press(handle);
          opened.push({ handle, among });
          if (handle.element.floating) await insistOnSubmenu(handle, among);
        });
      }
      return await onItem(items[items.length - 1], async (item) => {
        const [element, before] = [await item.summary(), item.tree];
        const pressed = await press(item);
        if (pressed.since === "disabled") await requireClosed(item);
        // Only then is the app asked: it may be busy with what was chosen.
        const mayBeMenu = item.element.role.startsWith("menu") && await showsPopup(item);
        const isOpen = mayBeMenu &&
          await item.lookAgain().then(
            () => openedBy({ element: item.element, tree: before })(item.tree).length > 0,
            passOver(context.signal),
          );
        // GTK 4 makes an item anew when it is renamed.
        const isInItsPlace = ({ id, role, box }: Element): boolean =>
          !!box &&
          (id === item.element.id || role === item.element.role && contains(box, centre(item.element.box ?? box)));
        const isStillShown = mayBeMenu && !isOpen && item.tree.some(isInItsPlace);
        if (isStillShown && pressed.outcome !== "confirmed") {
          context.note("The menu is still open, so the app may have missed the choice.");
        }
        if (isOpen && itemsInside(item.tree, item.element).length === 0 && item.tree.some(isInItsPlace)) {
          context.note("If what opened is not its submenu, that may have taken the click.");
        }
        return { element, ...pressed, ...isOpen && { menu_open: true }, window: windowSummary(window) };
      });
    } catch (error) {
      const [first] = opened;
      if (!first || !isDeskError(error)) throw error;
      const handle = first.handle.forCleanUp();
      const closing = closeMenus(handle, (tree) => first.among(tree).length > 0).then(() => giveFocusBack(handle));
      const remark = await closing.catch((failure) => `The menu may still be open: ${toDeskError(failure).message}.`);
      throw remark ? error.with({ message: `${error.message.replace(/\.$/, "")}. ${remark}` }) : error;
    }
  },
  text({ window, menu_open, since }, { items }) {
    const path = `${items.map((item) => quote(item, 60)).join(" > ")}${inWindow(window)}`;
    return menu_open
      ? `Opened ${path}. It is a menu, and stays open: choose from it, or press Escape.`
      : `Chose ${path}${sinceThen(since)}`;
  },
});
