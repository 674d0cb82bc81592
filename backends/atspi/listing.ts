// From an app's nodes to the short list that people and models read.
import { parseCell } from "../cell_ranges.ts";
import { shorten } from "../text.ts";
import type { Element } from "../types.ts";
import { asName, inReadingOrder, nameFields, type Placed, tickRows } from "./labels.ts";
import { EMBEDDED, findNode, keptApart, type Node, setApart, TEXT_LIMIT } from "./node.ts";
import { FIELDS, has, isUsable, NAMED_BY_CONTENT, type Role, roleSet } from "./roles.ts";

/** Worth a line only with a name. */
const NEED_A_NAME = roleSet(
  "group",
  "label",
  "heading",
  "image",
  "row",
  "tool bar",
  "menu bar",
  "status bar",
  "list item",
  "cell",
  "column header",
  "row header",
  "menu",
  "tooltip",
);
const WORDING = roleSet("label", "(inline)", "(block)");
const TOGGLES = roleSet("check box", "radio button", "switch", "toggle button", "menu item");
const HOLDERS = roleSet("combo box", "spin button");
const ROWS = roleSet("row", "list item", "tree item");
const SELECTABLE = roleSet("tab", "list item", "tree item", "cell", "row", "menu item");

function tidy(text: string): string {
  return text.replaceAll(EMBEDDED, " ").replace(/[^\S\n]+/g, " ").trim();
}

/** A block's text with its links and emphasis put back in their places. "" when it has no words of its own. */
export function wording({ text, children }: Node): string {
  if (text === null || !/[^\s\ufffc]/.test(text)) return "";
  const parts = text.split(EMBEDDED);
  // Chromium also lists each run of plain text as a child.
  const embedded = children.filter((child) => child.role !== "(inline)" || child.children.length > 0);
  const inline = (embedded.length === parts.length - 1 ? embedded : children).map((child) => {
    const words = child.role === "link" || child.role === "(inline)" ? wording(child) || child.name : " ";
    return child.isSetApart ? setApart(words) : words;
  });
  if (inline.length !== parts.length - 1) return tidy(text);
  return tidy(keptApart(parts.reduce((all, part, at) => all + inline[at - 1] + part)));
}

/** The words inside a node, leaving out those of other controls. */
export function wordsInside(node: Node): string {
  const parts = node.children.map((child) => {
    if (WORDING.has(child.role) || child.role === "cell") return wording(child) || child.name || wordsInside(child);
    // GTK 4 shows a drop-down's choice on a button inside it.
    if (node.role === "combo box" && child.role.endsWith("button")) return wordsInside(child) || child.name;
    return child.role === "group" || child.role.startsWith("(") ? wordsInside(child) : "";
  });
  return tidy([...new Set(parts)].join(" "));
}

function firstPartOf(node: Node): Node {
  return { ...node, children: node.children.slice(0, 1) };
}

/** A row of libadwaita that is a combo box has its title first, and its choice last. */
function choiceInRow(node: Node): Node | undefined {
  if (node.role !== "combo box" || node.ordered) return undefined;
  const labelsIn = (each: Node): Node[] =>
    each.floating !== node.floating ? [] : each.role === "label" ? [each] : each.children.flatMap(labelsIn);
  const [title, ...others] = node.children.slice(0, 1).flatMap(labelsIn);
  return title?.name === (node.name || node.label) ? others.at(-1) : undefined;
}

function popupsIn({ floating, children }: Node): Node[] {
  return children.flatMap((child) => child.floating !== floating ? [child] : popupsIn(child));
}

/** Spin buttons with only marks between them, as a page makes a date or a time. */
function isMadeOfParts(node: Node): boolean {
  const leaves = (each: Node): Node[] =>
    each.role.startsWith("(") && each.children.length > 0 ? each.children.flatMap(leaves) : [each];
  const parts = node.children.flatMap(leaves);
  return parts.filter(({ role }) => role === "spin button").length > 1 &&
    parts.every(({ role, name, text }) =>
      role.endsWith("button") || role === "text field" && has(node.states, "editable") ||
      role.startsWith("(") && !/\p{L}/u.test(text ?? name)
    ) &&
    !/\p{L}/u.test(node.text ?? "");
}

