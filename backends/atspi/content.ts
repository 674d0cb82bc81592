// What a node says and holds. Each role is asked only for what it can have.
import { isBrowser, pathOf, type Reference, type Remote } from "./application.ts";
import { EMBEDDED, type Node, TEXT_LIMIT } from "./node.ts";
import { FIELDS, has, roleSet, withState } from "./roles.ts";

const LABELLED_BY = 2;
const TEXT_BLOCKS = roleSet("(block)", "(inline)", "label", "list item", "cell", "document", "group", "alert", "link");
const HINTED = roleSet("button", "toggle button", "check box", "radio button");
const LABELLED = roleSet(...FIELDS, "check box", "radio button", "switch", "progress bar", "toggle button");

/** Without the digits that single precision adds: a slider at 0.3 reports 0.30000001192092896. */
function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
}

async function readNumber(remote: Remote, path: string): Promise<string | null> {
  const value = await remote.get<number>(path, "Value", "CurrentValue");
  return value === undefined ? null : formatNumber(value);
}

async function readLabel(remote: Remote, path: string): Promise<string> {
  const relations = await remote.ask<[number, Reference[]][]>(path, "Accessible", "GetRelationSet") ?? [];
  const label = pathOf(relations.find(([type]) => type === LABELLED_BY)?.[1][0]);
  return label ? remote.name(label) : "";
}

/** The object whose selection is a combo box's value: the box itself, or in a browser the list inside it. */
export async function selectionOf(remote: Remote, combo: string): Promise<string | undefined> {
  return isBrowser(remote.app) ? await remote.childAt(combo, 0) : combo;
}

async function readChoice(remote: Remote, { path, states }: Node): Promise<string | null> {
  if (has(states, "editable")) return await remote.text(path, TEXT_LIMIT + 1) ?? null;
  // Qt gives the choice as the name.
  if (remote.app.toolkit === "qt") return remote.name(path);
  if (remote.app.toolkit === "gtk4") return null;
  const list = await selectionOf(remote, path);
  const chosen = list && pathOf(await remote.ask(list, "Selection", "GetSelectedChild", "i", 0));
  if (chosen) return remote.name(chosen);
  return list === path ? "" : (await remote.text(path, TEXT_LIMIT + 1))?.replaceAll(EMBEDDED, "") ?? "";
}

async function readValue(remote: Remote, node: Node): Promise<string | null> {
  switch (node.role) {
    case "text field":
    case "terminal":
      return await remote.text(node.path, TEXT_LIMIT + 1) ?? null;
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

/** GTK 4 gives out the text of an entry that hides it. Only a question that goes by the layout gets what is drawn. */
export async function showsBullets(remote: Remote, path: string): Promise<boolean> {
  const [drawn, first] = await Promise.all([
    remote.ask<string>(path, "Text", "GetStringAtOffset", "iu", 0, 0),
    remote.text(path, 1),
  ]);
  return Boolean(first) && /^[●•∗✻*]$/.test(drawn ?? "") && drawn !== first;
}

/** Fills in the node's name, label, text and value. `name` is given where it is known already. */
export async function readContent(remote: Remote, node: Node, inDocument: boolean, name?: string): Promise<void> {
  const { toolkit } = remote.app;
  if (toolkit === "gtk4" && node.role === "text field" && await showsBullets(remote, node.path)) {
    node.role = "password field";
  }
  const { path, role } = node;
  // Elsewhere a label's name is its text.
  const isBlock = inDocument ? TEXT_BLOCKS.has(role) : toolkit === "libreoffice" && role === "label";
  const hasName = !role.startsWith("(") || role === "(inline)";
  [node.name, node.text, node.value] = await Promise.all([
    name ?? (hasName ? remote.name(path) : ""),
    isBlock ? remote.textUpTo(path, -1).then((text) => text ?? null) : null,
    readValue(remote, node),
  ]);
  // Without a name of its own, a GTK 4 widget gives that of its class, and a combo box its choice.
  const isClassName = (text: string): boolean => toolkit === "gtk4" && /^[A-Z][a-z]+([A-Z][a-z]+)+$/.test(text);
  const isWording = ["label", "menu item", "link"].includes(role) ||
    !/^(Gtk|Adw)/.test(node.name) && role.endsWith("button");
  if (!isWording && isClassName(node.name) || role === "combo box" && node.name === node.value) node.name = "";
  // GTK 4 repeats the words of a button that is labelled twice, as a dialog's are.
  if (toolkit === "gtk4" && role === "button") node.name = node.name.replace(/^(.+) \1$/, "$1");
  // Every tab of a GTK 4 notebook is called "Tab".
  if (toolkit === "gtk4" && role === "tab") [node.name, node.hint] = ["", node.name];
  if (toolkit === "qt" && role === "tab") {
    // Qt marks the current tab as focused, wherever the focus is.
    node.states = withState(withState(node.states, "selected", has(node.states, "focused")), "focused", false);
  }
  if (node.name !== "" || role === "tab") return;
  const [label, hint, action] = await Promise.all([
    LABELLED.has(role) ? readLabel(remote, path) : "",
    HINTED.has(role) ? remote.get<string>(path, "Accessible", "Description") : "",
    role === "cell" && toolkit === "gtk3" ? remote.ask<string>(path, "Action", "GetName", "i", 0) : "",
  ]);
  node.label = isClassName(label) && label.startsWith("Gtk") ? "" : label;
  // Qt's tooltips may be HTML.
  node.hint = hint?.replace(/<\/?[a-z][^>]*>/gi, " ") ?? "";
  if (action === "toggle") node.role = "check box";
}
