// What a node says and holds. Each role is asked only for what it can have.
import type { Details } from "../types.ts";
import type { Remote } from "./application.ts";
import { EMBEDDED, type Node, TEXT_LIMIT } from "./node.ts";
import type { Reference } from "./objects.ts";
import { FIELDS, has, PLAIN_LIST, roleOf, roleSet } from "./roles.ts";

type Valued = Pick<Node, "path" | "role" | "states">;

const LABELLED_BY = 2;
const MOST_CHOICES = 500;
const TEXT_BLOCKS = roleSet("(block)", "(inline)", "label", "list item", "cell", "document", "group", "alert", "link");
const BLOCKS = roleSet("(block)", "heading", "list", "list item", "table", "row");
const OPTION_LISTS = roleSet("menu", "list");
const HINTED = roleSet(...FIELDS, "button", "toggle button", "check box", "radio button", "tooltip");
const LABELLED = roleSet(
  ...FIELDS,
  "check box",
  "radio button",
  "switch",
  "progress bar",
  "toggle button",
  "menu item",
);

/** Without the digits that single precision adds: a slider at 0.3 reports 0.30000001192092896. */
function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(7));
}

async function readNumber(remote: Remote, path: string): Promise<string | null> {
  const value = await remote.number(path);
  return value === undefined ? null : String(rounded(value));
}

async function labelOf(remote: Remote, path: string): Promise<string | undefined> {
  const relations = await remote.ask<[number, Reference[]][]>(path, "Accessible", "GetRelationSet") ?? [];
  return remote.pathOf(relations.find(([type]) => type === LABELLED_BY)?.[1][0]);
}

async function readLabel(remote: Remote, path: string): Promise<string> {
  const label = await labelOf(remote, path);
  // One that is marked as mere decoration has its text, and no name.
  return label ? await remote.name(label) || (await remote.text(label, TEXT_LIMIT) ?? "").replaceAll(EMBEDDED, "") : "";
}

async function withoutContent(remote: Remote, { path, name }: Node): Promise<string> {
  const label = await labelOf(remote, path) ?? await remote.parent(path);
  const words = (label && await remote.text(label, TEXT_LIMIT) || "").replaceAll(EMBEDDED, "").trim();
  return words && name.startsWith(words) ? words : name;
}

/** The object whose selection is a combo box's value. */
export async function selectionOf(remote: Remote, combo: string): Promise<string | undefined> {
  return await (remote.toolkitAt(combo).selectionOf?.(remote, combo) ?? combo);
}

/** Of a choice in a submenu, only that is said to be selected. But a combo box with no name is called as its choice. */
async function choiceUnder(remote: Remote, menu: string, comboName: string): Promise<string | null> {
  if (await remote.name(menu) === comboName) return comboName;
  const found = await Promise.all((await remote.children(menu)).map((item) => choiceUnder(remote, item, comboName)));
  return found.find((name) => name !== null) ?? null;
}

async function ownText(remote: Remote, path: string): Promise<string> {
  return (await remote.text(path, TEXT_LIMIT + 1))?.replaceAll(EMBEDDED, "") ?? "";
}

/** A page's combo box that takes several choices shows them in a plain list, each with a mark to take it out. */
export async function chipsOf(remote: Remote, combo: string): Promise<string[] | undefined> {
  const list = remote.toolkitAt(combo).isBrowser && await remote.childAt(combo, 0);
  if (!list || await remote.role(list) !== PLAIN_LIST) return undefined;
  const names = await Promise.all((await remote.children(list)).map((item) => remote.name(item)));
  return names.map((name) => name.replace(/^\s*×|×\s*$/g, "").trim()).filter(Boolean);
}

async function readChoice(remote: Remote, { path, states }: Valued): Promise<string | null> {
  const own = remote.toolkitAt(path).readChoice;
  if (has(states, "editable")) return await remote.text(path, TEXT_LIMIT + 1) ?? await own?.(remote, path) ?? null;
  if (own) return own(remote, path);
  const list = await selectionOf(remote, path);
  const chosen = list && await remote.askPath(list, "Selection", "GetSelectedChild", "i", 0);
  if (chosen) {
    const [name, role] = await Promise.all([remote.name(chosen), remote.role(chosen)]);
    return roleOf(role ?? 0) === "menu" ? await choiceUnder(remote, chosen, await remote.name(path)) : name;
  }
  if (!list || list === path) return list ? "" : await ownText(remote, path);
  const number = await remote.role(list) ?? 0;
  if (OPTION_LISTS.has(roleOf(number))) {
    return (number === PLAIN_LIST && await chipsOf(remote, path) || undefined)?.join(", ") ??
      await ownText(remote, path);
  }
  // While it is open, a page's holds its choices too.
  return (await fieldText(remote, path, TEXT_LIMIT + 1, OPTION_LISTS))?.trim() ??
    await fieldText(remote, list, TEXT_LIMIT + 1) ??
    "";
}