function printedRole(node: Node): Role {
  if (WORDING.has(node.role)) return "label";
  if (node.role === "group" && node.ordered && isMadeOfParts(node)) return "date field";
  if (node.role === "group" && wording(node) && !node.name) return "label";
  return node.role;
}

function nameOf(node: Node, role: Role, isSheetCell: boolean): string {
  if (role === "label") return wording(node) || (node.text === null ? tidy(node.name) : "");
  if (isSheetCell) return node.name;
  if (FIELDS.has(role)) return asName(tidy(node.name || node.label));
  const own = tidy(node.name || node.label);
  // Chromium runs a row's cells together, which makes one number of two.
  const cells = role === "row" ? node.children.map(({ name }) => tidy(name)).filter(Boolean) : [];
  if (cells.length > 1 && cells.join("").replaceAll(" ", "") === own.replaceAll(" ", "")) return cells.join(" ");
  // A notebook that shows no tabs has its page inside one that has no place.
  if (!NAMED_BY_CONTENT.has(role) || role === "tab" && !node.box && !node.ordered) return own;
  // In a page a cell or an item may hold whole sections, which are listed by themselves.
  const isContainer = node.text !== null && (role === "cell" || role === "list item");
  // An open expander holds its content after its title, and so does a button its popover. GTK 4 names them by it all.
  const isOpen = role === "toggle button" && (has(node.states, "expanded") || has(node.states, "hasPopup"));
  const title = isOpen ? findNode(node.children, (child) => child.role === "label")?.name : undefined;
  if (title && own.startsWith(`${title} `) && !node.ordered) return tidy(title);
  const titled = role === "toggle button" && has(node.states, "expanded")
    ? firstPartOf(node.children.length === 1 ? node.children[0] : node)
    : node;
  return isContainer ? wording(node) : own || wording(node) || wordsInside(titled) || tidy(node.hint);
}

function statesOf({ states, offscreen }: Node, role: Role): string[] {
  const isOn = has(states, "checked") || has(states, "pressed") && role !== "tab";
  const isControl = FIELDS.has(role) || NAMED_BY_CONTENT.has(role) || TOGGLES.has(role) || role === "menu";
  return Object.entries({
    focused: has(states, "focused"),
    checked: isOn && (TOGGLES.has(role) || role === "button" || role === "cell" || role.endsWith("item")),
    mixed: has(states, "indeterminate") && TOGGLES.has(role),
    selected: has(states, "selected") && SELECTABLE.has(role),
    expanded: has(states, "expanded"),
    collapsed: has(states, "expandable") && !has(states, "expanded") && role !== "combo box",
    // Chromium does not call a read-only field enabled.
    disabled: isControl && !isUsable(states, role),
    readonly: role === "text field" && (!has(states, "editable") || has(states, "readOnly")),
    required: has(states, "required"),
    invalid: has(states, "invalidEntry"),
    offscreen,
  }).flatMap(([state, holds]) => holds ? [state] : []);
}

/** A combo box or a spin button may have a text field inside it, which holds its value and its focus. */
export function innerField(outer: Node): Node | undefined {
  if (!HOLDERS.has(outer.role)) return undefined;
  return findNode(
    outer.children,
    // One in its popup searches the choices.
    ({ role, states, floating }) => role === "text field" && has(states, "editable") && floating === outer.floating,
  );
}

