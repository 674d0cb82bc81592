// The requests that change an app, and what each element offers.
import { passOver } from "../errors.ts";
import { stretched } from "../os/crowding.ts";
import { until } from "../os/wait.ts";
import type { ElementRequest, Handling } from "../types.ts";
import { FETCH_MS, Remote } from "./application.ts";
import { moveInText } from "./caret.ts";
import { chipsOf, selectionOf } from "./content.ts";
import type { Frame } from "./frames.ts";
import { inspect, objectOf } from "./inspect.ts";
import { innerField } from "./listing.ts";
import { type Node, parseKey } from "./node.ts";
import { toScreen } from "./placement.ts";
import { beyondView, reveal } from "./reveal.ts";
import { has, isEnabled, PLAIN_LIST, roleOf, roleSet } from "./roles.ts";

const FILE_CHOOSER = 19;
const ALWAYS_PRESSED = roleSet("button", "toggle button", "check box", "radio button", "switch");
/** Twice the padding that is usual around a control. */
const SMALLEST_CLICKED = 20;
const MOST_OPTIONS = 5000;
const OPTION_HOLDERS = roleSet("group", "(viewport)", "list");
/** Qt answers an action only once the modal dialog that it opened has closed. */
const ACTION_MS = 250;
/** A GTK 3 tab has no action: its notebook selects it. */
const SELECT_TAB = "select";
/** Offered by Chromium and Firefox on everything. */
const NOISE = /^(clickAncestor|showContextMenu|scroll[A-Z].*)$/;

async function actionNames(remote: Remote, path: string): Promise<string[]> {
  const count = await remote.get<number>(path, "Action", "NActions") ?? 0;
  // `GetActions` would be one call, but its names are translated.
  return Promise.all(Array.from({ length: count }, (_, index) => remote.actionName(path, index)));
}

type Option = { path: string; name: string; index: number; isMenu: boolean };

/** Those that a person could choose. A toolkit may mark none of a closed list as enabled. */
async function optionsOf(remote: Remote, combo: string): Promise<Option[]> {
  const parts = await remote.children(combo);
  const roles = await Promise.all(parts.map((path) => remote.role(path)));
  const holdsOptions = (number = 0): boolean =>
    ["menu", "list"].includes(roleOf(number)) && !(number === PLAIN_LIST && remote.app.toolkit.isBrowser);
  const list = parts.find((_, at) => holdsOptions(roles[at]));
  if (!list || await remote.childCount(list) > MOST_OPTIONS) return [];
  const within = async (parent: string): Promise<(Option & { states: number[] })[]> =>
    (await Promise.all((await remote.children(parent)).map(async (path, index) => {
      const [name, states = [], role] = await Promise.all([remote.name(path), remote.states(path), remote.role(path)]);
      const kind = roleOf(role ?? 0);
      if (kind === "(scroll bar)") return [];
      return OPTION_HOLDERS.has(kind) && await remote.childCount(path) <= MOST_OPTIONS
        ? await within(path)
        : [{ path, name, index, isMenu: kind === "menu", states }];
    }))).flat();
  const options = await within(list);
  const enabled = options.filter(({ states }) => isEnabled(states));
  return enabled.length > 0 ? enabled : options;
}

async function nestedIn(remote: Remote, items: Pick<Option, "path" | "name">[]): Promise<string[][]> {
  const below = await Promise.all(items.map(async ({ path, name }) => {
    if (roleOf(await remote.role(path) ?? 0) !== "menu") return [];
    const inner = await Promise.all(
      (await remote.children(path)).map(async (path) => ({ path, name: await remote.name(path) })),
    );
    return [...inner.map((each) => [each.name]), ...await nestedIn(remote, inner)].map((rest) => [name, ...rest]);
  }));
  return below.flat();
}

/** Browsers mark a name that came from `aria-label` and the like, and not from the element's content. */
export async function isRenamed(frame: Frame, id: string): Promise<boolean> {
  const path = await objectOf(frame, id);
  return path !== undefined && (await frame.remote.attributes(path))["explicit-name"] === "true";
}

