// From an element as the user names it (a ref, a name, role:name) to the element.
import { DeskError, isDeskError } from "../../../backends/errors.ts";
import type { Element, Tree, WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Context } from "../../kit/define.ts";
import { parseCell } from "../../../backends/cell_ranges.ts";
import { isControl, matchElements, parseWanted, type Wanted } from "./names.ts";
import { candidatesIn, containersIn, type Located, type LocateOptions, type Look } from "./look.ts";
import { drawnRowQuest, mayBeInRow, seekOutOfView } from "./out_of_view.ts";
import { describeElement, elementLine, elementSummary } from "./describe.ts";
import { DEFAULT_WAIT_MS, lookUntil, Obstacle } from "../look_until.ts";
import { dialogOver, veilOver } from "./modal.ts";
import { MOST_LISTED, notFound, type Sought } from "./not_found.ts";
import { isRef } from "./ref_form.ts";
import { keptName, type Referent, referentOf, type WindowMark, withRefs } from "./refs.ts";
import { describeWindow, findWindow, targetWindow } from "../windows/find.ts";
import { isInStates } from "./states.ts";
import { describeTarget, type Target } from "./target.ts";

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

/** A name is more often about to come than down a list. */
const SEEK_AFTER_MS = 300;
const SEEK_MS = 15_000;
const GRID_SEARCH_MS = 1000;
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