function toElement(node: Node, idPrefix: string, parent: Element | undefined): Element {
  const role = printedRole(node);
  const isSheetCell = node.key !== node.path;
  const field = innerField(node);
  // Browsers count an item's bullet as part of its text.
  const name = nameOf(node, role, isSheetCell).replace(/^[•◦▪■]\s*/, (bullet) => role === "list item" ? "" : bullet);
  const shownChoice = role === "combo box" ? choiceInRow(node)?.name ?? (wordsInside(firstPartOf(node)) || null) : null;
  // Its name is taken, so its own words would be lost, unless they are also its children.
  const hasOwnWords = role === "group" && name !== "" && !node.children.some((child) => child.role === "(inline)");
  const ownWords = hasOwnWords && wording(node) || null;
  const value = isSheetCell ? node.text : field?.value ?? node.value ?? shownChoice ?? ownWords;
  const element: Element = {
    id: idPrefix + node.key,
    role,
    name: shorten(name, TEXT_LIMIT),
    value: value && shorten(value, TEXT_LIMIT),
    states: statesOf(node, role),
    box: node.view,
    depth: parent ? parent.depth + 1 : 0,
  };
  if (role === "combo box" && (field || has(node.states, "editable"))) element.states.push("editable");
  const holdsFocus = HOLDERS.has(role) && findNode(node.children, ({ states }) => has(states, "focused"));
  if (holdsFocus && !element.states.includes("focused")) element.states.unshift("focused");
  const holdsParagraphs = node.children.some((child) => child.role === "(block)");
  if (role === "cell" && !isSheetCell && holdsParagraphs && parseCell(node.name)) element.addressed = true;
  const alias = node.alias ?? (node.role === "group" && role === "date field" ? { role: node.role, name } : undefined);
  if (alias) element.alias = alias;
  if (node.details) element.details = node.details;
  if (node.floating) element.floating = node.floating;
  if (element.name !== name || element.value !== value) element.clipped = true;
  return element;
}

/** Whether it only repeats, or is a mere part of, the element that it is in. */
function isRedundant(node: Node, element: Element, parent: Element | undefined): boolean {
  if (!parent) return false;
  const { role, name } = element;
  if (HOLDERS.has(parent.role as Role)) return !["menu", "menu item", "list", "list item", "cell"].includes(role);
  if (node.role === "(inline)" && node.children.length === 0 && parent.role === "label") return true;
  // Its keyboard shortcut.
  if (role === "label" && parent.role === "menu item") return true;
  if (role === "label" || role === "image" || role === "cell" && parent.role === "cell") {
    return !element.states.includes("checked") && parent.role !== "document" && !parent.addressed &&
        (NAMED_BY_CONTENT.has(parent.role as Role) || parent.role === "label"
          ? parent.name.includes(name)
          : parent.name === name) ||
      parent.role === "date field";
  }
  // A row that is a switch holds the one that is drawn.
  if (role === "switch") return parent.role === role && parent.name === name;
  // Qt may name a popup by its app.
  if (node.isPopup && /^menu( item)?$|button$/.test(parent.role)) return true;
  return role === "menu" && parent.role.startsWith("menu") && parent.role !== "menu bar" && node.name === "";
}

/** With `always`, the first nodes are listed even where they are anonymous: they were asked for. */
export function listElements(nodes: Node[], idPrefix: string, always = false): Element[] {
  const placed: Placed[] = [];
  const add = (node: Node, parent: Element | undefined, isAskedFor: boolean, outerRow?: string): void => {
    const element = toElement(node, idPrefix, parent);
    const row = ROWS.has(node.role) ? node.key : outerRow;
    if (row !== undefined) element.row = row;
    const role = element.role as Role;
    // GTK 4 wraps the button that opens a menu in another, which cannot be pressed.
    // Its trees wrap each row in one, which has the name of the row's check box and opens nothing.
    const [inner] = node.children;
    const isWrapper = inner && role.endsWith("button") &&
      (inner.role.endsWith("button") && !has(node.states, "focusable") ||
        role === "button" && !!findNode(node.children, (each) => each.role === "check box" && each.name === node.name));
    const hasCaret = has(node.states, "focused") && has(node.states, "editable");
    const isAnonymous = role.startsWith("(") || isWrapper || role === "tab" && element.name === "" && !node.box ||
      NEED_A_NAME.has(role) && element.name === "" && !element.states.includes("checked") && !hasCaret;
    const isListed = isAskedFor && !role.startsWith("(") || !isAnonymous && !isRedundant(node, element, parent);
    if (isListed) placed.push({ element, box: node.box, hint: isAskedFor ? "" : tidy(node.hint) });
    const parts = choiceInRow(node) ? popupsIn(node) : node.children;
    const children = node.ordered ? parts : inReadingOrder(parts);
    for (const child of children) add(child, isListed ? element : parent, false, row);
  };
  for (const node of nodes) add(node, undefined, always);
  nameFields(placed);
  tickRows(placed);
  return placed.map(({ element }) => element);
}