export async function readHandling(frame: Frame, id: string): Promise<Handling | null> {
  const { remote } = frame;
  const path = await objectOf(frame, id);
  if (!path) return null;
  let read = await readOnce(frame, id, path);
  // A press that is planned before the browser has fetched the actions would go by a key, which a page may not listen for.
  if (read && !read.isFetched) {
    const isFetched = async (): Promise<true | undefined> =>
      (read = await readOnce(frame, id, path))?.isFetched !== false || undefined;
    await until(isFetched, { limitMs: stretched(FETCH_MS), signal: remote.signal, everyMs: 20 });
  }
  return read;
}

async function readOnce(frame: Frame, id: string, path: string): Promise<Handling & { isFetched: boolean } | null> {
  const { remote } = frame;
  const [states, number, interfaces] = await Promise.all([
    remote.states(path),
    remote.role(path),
    remote.interfaces(path),
  ]);
  if (!states || number === undefined) return null;
  const role = roleOf(number);
  const isRanged = interfaces.includes("Value") && (role === "slider" || role === "spin button");
  const { toolkit } = remote.app;
  const isSheetCell = parseKey(id).cell !== undefined;
  const mayBeOff = toolkit.dropsPadding?.(states) && ALWAYS_PRESSED.has(role);
  const [current, attributes, actions, options, min, max, letter, box, hint] = await Promise.all([
    interfaces.includes("Value") || isSheetCell ? remote.number(path) : undefined,
    isSheetCell || toolkit.isBrowser ? remote.attributes(path) : undefined,
    interfaces.includes("Action") ? actionNames(remote, path) : [],
    role === "combo box" ? optionsOf(remote, path) : [],
    isRanged ? remote.number(path, "Minimum") : undefined,
    isRanged ? remote.number(path, "Maximum") : undefined,
    role === "link" && interfaces.includes("Text") ? remote.firstLetter(path, frame.coordinates) : null,
    mayBeOff ? remote.extents(path, frame.coordinates) : null,
    role === "text field" && toolkit.keyRecorderHint && remote.get<string>(path, "Accessible", "Description"),
  ]);
  const isEasilyMissed = !!box && Math.min(box.width, box.height) < SMALLEST_CLICKED;
  const isSelected = role === "tab" && actions.length === 0;
  const offered = actions.filter((name) => name !== "" && !NOISE.test(name));
  // Libraries open their menus as the pointer goes down, and a button that is made of a div may listen for anything.
  const mayWantPointer = /^(toggle )?button$/.test(role) &&
    (has(states, "hasPopup") ? /^(div|span|button)$/ : /^(div|span)$/).test(attributes?.tag ?? "");
  const isIdle = offered.length === 1 && offered[0] === toolkit.idleAction ||
    toolkit.pressLacksPointerEvents && mayWantPointer;
  const mustHaveAction = toolkit.fetchesOnDemand && isEnabled(states) && ALWAYS_PRESSED.has(role);
  return {
    isFetched: !mustHaveAction || attributes?.tag !== undefined && actions.length > 0,
    actions: isSelected ? [SELECT_TAB] : offered,
    // Neither a tab nor a menu opens a modal dialog.
    invoke: isIdle
      ? "safe"
      : isEasilyMissed
      ? "best"
      : toolkit.invoke ?? (isSelected || role === "menu" ? "safe" : "unsafe"),
    actionLeavingMenuOpen: toolkit.actionLeavingMenuOpen,
    menuAwaitsInput: !!toolkit.menuAwaitsInput,
    focusesFirst: has(states, "focusable") && !!toolkit.focusesFirst && attributes?.tag !== undefined,
    isCheckable: has(states, "checkable") || has(states, "checked"),
    editsInSections: !!toolkit.editsInSections,
    isReachedByTab: !!toolkit.ignoresFocusRequests && (has(states, "focusable") || role === "combo box"),
    hidesEditors: !!toolkit.hidesEditors,
    recordsKeys: !!hint && hint === toolkit.keyRecorderHint,
    picksFiles: number === FILE_CHOOSER || role === "button" && attributes?.tag === "input",
    multiline: has(states, "multiLine"),
    beyond: has(states, "showing") && !(toolkit.gridsHoldTheirEdges && /^(cell|.* item)$/.test(role))
      ? null
      : await beyondView(frame, id),
    firstLetter: letter && toScreen(letter, frame.placement),
    number: current ?? null,
    formula: attributes?.Formula?.replace(/\\(.?)/g, "$1") || null,
    range: min !== undefined && max !== undefined && min < max ? { min, max } : null,
    options: options.map(({ name }) => name),
    nestedOptions: await nestedIn(remote, options.filter(({ isMenu }) => isMenu)),
    chosen: role === "combo box" ? await chipsOf(remote, path) : undefined,
  };
}