/** A rich text keeps each paragraph, link and picture as an object of its own. */
export async function fieldText(
  remote: Remote,
  path: string,
  limit = Infinity,
  leftOut = roleSet(),
): Promise<string | null> {
  const own = await remote.text(path, limit);
  if (!own?.includes(EMBEDDED)) return own ?? null;
  const children = await Promise.all((await remote.children(path)).map(async (child) => {
    const [role, count] = await Promise.all([
      remote.role(child).then((number) => roleOf(number ?? 0)),
      remote.childCount(child),
    ]);
    if (remote.app.toolkit.listsTextRuns && role === "(inline)" && count === 0) return [];
    if (leftOut.has(role)) return [{ isBlock: false, text: "" }];
    return [{ isBlock: BLOCKS.has(role), text: await fieldText(remote, child, limit) ?? "" }];
  }));
  const parts = children.flat();
  return own.split(EMBEDDED).reduce((all, after, at) => {
    const { isBlock = false, text = "" } = parts[at - 1] ?? {};
    if (!isBlock) return all + text + after;
    const isLast = at === parts.length && after === "";
    return `${all}${/[^\n]$/.test(all) ? "\n" : ""}${text.replace(/\n$/, "")}${isLast ? "" : "\n"}${after}`;
  });
}

export async function readValue(remote: Remote, node: Valued): Promise<string | null> {
  switch (node.role) {
    case "text field":
    case "terminal":
      return await fieldText(remote, node.path, TEXT_LIMIT + 1);
    case "spin button": {
      const text = await remote.text(node.path, TEXT_LIMIT);
      return text || has(node.states, "editable") && text !== undefined ? text ?? "" : readNumber(remote, node.path);
    }
    case "slider":
    case "progress bar":
      return readNumber(remote, node.path);
    case "combo box":
      return readChoice(remote, node);
    default:
      return null;
  }
}

async function readWords(remote: Remote, { path, role }: Node): Promise<Pick<Details, "description" | "placeholder">> {
  const [description, attributes] = await Promise.all([
    remote.get<string>(path, "Accessible", "Description"),
    FIELDS.has(role) ? remote.attributes(path) : undefined,
  ]);
  return {
    description: description || undefined,
    placeholder: attributes?.["placeholder-text"] || attributes?.placeholder || undefined,
  };
}

async function readHint(remote: Remote, node: Node): Promise<string> {
  const { description, placeholder } = await readWords(remote, node);
  return placeholder ?? description ?? "";
}

export async function readDetails(remote: Remote, node: Node): Promise<Details> {
  const isRanged = ["slider", "spin button", "progress bar"].includes(node.role);
  const [words, min, max, step] = await Promise.all([
    node.role.startsWith("(") ? {} : readWords(remote, node),
    ...isRanged
      ? ["MinimumValue", "MaximumValue", "MinimumIncrement"].map((name) => remote.get<number>(node.path, "Value", name))
      : [],
  ]);
  const hasRange = min !== undefined && max !== undefined && min < max;
  return { ...words, ...hasRange && { min: rounded(min), max: rounded(max) }, ...step && { step: rounded(step) } };
}

/** A page's drop-down may be a button that shows the choice, and is named by that and its label. */
async function readSelectButton(remote: Remote, node: Node): Promise<void> {
  if ((await remote.attributes(node.path)).haspopup !== "listbox") return;
  const [{ role, name }, value] = [node, (await fieldText(remote, node.path, TEXT_LIMIT) ?? "").trim()];
  const label = name.replace(value, "").trim();
  // With no label, its words may be what it is called.
  if (label && value && label !== name) {
    Object.assign(node, { role: "combo box", name: label, value, alias: { role, name } });
  }
}

/** For a combo box with nothing chosen, which may still go by its last choice. */
async function isNamedAsAChoice(remote: Remote, { path, name, value }: Node): Promise<boolean> {
  const menu = name !== "" && !value && await remote.childAt(path, 0);
  if (!menu || await remote.childCount(menu) > MOST_CHOICES) return false;
  return (await Promise.all((await remote.children(menu)).map((item) => remote.name(item)))).includes(name);
}

/** Fills in the node's name, label, text and value. `name` is given where it is known already. */
export async function readContent(remote: Remote, node: Node, inDocument: boolean, name?: string): Promise<void> {
  const toolkit = remote.toolkitAt(node.path);
  if (node.role === "text field" && await toolkit.hidesText?.(remote, node.path)) node.role = "password field";
  const { path, role } = node;
  const isBlock = inDocument ? TEXT_BLOCKS.has(role) : toolkit.labelsHaveText && role === "label";
  const hasName = !role.startsWith("(") || role === "(inline)";
  [node.name, node.text, node.value] = await Promise.all([
    name ?? (hasName ? remote.name(path) : ""),
    isBlock ? remote.textUpTo(path, -1).then((text) => text ?? null) : null,
    readValue(remote, node),
  ]);
  if (FIELDS.has(role) && toolkit.namesFieldsWithContent) node.name = await withoutContent(remote, node);
  if (role === "button" && has(node.states, "hasPopup") && inDocument) await readSelectButton(remote, node);
  // Without a name of its own, a combo box may give its choice.
  const mayBeChoice = role === "combo box" &&
    (node.name === node.value ||
      toolkit.namesComboByChoice && (await readLabel(remote, path) || await isNamedAsAChoice(remote, node)));
  if (mayBeChoice) [node.alias, node.name] = [{ role, name: node.name }, ""];
  toolkit.correctNode?.(node);
  if (node.name !== "" || role === "tab") return;
  const [label, hint] = await Promise.all([
    LABELLED.has(role) ? readLabel(remote, path) : "",
    HINTED.has(role) ? readHint(remote, node) : "",
  ]);
  if (mayBeChoice && label === node.value && toolkit.namesEmptyComboByLabel) node.value = "";
  // A tooltip may be HTML.
  [node.label, node.hint] = [mayBeChoice && label === node.value ? "" : label, hint.replace(/<\/?[a-z][^>]*>/gi, " ")];
  await toolkit.correctNameless?.(node, remote);
}
