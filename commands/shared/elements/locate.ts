// From an element as the user names it (a ref, a name, role:name) to the element.
import { DeskError, isDeskError } from "../../../backends/errors.ts";
import type { Box, Element, Tree, WindowElements, WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { parseCell } from "../../../backends/cell_ranges.ts";
import { FIELD_ROLES, isControl, ITEM_ROLES, matchElements, parseWanted, VIEW_ROLES, type Wanted } from "./names.ts";
import { describeElement, elementLine, elementSummary } from "./describe.ts";
import { DEFAULT_WAIT_MS, lookUntil, Obstacle } from "../look_until.ts";
import { dialogOver, veilOver } from "./modal.ts";
import { MOST_LISTED, notFound, type Sought } from "./not_found.ts";
import { isRef } from "./ref_form.ts";
import { keptName, type Referent, referentOf, type WindowMark, withRefs } from "./refs.ts";
import { describeWindow, findWindow, targetWindow } from "../windows/find.ts";
import { allWithin, containersNamed } from "./scope.ts";
import { isInStates } from "./states.ts";
import { describeTarget, type Target } from "./target.ts";

export interface LocateOptions<DrawnRef extends string = never> {
  /** For input: waits until it is enabled and no modal dialog blocks its window. */
  toAct?: boolean;
  /** For the pointer or the view alone, which can go to what is disabled. */
  mayBeDisabled?: boolean;
  /** Scrolls to the row that the target is within. */
  reveal?(row: Located): Promise<void>;
  /** A name means only these roles, unless it gives its own. */
  roles?: readonly string[];
  /** What else the name may mean, where nothing of those roles has it. */
  otherwise?: (candidates: Element[], wanted: Wanted) => Element[];
  /** Narrows the elements that a name is looked for in. */
  among?: (elements: Element[]) => Element[];
  /** It is a name, also where it looks like a ref or has a colon. */
  literal?: boolean;
  /** Searches the lists that publish no rows. What it finds is no element, so its ref is the result in place of one. */
  seekDrawn?(quest: DrawnRowQuest): Promise<DrawnRef | undefined>;
  /** 0 looks once. By default the caller's timeout, else 5 s. */
  waitMs?: number;
}

export interface Located {
  window: WindowInfo;
  elements: WindowElements;
  element: Element;
  /** The window's tree as it was when the element was found. */
  tree: Element[];
}

export class NoTree extends DeskError {
  constructor(readonly window: WindowInfo, { reason, fix }: NonNullable<Tree["absent"]>) {
    super("unavailable", `Cannot read the elements of ${describeWindow(window)}: ${reason}`, { hint: fix });
  }
}

export class Disabled extends DeskError {
  constructor(readonly located: Located) {
    super("not_found", `${describeElement(located.element)} in ${describeWindow(located.window)} is disabled`, {
      hint: "Something else must be filled in or chosen first. Look with `ccdesk tree`.",
    });
  }
}

export interface DrawnRowQuest {
  window: WindowInfo;
  views: Box[];
  name: string;
  deadline: number;
}

type Seeking = Element | true | Sought | undefined;

/** A name is more often about to come than down a list. */
const SEEK_AFTER_MS = 300;
const SEEK_MS = 15_000;
const GRID_SEARCH_MS = 1000;
const ROW_PARTS = [...ITEM_ROLES, "label", "check box"];
const LOOK_AGAIN = "Get the current refs with `ccdesk tree`.";

/** Fails with not_found, ambiguous or stale, saying what was there instead; with unavailable where there is no tree. */
export async function locate<DrawnRef extends string = never>(
  target: Target,
  context: Context,
  options: LocateOptions<DrawnRef> = {},
): Promise<Located | NoInfer<DrawnRef>> {
  const desk = await context.desk();
  const limitMs = options.waitMs ?? context.waitMs(DEFAULT_WAIT_MS);
  const referent = !options.literal && isRef(target.element) ? referentOf(desk, target.element) : undefined;
  const wanted = options.literal ? { roles: null, name: target.element } : parseWanted(target.element);
  if (referent && !("id" in referent)) {
    throw new DeskError("usage", `${target.element} is something seen in pixels, which can only be clicked`, {
      hint: "Click it with `ccdesk click-element`, then use `ccdesk type`.",
    });
  }
  const outer = target.within !== undefined && isRef(target.within) ? referentOf(desk, target.within) : undefined;
  const chooseWindow = async (): Promise<WindowInfo> =>
    !options.literal && await windowOfTarget(target, context) || await targetWindow(target.window, context);
  const start = performance.now();
  // The usual wait is for a name that is about to come. A walk down a long list takes longer.
  const seekUntil = start + (limitMs > 0 && context.waitMs(0) === 0 ? SEEK_MS : limitMs);
  let [maySeek, sought] = [options.toAct, undefined as Sought | undefined];
  const lookIn = async (window: WindowInfo): Promise<Located | DrawnRef | Obstacle> => {
    const elements = await desk.elements(window);
    const tree = await elements.tree({}, context.signal);
    const look = { target, outer, window, elements, tree, desk, options, sought, signal: context.signal };
    let element = referent ? await byRef(look, referent) : await byName(look, wanted);
    const isMissing = element instanceof Obstacle && isDeskError(element.outcome, "not_found") &&
      (target.nth ?? 1) === 1;
    if (isMissing && maySeek && performance.now() - start >= Math.min(SEEK_AFTER_MS, limitMs / 4)) {
      const found = await seekOutOfView(look, wanted, seekUntil, context);
      if (typeof found === "string") sought = found;
      const quest = (!found || found === sought) && options.seekDrawn && drawnRowQuest(look, wanted, start + limitMs);
      maySeek = found === undefined && !quest;
      const drawn = quest && await options.seekDrawn?.(quest);
      if (drawn) return drawn;
      if (typeof found === "object") element = found;
      else if (found) return await lookIn(window);
    }
    if (element instanceof Obstacle) return element;
    return options.toAct && await hindrance(look, element) || { window, elements, element, tree: tree.elements };
  };
  return await lookUntil<Located | DrawnRef>(context, limitMs, chooseWindow, lookIn);
}

function mayBeInRow(roles: Wanted["roles"]): boolean {
  return (roles ?? ITEM_ROLES).some((role) => ROW_PARTS.includes(role));
}

/** Undefined where the target cannot be a drawn row, which has only its words. */
function drawnRowQuest(look: Look, { name, roles }: Wanted, deadline: number): DrawnRowQuest | undefined {
  const { target: { within, is }, window, tree: { drawnRows: views = [] }, options } = look;
  const mayBeOne = (within ?? is) === undefined && views.length > 0 && mayBeInRow(roles ?? options.roles ?? null);
  return name && mayBeOne ? { window, views, name, deadline } : undefined;
}

/** As `seek`, and also true once the row that it is within has been scrolled to. Undefined where nothing was tried. */
async function seekOutOfView(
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

function containersIn({ target: { within = "" }, outer }: Look, tree: Element[]): Element[] {
  return outer ? tree.filter(({ id }) => "id" in outer && id === outer.id) : containersNamed(tree, parseWanted(within));
}

/** Those of a tree that the target may be, by all but its name. */
function candidatesIn(look: Look, tree: Element[]): Element[] {
  const { target: { within, is }, options: { among = (all) => all } } = look;
  const scope = within === undefined ? tree : allWithin(tree, containersIn(look, tree));
  return is ? among(scope).filter((each) => isInStates(each, is)) : among(scope);
}

/** The window of the target's ref, or of the one that it is within. Null where it has neither. */
export async function windowOfTarget(target: Target, context: Context): Promise<WindowInfo | null> {
  const ref = [target.element, target.within ?? ""].find(isRef);
  const mark = ref && referentOf(await context.desk(), ref).window;
  return mark ? await windowOfRef({ ...target, element: ref }, mark, context) : null;
}

/** All that a name matches now, in view or not. `isPartial` where more may be in rows that no tree lists. */
export async function locateAll(
  target: Target,
  context: Context,
): Promise<{ window: WindowInfo; all: Element[]; isPartial: boolean }> {
  const [desk, { signal }] = [await context.desk(), context];
  const window = await windowOfTarget(target, context) ?? await targetWindow(target.window, context);
  const elements = await desk.elements(window);
  const tree = await elements.tree({ offscreen: true }, signal);
  if (tree.absent) throw new NoTree(window, tree.absent);
  const outer = target.within !== undefined && isRef(target.within) ? referentOf(desk, target.within) : undefined;
  const look = { target, outer, window, elements, tree, desk, options: {}, signal };
  const candidates = candidatesIn(look, tree.elements);
  if (target.within !== undefined && containersIn(look, tree.elements).length === 0) {
    const search = { target: { element: target.within }, window, wanted: parseWanted(target.within) };
    throw notFound(search, tree, tree.elements);
  }
  const wanted = parseWanted(target.element);
  const all = matchElements(candidates, wanted);
  const lists = candidates.filter(({ id }) => tree.partial?.includes(id));
  const isPartial = mayBeInRow(all.length > 0 ? all.map(({ role }) => role) : wanted.roles) &&
    (!!tree.hasOffscreen || lists.length > 0);
  if (!isPartial || all.length > 0 || wanted.name === null || target.is) return { window, all, isPartial };
  const quest = { window, elements, name: wanted.name, deadline: performance.now() + GRID_SEARCH_MS };
  const { row, unsearched } = await (await import("./seek.ts")).seekInGrids(lists, quest, context);
  if (row) return { window, all: [row], isPartial };
  return { window, all, isPartial: !!tree.hasOffscreen || unsearched.length > 0 || performance.now() > quest.deadline };
}

interface Look {
  target: Target;
  /** What a ref that it is within stands for. */
  outer: Referent | undefined;
  window: WindowInfo;
  elements: WindowElements;
  tree: Tree;
  desk: Desk;
  options: LocateOptions<string>;
  sought?: Sought;
  signal: AbortSignal;
}

export async function windowOfRef(target: Target, [id, pid]: WindowMark, context: Context): Promise<WindowInfo> {
  const window = (await (await context.desk()).windows()).find((each) => sameWindow(each, { id, pid }));
  if (!window) throw new DeskError("stale", `The window of ${target.element} has closed`, { hint: LOOK_AGAIN });
  const named = target.window === undefined ? window : await findWindow(target.window, context);
  if (named.id === window.id) return window;
  const message = `${target.element} is in ${describeWindow(window)}, not in ${describeWindow(named)}`;
  throw new DeskError("wrong_window", message, { hint: "A ref knows its window: leave the window out." });
}

async function byRef(look: Look, referent: Extract<Referent, { id: string }>): Promise<Element | Obstacle> {
  const { target, tree, elements, signal } = look;
  const element = await elementOfRef(look, referent);
  const all = target.within === undefined
    ? [element]
    : (await elements.tree({ offscreen: tree.hasOffscreen }, signal)).elements;
  if ((target.within ?? target.is) === undefined || candidatesIn(look, all).some(({ id }) => id === element.id)) {
    return element;
  }
  const message = `No element matches ${describeTarget(target)}: it is ${
    elementLine({ ...element, ref: target.element })
  }`;
  return new Obstacle(new DeskError("not_found", message, { hint: "A ref needs neither --within nor --is." }));
}

async function elementOfRef(look: Look, { id, role, name }: Extract<Referent, { id: string }>): Promise<Element> {
  const { target, tree, elements, signal } = look;
  const now = tree.elements.find((element) => element.id === id) ?? await elements.refresh(id, signal);
  const was = `${target.element} (${describeElement({ role, name })})`;
  if (!now) throw new DeskError("stale", `${was} has gone or is no longer shown`, { hint: LOOK_AGAIN });
  if (now.role === role && keptName(now.name) === name) return now;
  // A table gives its cells with all the text inside them, where a tree lists the parts.
  if (role === "cell" && keptName(await elements.text(id, signal) ?? "") === name) return now;
  // And one that is only a check box as true or false.
  if (role === "cell" && /^(true|false)$/.test(name) && (now.role === "check box" || now.name === "")) return now;
  throw new DeskError("stale", `${was} has changed into ${describeElement(now)}`, { hint: LOOK_AGAIN });
}

/** A spreadsheet lists only the filled cells that are in view, but each has an address. */
async function cellByAddress({ tree, elements, signal }: Look, { name, roles }: Wanted): Promise<Element | undefined> {
  const address = name !== null && (roles?.includes("cell") ?? true) ? parseCell(name) : undefined;
  if (!address) return undefined;
  for (const table of tree.elements.filter(({ role }) => role === "table")) {
    const grid = await elements.grid(table.id, signal);
    if (!grid?.isSheet || address.row >= grid.rows || address.column >= grid.columns) continue;
    const [[cell]] = await grid.cells({ ...address, rows: 1, columns: 1 }, signal);
    return cell && await elements.refresh(cell.element.id, signal) || undefined;
  }
}

async function byName(look: Look, given: Wanted): Promise<Element | Obstacle> {
  const { target, window, tree, options: { roles, toAct } } = look;
  if (tree.absent?.final) throw new NoTree(window, tree.absent);
  if (tree.absent) return new Obstacle(new NoTree(window, tree.absent));
  const wanted = { ...given, roles: given.roles ?? roles ?? null };
  let searched = tree;
  let matches = matchElements(candidatesIn(look, tree.elements), wanted);
  const cell = matches.length === 0 && !look.options.literal && await cellByAddress(look, given);
  if (cell && isInStates(cell, target.is)) return cell;
  if (tree.hasOffscreen && (matches.length === 0 || toAct && !wanted.roles && !isControl(matches[0]))) {
    searched = await look.elements.tree({ offscreen: true }, look.signal);
    const further = matchElements(candidatesIn(look, searched.elements), wanted);
    if (matches.length === 0 || further.some(isControl)) matches = further;
  }
  if (matches.length === 0) matches = look.options.otherwise?.(candidatesIn(look, searched.elements), given) ?? [];
  if (matches.length === 0) {
    const search = { target, window, wanted: given, roles, sought: look.sought };
    const { within } = target;
    if (within === undefined || containersIn(look, searched.elements).length > 0) {
      return new Obstacle(notFound(search, searched, candidatesIn(look, searched.elements)));
    }
    const container = { ...search, target: { element: within }, wanted: parseWanted(within), roles: undefined };
    return new Obstacle(notFound(container, searched, searched.elements));
  }
  if (target.nth !== undefined) return matches[target.nth - 1] ?? await several(look, matches, "not_found");
  const takesInput = (each: Element): boolean =>
    !each.states.includes("disabled") && !veilOver(each, searched.elements, window);
  const enabled = toAct ? matches.filter(takesInput) : matches;
  // An open menu has the input.
  const usable = toAct && enabled.some(({ floating }) => floating)
    ? enabled.filter(({ floating }) => floating)
    : enabled;
  return usable.length > 1 ? await several(look, matches, "ambiguous") : usable[0] ?? matches[0];
}

async function hindrance(
  { window, elements, tree, desk, options }: Look,
  element: Element,
): Promise<Obstacle | undefined> {
  const around = { window, windows: await desk.windows(), tree: tree.elements, modals: tree.modals };
  const dialog = dialogOver(element, around);
  if (dialog) {
    const message = `${describeElement(element)} takes no input while the ${dialog} is open`;
    return new Obstacle(new DeskError("wrong_window", message, { hint: "Read it with `ccdesk tree`, and answer it." }));
  }
  if (options.mayBeDisabled || !element.states.includes("disabled")) return undefined;
  return new Obstacle(new Disabled({ window, elements, element, tree: tree.elements }));
}

async function several(look: Look, matches: Element[], name: "ambiguous" | "not_found"): Promise<Obstacle> {
  const listed = await withRefs(look.desk, look.window, matches.slice(0, MOST_LISTED));
  const more = matches.length > listed.length ? `; and ${matches.length - listed.length} more` : "";
  const count = `${name === "not_found" ? "Only " : ""}${matches.length} ${
    matches.length > 1 ? "elements match" : "element matches"
  }`;
  const where = name === "not_found" && look.tree.hasOffscreen && matches.every(({ box }) => box) ? " in view" : "";
  return new Obstacle(
    new DeskError(
      name,
      `${count} ${describeTarget(look.target)}${where}: ${listed.map(elementLine).join("; ")}${more}`,
      {
        hint: "Name one by its ref, as role:name, or with --within or --nth.",
        details: { matches: listed.map(elementSummary) },
      },
    ),
  );
}
