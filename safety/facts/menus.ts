// An open menu takes the keys and lies over other elements, and toolkits then give the focus to nothing or leave it behind.
import type { Element } from "../../backends/types.ts";
import type { Facts } from "./facts.ts";

/** The items of the receiver's open menus, outermost first. The tree is read only when one may be open. */
export async function openMenuItems(facts: Facts): Promise<Element[]> {
  if (!await facts.showsPopup() && await facts.focusedElement()) return [];
  return (await facts.tree() ?? []).filter(({ floating, role }) => floating && role === "menu item");
}

/** Qt, GTK 4 and Chromium keep a field's context menu out of the tree. Over a button, a popup is its tooltip. */
export async function showsUnlistedMenu(facts: Facts): Promise<boolean> {
  if (!await facts.showsPopup() || (await openMenuItems(facts)).length > 0) return false;
  return (await facts.focusedElement())?.role.endsWith("field") ?? true;
}

/** What an Enter or a Space would press. Undefined when that cannot be told. */
export async function keyTarget(facts: Facts): Promise<Element | undefined> {
  if (await showsUnlistedMenu(facts)) return undefined;
  const isHighlighted = ({ states }: Element): boolean => states.includes("selected") || states.includes("focused");
  return (await openMenuItems(facts)).findLast(isHighlighted) ?? await facts.focusedElement();
}
