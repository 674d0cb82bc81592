// The search for an element that no tree has until something is scrolled.
import type { Element } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { candidatesIn, containersIn, type DrawnRowQuest, type Look } from "./look.ts";
import { FIELD_ROLES, isControl, ITEM_ROLES, matchElements, parseWanted, VIEW_ROLES, type Wanted } from "./names.ts";
import type { Sought } from "./not_found.ts";
import { allWithin } from "./scope.ts";

type Seeking = Element | true | Sought | undefined;

const ROW_PARTS = [...ITEM_ROLES, "label", "check box"];

export function mayBeInRow(roles: Wanted["roles"]): boolean {
  return (roles ?? ITEM_ROLES).some((role) => ROW_PARTS.includes(role));
}

/** Undefined where the target cannot be a drawn row, which has only its words. */
export function drawnRowQuest(look: Look, { name, roles }: Wanted, deadline: number): DrawnRowQuest | undefined {
  const { target: { within, is }, window, tree: { drawnRows: views = [] }, options } = look;
  const mayBeOne = (within ?? is) === undefined && views.length > 0 && mayBeInRow(roles ?? options.roles ?? null);
  return name && mayBeOne ? { window, views, name, deadline } : undefined;
}

/** A field that is named by the label beside it may have no place, and so no name, until it is in view. */
async function revealLabel(
  { window, elements, tree, options, signal }: Look,
  { name, roles }: Wanted,
): Promise<boolean> {
  if (!tree.hasOffscreen || !options.reveal || !roles?.some((role) => FIELD_ROLES.includes(role))) return false;
  const all = (await elements.tree({ offscreen: true }, signal)).elements;
  const isUnnamedField = (each: Element): boolean => each.name === "" && roles.includes(each.role);
  const label = matchElements(all, { name, roles: ["label"] }).find((each) => each.states.includes("offscreen"));
  if (!label || !all.some(isUnnamedField)) return false;
  await options.reveal({ window, elements, element: label, tree: tree.elements });
  return true;
}

/** As `seek`, and also true once the row that it is within has been scrolled to. Undefined where nothing was tried. */
export async function seekOutOfView(
  look: Look,
  wanted: Wanted,
  deadline: number,
  context: Context,
): Promise<Seeking> {
  const { window, elements, tree, options, signal } = look;
  const partial = (options.among?.(tree.elements) ?? tree.elements).filter(({ id }) => tree.partial?.includes(id));
  const seekIn = async (lists: Element[], { name, roles }: Wanted): Promise<Seeking> =>
    name && lists.length > 0 && mayBeInRow(roles)
      ? await (await import("./seek.ts")).seek(lists, { window, elements, name, deadline }, context)
      : undefined;
  const { within } = look.target;
  // The name is in view, and means something that this command cannot work with.
  const isOtherKind = (each: Element): boolean => isControl(each) || VIEW_ROLES.includes(each.role);
  if (
    !wanted.roles && (within ?? look.target.is) === undefined &&
    matchElements(candidatesIn(look, tree.elements), wanted).some(isOtherKind)
  ) return undefined;
  const own = { ...wanted, roles: wanted.roles ?? options.roles ?? null };
  if (within === undefined) return await revealLabel(look, own) || await seekIn(partial, own);
  const shown = containersIn(look, tree.elements);
  if (shown.length > 0) {
    return await seekIn(allWithin(tree.elements, shown).filter((each) => partial.includes(each)), own);
  }
  // What is level with a cell shows only once that has a place.
  const hidden = tree.hasOffscreen
    ? containersIn(look, (await elements.tree({ offscreen: true }, signal)).elements)
    : [];
  const container = hidden[0] ?? await seekIn(partial, parseWanted(within));
  if (typeof container !== "object") return container;
  await options.reveal?.({ window, elements, element: container, tree: tree.elements });
  return true;
}
