// Which elements a name, or `role:name`, means.
import { DeskError } from "../../../backends/errors.ts";
import { fold, nearest } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";

export { subtreeOf } from "../../../backends/subtree.ts";

export interface Wanted {
  /** Any of these; null for any role. */
  roles: readonly string[] | null;
  /** Null for any name. */
  name: string | null;
}

export const TOGGLE_ROLES: readonly string[] = ["check box", "radio button", "switch", "toggle button"];
export const FIELD_ROLES: readonly string[] = [
  "text field",
  "password field",
  "spin button",
  "combo box",
  "slider",
  "date field",
];
export const PRESSABLE_ROLES: readonly string[] = ["button", "link", "tab", "menu", "menu item", ...TOGGLE_ROLES];
export const ITEM_ROLES: readonly string[] = ["list item", "tree item", "cell", "row", "column header", "row header"];
export const VIEW_ROLES: readonly string[] = ["table", "tree", "list"];
const OTHER_ROLES = ["alert", "calendar", "canvas", "dialog", "document", "group", "heading", "image", "label", "list"]
  .concat("menu bar", "progress bar", "status bar", "table", "terminal", "tool bar", "tooltip", "tree", "video");

/** By spelling without spaces: the printed roles, and what HTML, ARIA and the toolkits call them. */
const ROLES = new Map<string, readonly string[]>([
  ...[...FIELD_ROLES, ...PRESSABLE_ROLES, ...ITEM_ROLES, ...OTHER_ROLES].map((role): [string, string[]] => {
    return [role.replaceAll(" ", ""), [role]];
  }),
  ...Object.entries({
    button: ["button", "toggle button"],
    pushbutton: ["button"],
    radio: ["radio button"],
    field: FIELD_ROLES,
    entry: ["text field"],
    textbox: ["text field"],
    text: ["text field"],
    password: ["password field"],
    combo: ["combo box"],
    select: ["combo box"],
    option: ["menu item", "list item"],
    pagetab: ["tab"],
    tablecell: ["cell"],
  }),
]);

export function parseWanted(text: string): Wanted {
  if (text.trim() === "") {
    // Most often an unset shell variable, which must not come to mean whichever element has no name.
    throw new DeskError("usage", "The element is named by an empty text", {
      hint: "Give a ref from `ccdesk tree`, a name, or role:name.",
    });
  }
  const colon = text.indexOf(":");
  const roles = colon > 0 ? ROLES.get(text.slice(0, colon).toLowerCase().replace(/[\s_-]/g, "")) : undefined;
  return roles ? { roles, name: text.slice(colon + 1).trim() || null } : { roles: null, name: text };
}

/** What a text would be with its role spelt right, where it starts with nearly one. */
export function withNearestRole(text: string): string | undefined {
  const [, given, name] = text.match(/^([^:]+):(.*)/s) ?? [];
  const [role] = given && !parseWanted(text).roles ? nearest(given.replace(/[\s_-]/g, ""), ROLES.keys()) : [];
  return role && `${role}:${name}`;
}

const SHORTCUT =
  /\s*[([]((ctrl|alt|shift|super|meta|cmd|f\d+\b)[^)\]]*|esc(ape)?|enter|return|del(ete)?|backspace)[)\]]$/;

/** Without what decorates a name: dots, a colon, the star of a required field, a shortcut in brackets. */
function bare(name: string): string {
  return fold(name).replace(SHORTCUT, "").replace(/(\s*(\.\.\.|[:*]))+$/, "");
}

/** Those with that name, exactly if any has it so. A part never matches: "Save" must not come to mean "Don't Save". */
export function withName<Named>(candidates: Named[], name: string, nameOf: (candidate: Named) => string): Named[] {
  const exact = candidates.filter((candidate) => nameOf(candidate) === name);
  if (exact.length > 0) return exact;
  const wanted = bare(name);
  return wanted === "" ? [] : candidates.filter((candidate) => bare(nameOf(candidate)) === wanted);
}

export function isControl({ role }: Element): boolean {
  return FIELD_ROLES.includes(role) || PRESSABLE_ROLES.includes(role);
}

export function isExpander({ role, states }: Element): boolean {
  return role === "toggle button" && (states.includes("collapsed") || states.includes("expanded"));
}

/** A control wins over a row that holds it, and both over the label or the group of the same name. */
function bestMatches(elements: Element[], { roles, name }: Wanted): Element[] {
  const suitable = roles ? elements.filter(({ role }) => roles.includes(role)) : elements;
  if (name === null) return suitable;
  for (const isOfRank of [isControl, ({ role }: Element) => ITEM_ROLES.includes(role), () => true]) {
    const matches = withName(suitable.filter(isOfRank), name, (element) => element.name);
    if (matches.length > 0) return matches;
  }
  return [];
}

export function matchElements(elements: Element[], wanted: Wanted): Element[] {
  const matches = bestMatches(elements, wanted);
  if (matches.length > 0) return matches;
  const aliased = bestMatches(elements.flatMap((each) => each.alias ? [{ ...each, ...each.alias }] : []), wanted);
  return elements.filter(({ id }) => aliased.some((each) => each.id === id));
}

/** Where a window has no table, its tree view is the one. */
export function treesAsTables(all: Element[]): Element[] {
  const hasTable = all.some(({ role }) => role === "table");
  return hasTable ? all : all.map((each) => each.role === "tree" ? { ...each, role: "table" } : each);
}