async function selectInParent(remote: Remote, path: string): Promise<boolean> {
  const [parent, index] = await Promise.all([remote.parent(path), remote.ask(path, "Accessible", "GetIndexInParent")]);
  return parent !== undefined && index !== undefined && remote.request(parent, "Selection", "SelectChild", "i", index);
}

async function invoke(remote: Remote, path: string, action: string): Promise<boolean> {
  const index = (await actionNames(remote, path)).indexOf(action);
  if (index < 0) return action === SELECT_TAB && selectInParent(remote, path);
  const impatient = new Remote(remote.app, remote.signal, ACTION_MS);
  const answer = impatient.doAction(path, index).then(async (done) => done ?? !await remote.states(path));
  // The app answered a moment ago, so a silent one has the request and is busy with it.
  return await answer.catch(passOver(remote.signal, "timeout")) ?? true;
}

async function choose(remote: Remote, combo: string, name: string): Promise<boolean> {
  const option = (await optionsOf(remote, combo)).find((each) => each.name === name);
  const route = remote.toolkitAt(combo).writes?.choice;
  if (!option || route === "input") return false;
  if (route) return invoke(remote, option.path, route.action);
  const list = await selectionOf(remote, combo);
  return list !== undefined && remote.request(list, "Selection", "SelectChild", "i", option.index);
}

async function replaceAsEdit(remote: Remote, path: string, text: string): Promise<boolean> {
  const count = await remote.get<number>(path, "Text", "CharacterCount") ?? 0;
  return await remote.request(path, "EditableText", "DeleteText", "ii", 0, count) &&
    await remote.request(path, "EditableText", "InsertText", "isi", 0, text, new TextEncoder().encode(text).length);
}

async function write(remote: Remote, node: Node, text: string, isLastResort = false): Promise<boolean> {
  const [{ role }, { path, states }] = [node, innerField(node) ?? node];
  const { writes = {} } = remote.toolkitAt(path);
  const interfaces = await remote.interfaces(path);
  if (role === "cell" && node.key === path && remote.app.toolkit.namesCellsByAddress) {
    // A word processor's cell has its text in a paragraph, and corrects only what is typed.
    const [paragraph, other] = await remote.children(path);
    return !!paragraph && !other && remote.request(paragraph, "EditableText", "SetTextContents", "s", text);
  }
  if (role === "slider" || role === "spin button" || role === "cell") {
    const isNumber = text.trim() !== "" && Number.isFinite(Number(text));
    const route = role === "slider" && writes.slider || writes.number;
    const isHeard = isLastResort ? route === "input first" : !route;
    return isNumber && isHeard && interfaces.includes("Value") && remote.setNumber(path, Number(text));
  }
  // A tab cannot be typed.
  const route = writes.text ?? (has(states, "multiLine") || text.includes("\t") ? undefined : writes.line);
  if (route || !interfaces.includes("EditableText")) return false;
  const isDone = remote.toolkitAt(path).loadsWhatIsSet && has(states, "multiLine")
    ? await replaceAsEdit(remote, path, text)
    : await remote.request(path, "EditableText", "SetTextContents", "s", text);
  if (!isDone) return false;
  // Where typing it would have left the caret.
  await moveInText(remote, path, "SetCaretOffset", "i", await remote.get(path, "Text", "CharacterCount") ?? 0);
  return true;
}

export async function perform(frame: Frame, id: string, request: ElementRequest): Promise<boolean> {
  const { remote } = frame;
  if (request.type === "reveal") return reveal(frame, id);
  if (request.type === "select") {
    return (await import("./text_runs.ts")).selectText(frame, request.place, request.length);
  }
  if (request.type === "invoke" || request.type === "scroll") {
    const path = await objectOf(frame, id);
    if (path === undefined) return false;
    return request.type === "invoke" ? invoke(remote, path, request.action) : remote.setNumber(path, request.to);
  }
  const node = (await inspect(frame, id))?.node;
  if (!node) return false;
  if (request.type === "write" && request.isChoice) return choose(remote, node.path, request.text);
  if (request.type === "write") return write(remote, node, request.text, request.isLastResort);
  return remote.request((innerField(node) ?? node).path, "Component", "GrabFocus");
}
