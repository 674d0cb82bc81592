// What to say of a name that matches nothing.
import { DeskError } from "../../../backends/errors.ts";
import { fold, nearest, quote } from "../../../backends/text.ts";
import type { Element, Tree, WindowInfo } from "../../../backends/types.ts";
import { describeWindow } from "../windows/find.ts";
import { describeElement } from "./describe.ts";
import { isControl, ITEM_ROLES, matchElements, type Wanted } from "./names.ts";
import { describeTarget, type Target } from "./target.ts";

export const MOST_LISTED = 8;
const LONGEST_COMPLETION = 120;
const BEYOND = {
  none: "A list has more rows than can be seen without scrolling.",
  some: "A list has more rows than could be searched.",
  all: "A list has more rows, which were all searched.",
};

/** How much of the lists was scrolled through. */
export type Sought = "all" | "some";

export interface Search {
  target: Target;
  window: WindowInfo;
  wanted: Wanted;
  /** The roles that the command can work with. */
  roles?: readonly string[];
  sought?: Sought;
}

/** The one name that the wanted one is a part of, as it would have to be given. */
function completionOf(named: Element[], { wanted, roles }: Search): string | undefined {
  const part = fold(wanted.name ?? "");
  const longer = named.filter(({ role, name, caption }) =>
    !caption && ((wanted.roles ?? roles)?.includes(role) ?? true) && fold(name) !== part && fold(name).includes(part)
  );
  const usable = longer.filter((each) => isControl(each) || ITEM_ROLES.includes(each.role));
  const [only, other] = new Set((usable.length > 0 ? usable : longer).map(({ role, name }) => `${role}:${name}`));
  return part !== "" && other === undefined && only?.length <= LONGEST_COMPLETION ? only : undefined;
}

/** `candidates` are those of `searched` that it could have been. */
export function notFound(search: Search, searched: Tree, candidates: Element[]): DeskError {
  const { target, window, wanted: { name }, roles, sought } = search;
  const named = candidates.filter((element) => element.name !== "");
  const near = nearest(name ?? "", named.map((element) => element.name));
  const similar = named.filter((element) => near.includes(element.name));
  const instead = similar.length > 0 ? similar : named.filter((each) => roles?.includes(each.role) ?? isControl(each));
  const listed = instead.slice(0, MOST_LISTED).map(describeElement).join(", ") +
    (instead.length > MOST_LISTED ? ", …" : "");
  const partly = searched.partial?.length
    ? ` ${BEYOND[sought ?? "none"]}`
    : searched.hasOffscreen
    ? " Not all that is out of view was searched."
    : "";
  const none = `No ${roles ? "suitable " : ""}element matches ${describeTarget(target)} in ${describeWindow(window)}.`;
  const completion = completionOf(named, search);
  if (completion) {
    const hint = "A part of a name never matches: give all of it.";
    return new DeskError("not_found", `Did you mean ${quote(completion)}? ${none}${partly}`, {
      hint,
      details: { completion },
    });
  }
  return new DeskError(
    "not_found",
    none + (listed && ` ${similar.length > 0 ? "Nearest" : "It has"}: ${listed}.`) + partly,
    {
      hint: roles && name && matchElements(named, { roles: null, name }).length > 0
        ? "What has that name is of another kind. Press it with `ccdesk click-element`, and type with `ccdesk type`."
        : roles && !name && window.kind === "dialog"
        ? "That is a dialog. Answer or close it first, or name another window."
        : searched.blanks?.length
        ? "See the names with `ccdesk tree`, or wait longer with --timeout. For words that are in no tree, use `ccdesk click-text`."
        : "See the names with `ccdesk tree`, or wait longer with --timeout.",
    },
  );
}
