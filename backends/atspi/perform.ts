// The requests that change an app, and what each element offers.
import { isDeskError } from "../errors.ts";
import type { Box, ElementRequest, Handling } from "../types.ts";
import { isBrowser, Remote } from "./application.ts";
import { selectionOf } from "./content.ts";
import type { Frame } from "./frames.ts";
import { inspect, objectOf } from "./inspect.ts";
import { innerField } from "./listing.ts";
import { type Node, parseKey } from "./node.ts";
import { toScreen } from "./placement.ts";
import { beyondView, reveal } from "./reveal.ts";
import { has, roleOf } from "./roles.ts";

const MOST_OPTIONS = 5000;
/** Qt answers an action only once the modal dialog that it opened has closed. */
const ACTION_MS = 250;
/** A GTK 3 tab has no action: its notebook selects it. */
const SELECT_TAB = "select";
/** Offered by Chromium and Firefox on everything. */
const NOISE = /^(clickAncestor|showContextMenu|scroll[A-Z].*)$/;

async function actionNames(remote: Remote, path: string): Promise<string[]> {
  const count = await remote.get<number>(path, "Action", "NActions") ?? 0;
  // `GetActions` would be one call, but its names are translated.
  return Promise.all(Array.from({ length: count }, async (_, index) => {
    return await remote.ask<string>(path, "Action", "GetName", "i", index) ?? "";
  }));
}

async function optionsOf(remote: Remote, combo: string): Promise<{ path: string; name: string }[]> {
  const parts = await Promise.all((await remote.children(combo)).map(async (path) => {
    return ["menu", "list"].includes(roleOf(await remote.role(path) ?? 0)) ? [path] : [];
  }));
  const [list] = parts.flat();
  if (!list || await remote.childCount(list) > MOST_OPTIONS) return [];
  return Promise.all((await remote.children(list)).map(async (path) => ({ path, name: await remote.name(path) })));
}

async function firstLetter({ remote, coordinates, placement }: Frame, path: string): Promise<Box | null> {
  const [x = 0, y = 0, width = 0, height = 0] = await remote.askAll<number>(
    path,
    "Text",
    "GetCharacterExtents",
    "iu",
    0,
    coordinates,
  );
  return width > 0 && height > 0 ? toScreen({ x, y, width, height }, placement) : null;
}

/** Browsers mark a name that came from `aria-label` and the like, and not from the element's content. */
export async function isRenamed(frame: Frame, id: string): Promise<boolean> {
  const path = await objectOf(frame, id);
  const attributes = path
    ? await frame.remote.ask<Record<string, string>>(path, "Accessible", "GetAttributes")
    : undefined;
  return attributes?.["explicit-name"] === "true";
}

export async function readHandling(frame: Frame, id: string): Promise<Handling | null> {
  const { remote } = frame;
  const path = await objectOf(frame, id);
  if (!path) return null;
  const [states, number, interfaces] = await Promise.all([
    remote.states(path),
    remote.role(path),
    remote.interfaces(path),
  ]);
  if (!states || number === undefined) return null;
  const role = roleOf(number);
  const isRanged = interfaces.includes("Value") && (role === "slider" || role === "spin button");
  const isSheetCell = parseKey(id).cell !== undefined;
  const [current, attributes, actions, options, min, max] = await Promise.all([
    isRanged || isSheetCell ? remote.get<number>(path, "Value", "CurrentValue") : undefined,
    isSheetCell ? remote.ask<Record<string, string>>(path, "Accessible", "GetAttributes") : undefined,
    interfaces.includes("Action") ? actionNames(remote, path) : [],
    role === "combo box" ? optionsOf(remote, path) : [],
    isRanged ? remote.get<number>(path, "Value", "MinimumValue") : undefined,
    isRanged ? remote.get<number>(path, "Value", "MaximumValue") : undefined,
  ]);
  const { toolkit } = remote.app;
  const isSelected = role === "tab" && actions.length === 0;
  return {
    actions: isSelected ? [SELECT_TAB] : actions.filter((name) => name !== "" && !NOISE.test(name)),
    // ATK runs an action inside its own D-Bus dispatch, which a modal dialog then never leaves.
    invoke: isBrowser(remote.app)
      ? "best"
      : toolkit === "qt" || toolkit === "gtk4" || isSelected || role === "menu"
      ? "safe"
      : "unsafe",
    multiline: has(states, "multiLine"),
    beyond: has(states, "showing") ? null : await beyondView(frame, id),
    firstLetter: role === "link" && interfaces.includes("Text") ? await firstLetter(frame, path) : null,
    number: current ?? null,
    formula: attributes?.Formula?.replace(/\\(.?)/g, "$1") || null,
    range: min !== undefined && max !== undefined && min < max ? { min, max } : null,
    options: options.map(({ name }) => name),
  };
}

async function selectInParent(remote: Remote, path: string): Promise<boolean> {
  const [parent, index] = await Promise.all([remote.parent(path), remote.ask(path, "Accessible", "GetIndexInParent")]);
  return parent !== undefined && index !== undefined &&
    await remote.ask<boolean>(parent, "Selection", "SelectChild", "i", index) === true;
}

async function invoke(remote: Remote, path: string, action: string): Promise<boolean> {
  const index = (await actionNames(remote, path)).indexOf(action);
  if (index < 0) return action === SELECT_TAB && selectInParent(remote, path);
  try {
    const impatient = new Remote(remote.app, remote.signal, ACTION_MS);
    return await impatient.doAction(path, index) ?? !await remote.states(path);
  } catch (error) {
    // The app answered a moment ago, so it has the request and is busy with it.
    if (isDeskError(error, "timeout") && !remote.signal.aborted) return true;
    throw error;
  }
}

async function choose(remote: Remote, combo: string, name: string): Promise<boolean> {
  const options = await optionsOf(remote, combo);
  const index = options.findIndex((option) => option.name === name);
  if (index < 0 || remote.app.toolkit === "qt") return false;
  if (remote.app.toolkit === "chromium") return invoke(remote, options[index].path, "select");
  const list = await selectionOf(remote, combo);
  return list !== undefined && await remote.ask<boolean>(list, "Selection", "SelectChild", "i", index) === true;
}

async function write(remote: Remote, node: Node, text: string): Promise<boolean> {
  const { path, role, states } = innerField(node) ?? node;
  if (role === "combo box" && !has(states, "editable")) return choose(remote, path, text);
  const interfaces = await remote.interfaces(path);
  if (role === "slider" || role === "spin button" || role === "cell") {
    const isNumber = text.trim() !== "" && Number.isFinite(Number(text));
    return isNumber && interfaces.includes("Value") && remote.setNumber(path, Number(text));
  }
  // Firefox says that it took the text, and drops it.
  return remote.app.toolkit !== "firefox" && interfaces.includes("EditableText") &&
    await remote.ask<boolean>(path, "EditableText", "SetTextContents", "s", text) === true;
}

export async function perform(frame: Frame, id: string, request: ElementRequest): Promise<boolean> {
  const { remote } = frame;
  if (request.type === "reveal") return reveal(frame, id);
  if (request.type === "invoke") {
    const path = await objectOf(frame, id);
    return path !== undefined && invoke(remote, path, request.action);
  }
  const node = (await inspect(frame, id))?.node;
  if (!node) return false;
  if (request.type === "write") return write(remote, node, request.text);
  return await remote.ask<boolean>((innerField(node) ?? node).path, "Component", "GrabFocus") === true;
}
