// Keys that press a control which does not have the focus: its mnemonic, and Enter for a dialog's default button. A tree
// names neither, so each control that could be the one counts.
import { passOver } from "../../backends/errors.ts";
import { subtreeOf } from "../../backends/subtree.ts";
import { fold } from "../../backends/text.ts";
import type { Element, WindowInfo } from "../../backends/types.ts";
import type { Facts } from "../facts/facts.ts";
import type { Stretch } from "../facts/keystrokes.ts";
import { keyTarget, openMenuItems } from "../facts/menus.ts";

/** These take the click on whatever is inside them. */
export const CONTROL = /^((toggle |radio )?button|link|check box|switch|menu item)$/;
const KEEPS_ENTER = /^(button|link|menu item|terminal)$/;

export interface Reach {
  /** Undefined where the window has no tree. */
  labels: string[] | undefined;
  /** Reads like "if it is the default button". */
  condition: string;
}

function isDialog(window: WindowInfo | null | undefined): window is WindowInfo {
  return !!window && window.kind !== "popup" && (window.kind === "dialog" || window.owner !== null);
}

function enabledNames(elements: Element[]): string[] {
  return elements.filter(({ states }) => !states.includes("disabled")).map(({ name }) => name);
}

/** A page's access keys need not be letters of its labels, and most that an agent sends there are the browser's own. */
function outsidePages(tree: Element[]): Element[] {
  const inside = new Set(tree.filter(({ role }) => role === "document").flatMap(({ id }) => subtreeOf(tree, id)));
  return tree.filter((element) => !inside.has(element));
}

/** The controls whose mnemonics the keys can be. Null for keys that can be none, undefined without a tree. */
async function listeners({ modifiers }: Stretch, facts: Facts): Promise<Element[] | null | undefined> {
  if (modifiers.includes("ctrl") || modifiers.includes("super")) return null;
  if (!modifiers.includes("alt")) {
    // An open menu takes the bare letter, and so does Qt's message box.
    const items = await openMenuItems(facts);
    if (items.length > 0) return items;
    const [receiver] = await facts.receivers() ?? [];
    if (!isDialog(receiver) || (await facts.focusedElement())?.role !== "button") return null;
  }
  const tree = await facts.tree();
  return tree && outsidePages(tree).filter(({ role }) => CONTROL.test(role));
}

async function byMnemonic(stretch: Stretch, facts: Facts): Promise<Reach | undefined> {
  if (!/[\p{L}\p{N}]/u.test(stretch.letters)) return undefined;
  const controls = await listeners(stretch, facts);
  if (controls === null) return undefined;
  const letters = new Set(fold(stretch.letters).match(/[\p{L}\p{N}]/gu));
  const labels = controls && enabledNames(controls).filter((name) => [...fold(name)].some((each) => letters.has(each)));
  return { labels, condition: "if that key is its mnemonic" };
}

async function keepsEnter(target: Element, stretch: Stretch, window: WindowInfo, facts: Facts): Promise<boolean> {
  if (KEEPS_ENTER.test(target.role) || target.floating) return true;
  if (target.role === "combo box") return await facts.showsPopup();
  // Ctrl+Enter is how a dialog is accepted from a field of several lines.
  if (target.role !== "text field" || stretch.modifiers.includes("ctrl")) return false;
  const handling = facts.view.elements(window).then((elements) => elements.handling(target.id, facts.signal));
  return (await handling.catch(passOver(facts.signal, "timeout", "stale", "unavailable")))?.multiline === true;
}

async function byDefault(stretch: Stretch, facts: Facts): Promise<Reach | undefined> {
  if (!stretch.enters) return undefined;
  const [receiver] = await facts.receivers() ?? [];
  if (!isDialog(receiver)) return undefined;
  const target = await keyTarget(facts);
  if (target && await keepsEnter(target, stretch, receiver, facts)) return undefined;
  const buttons = (await facts.tree())?.filter(({ role }) => role === "button");
  return { labels: buttons && enabledNames(buttons), condition: "if it is the default button" };
}

/** Undefined for keys that reach only the element with the focus. */
export async function reachOf(stretch: Stretch, facts: Facts): Promise<Reach | undefined> {
  return await byDefault(stretch, facts) ?? await byMnemonic(stretch, facts);
}
