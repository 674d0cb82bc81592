// Chromium goes on calling a row disabled that was pointed at while its list was, until the row gets the focus.
import { encloses, focusedIn } from "../../../backends/subtree.ts";
import type { Handle } from "./handle.ts";
import { ITEM_ROLES } from "./names.ts";

const ANSWER_MS = 300;

async function isInDisabledList({ element, tree, located, context }: Handle): Promise<boolean> {
  const list = tree.findLast((other) => other.id !== element.id && encloses(tree, other, element));
  const glance = list && await (await located.elements.probe(list, context.signal))?.glance();
  return glance?.isEnabled === false;
}

/** Asks the page afresh about a row that is about to be refused. If it is disabled indeed, the focus goes back. */
export async function provesEnabled(row: Handle): Promise<boolean> {
  const { element, tree, window } = row;
  if (![...ITEM_ROLES, "tab"].includes(element.role) || element.floating || !window.active) return false;
  if (!(await row.handling()).focusesFirst || await isInDisabledList(row)) return false;
  if (!await row.request({ type: "focus" })) return false;
  if (await row.comesTo(async () => await row.refresh() && !row.is("disabled"), ANSWER_MS)) return true;
  const holder = focusedIn(tree);
  if (holder) await row.beside(holder).request({ type: "focus" });
  return false;
}
