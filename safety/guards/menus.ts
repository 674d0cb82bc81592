// An open menu takes the keys and lies over other elements, and toolkits then give the focus to nothing or leave it behind.
import type { Element } from "../../backends/types.ts";
import type { Facts } from "../facts.ts";
import { sameApp } from "../family.ts";

/** The items of the receiver's open menus, outermost first. The tree is read only when one may be open. */
export async function openMenuItems(facts: Facts): Promise<Element[]> {
  const [receiver] = await facts.receivers() ?? [];
  if (!receiver) return [];
  const showsPopup = (await facts.view.stack()).some((each) => each.kind === "popup" && sameApp(each, receiver));
  if (!showsPopup && await facts.focusedElement()) return [];
  return (await facts.tree() ?? []).filter(({ floating, role }) => floating && role === "menu item");
}

/** What an Enter or a Space would press. Undefined when that cannot be told. */
export async function keyTarget(facts: Facts): Promise<Element | undefined> {
  const isHighlighted = ({ states }: Element): boolean => states.includes("selected") || states.includes("focused");
  return (await openMenuItems(facts)).findLast(isHighlighted) ?? await facts.focusedElement();
}
