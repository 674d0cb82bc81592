// Sets a cell of a table that is no spreadsheet, or the check box of a row.
import { centre } from "../../../backends/geometry.ts";
import { typeableText } from "../../../backends/keys.ts";
import type { Element } from "../../../backends/types.ts";
import { focusedIn, subtreeOf } from "../../../backends/subtree.ts";
import { type Filled, notTaken } from "./filled.ts";
import type { Handle } from "./handle.ts";
import { FIELD_ROLES, TOGGLE_ROLES } from "./names.ts";
import { clickOn } from "./press.ts";

const EDITOR_MS = 400;

/** The control inside a row or a cell, or else a nameless check box that stands before it in its row. */
export function controlOf({ tree, element }: Handle, isToggle: boolean): Element | undefined {
  const roles = isToggle ? [...TOGGLE_ROLES, ...FIELD_ROLES] : FIELD_ROLES;
  const inside = subtreeOf(tree, element.id).slice(1).filter(({ role }) => roles.includes(role));
  if (inside.length > 0 || !isToggle) return inside.length === 1 ? inside[0] : undefined;
  const before = tree[tree.findIndex(({ id }) => id === element.id) - 1];
  const isBeside = before?.box && element.box &&
    Math.abs(centre(before.box).y - centre(element.box).y) < element.box.height / 2;
  return isBeside && before.role === "check box" && before.name === "" ? before : undefined;
}

/** The table, tree or list that it is in. */
export function viewOf({ tree, element }: Handle): Element | undefined {
  const before = tree.slice(0, tree.findIndex(({ id }) => id === element.id));
  return before.findLast(({ role, depth }) => depth < element.depth && ["table", "tree", "list"].includes(role));
}

export async function tickRow(row: Handle, wanted: boolean, text: string): Promise<Filled> {
  const holdsIt = async (): Promise<boolean> => await row.refresh() && row.is("checked") === wanted;
  if (await holdsIt()) return { verified: true, typed: false };
  using _seat = await row.desk.holdSeat();
  await clickOn(row);
  if (!await holdsIt()) await row.keys(["space"]);
  if (await row.comesTo(holdsIt)) return { verified: true, typed: false };
  throw notTaken(row, text, String(!wanted), "It may have no check box, or one that cannot be changed.");
}

/** Opens its editor as a person would: by F2, or by a second click. Enter could also run the row. */
export async function editCell(cell: Handle, text: string): Promise<Filled> {
  if (/[\t\n]/.test(text)) throw notTaken(cell, text, await cell.text(), "A tab or a line break would leave the cell.");
  const { elements } = cell.located;
  const known = new Set(cell.tree.map(({ id }) => id));
  const view = viewOf(cell);
  // An editor may be in no tree. Its table then loses the focus.
  const hasEditor = async (): Promise<boolean> => {
    await cell.lookAgain();
    const focused = focusedIn(cell.tree);
    if (focused && !known.has(focused.id) && FIELD_ROLES.includes(focused.role)) return true;
    return cell.window.active && cell.tree.some(({ id, states }) => id === view?.id && !states.includes("focused")) &&
      (await cell.handling()).hidesEditors;
  };
  using _seat = await cell.desk.holdSeat();
  await clickOn(cell);
  if (!await hasEditor()) await cell.keys(["F2"]);
  if (!await cell.comesTo(hasEditor, EDITOR_MS)) await clickOn(cell);
  if (!await cell.comesTo(hasEditor, EDITOR_MS)) throw notTaken(cell, text, await cell.text(), "It opens no editor.");
  await cell.typeOverFocus(typeableText(text));
  await cell.keys(["Return"]);
  let held: string | null = null;
  const holdsIt = async (): Promise<boolean> =>
    (held = await elements.text(cell.element.id, cell.context.signal) ?? "") === text;
  if (await cell.comesTo(holdsIt)) return { verified: true, typed: true };
  if (await hasEditor()) await cell.keys(["Escape"]);
  throw notTaken(cell, text, held);
}
