// From an element as the user names it (a ref, a name, role:name) to the element.
import { DeskError, isDeskError } from "../../../backends/errors.ts";
import { nearest, quote } from "../../../backends/text.ts";
import type { Element, Tree, WindowElements, WindowInfo } from "../../../backends/types.ts";
import { sameWindow } from "../../../backends/window_state.ts";
import type { Desk } from "../../../safety/types.ts";
import * as arg from "../../kit/args.ts";
import type { Context } from "../../kit/define.ts";
import { parseCell } from "../../../backends/cell_ranges.ts";
import { isControl, ITEM_ROLES, matchElements, parseWanted, type Wanted } from "./names.ts";
import { describeElement, elementLine, elementSummary } from "./describe.ts";
import { DEFAULT_WAIT_MS, lookUntil, Obstacle } from "../look_until.ts";
import { isRef, keptName, type Referent, referentOf, type WindowMark, withRefs } from "./refs.ts";
import { describeWindow, findWindow, isDialogOf, targetWindow } from "../windows/find.ts";

export interface Target {
  /** A ref, a name, or role:name. */
  element: string;
  window?: string;
  nth?: number;
}

export interface LocateOptions {
  /** For input: waits until it is enabled and no modal dialog blocks its window. */
  toAct?: boolean;
  /** A name means only these roles, unless it gives its own. */
  roles?: readonly string[];
  /** Narrows the elements that a name is looked for in. */
  among?: (elements: Element[]) => Element[];
  /** It is a name, also where it looks like a ref or has a colon. */
  literal?: boolean;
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

const MOST_LISTED = 8;
/** A name is more often about to come than down a list. */
const SEEK_AFTER_MS = 300;
const ROW_PARTS = [...ITEM_ROLES, "label", "check box"];
const LOOK_AGAIN = "Get the current refs with `ccdesk tree`.";

export const elementArg: arg.Arg<string> = arg.text("An element: a ref (e12), a name, or role:name", "T");
export const nthArg: arg.Arg<number | undefined> = arg.optional(
  arg.integer("Which of several matches, from 1", { min: 1, max: 100_000 }),
);

/** Fails with not_found, ambiguous or stale, saying what was there instead; with unavailable where there is no tree. */
export async function locate(target: Target, context: Context, options: LocateOptions = {}): Promise<Located> {
  const desk = await context.desk();
  const limitMs = options.waitMs ?? context.waitMs(DEFAULT_WAIT_MS);
  const referent = !options.literal && isRef(target.element) ? referentOf(desk, target.element) : undefined;
  const wanted = options.literal ? { roles: null, name: target.element } : parseWanted(target.element);
  if (referent && !("id" in referent)) {
    throw new DeskError("usage", `${target.element} is something seen in pixels, which can only be clicked`, {
      hint: "Click it with `ccdesk click-element`, then use `ccdesk type`.",
    });
  }
  const chooseWindow = (): Promise<WindowInfo> =>
    referent ? windowOfRef(target, referent.window, context) : targetWindow(target.window, context);
  const start = performance.now();
  let maySeek = options.toAct && (wanted.roles ?? options.roles ?? ITEM_ROLES).some((role) => ROW_PARTS.includes(role));
  const lookIn = async (window: WindowInfo): Promise<Located | Obstacle> => {
    const elements = await desk.elements(window);
    const tree = await elements.tree({}, context.signal);
    const look = { target, window, elements, tree, desk, options, signal: context.signal };
    let element = referent ? await byRef(look, referent) : await byName(look, wanted);
    const lists = (options.among?.(tree.elements) ?? tree.elements).filter(({ id }) => tree.partial?.includes(id));
    const isMissing = element instanceof Obstacle && isDeskError(element.outcome, "not_found") &&
      target.nth === undefined;
    if (
      isMissing && maySeek && wanted.name && lists.length > 0 &&
      performance.now() - start >= Math.min(SEEK_AFTER_MS, limitMs / 4)
    ) {
      maySeek = false;
      const quest = { window, elements, name: wanted.name, deadline: start + limitMs };
      const found = await (await import("./seek.ts")).seek(lists, quest, context);
      if (found === true) return await lookIn(window);
      element = found || element;
    }
    if (element instanceof Obstacle) return element;
    return options.toAct && await hindrance(look, element) || { window, elements, element, tree: tree.elements };
  };
  return await lookUntil<Located>(context, limitMs, chooseWindow, lookIn);
}

interface Look {
  target: Target;
  window: WindowInfo;
  elements: WindowElements;
  tree: Tree;
  desk: Desk;
  options: LocateOptions;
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

async function byRef(look: Look, { id, role, name }: Extract<Referent, { id: string }>): Promise<Element> {
  const { target, tree, elements, signal } = look;
  const now = tree.elements.find((element) => element.id === id) ?? await elements.refresh(id, signal);
  const was = `${target.element} (${describeElement({ role, name })})`;
  if (!now) throw new DeskError("stale", `${was} has gone or is no longer shown`, { hint: LOOK_AGAIN });
  if (now.role === role && keptName(now.name) === name) return now;
  // A table gives its cells with all the text inside them, where a tree lists the parts.
  if (role === "cell" && keptName(await elements.text(id, signal) ?? "") === name) return now;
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
  const { target, window, tree, options: { roles, among = (all) => all, toAct } } = look;
  if (tree.absent?.final) throw new NoTree(window, tree.absent);
  if (tree.absent) return new Obstacle(new NoTree(window, tree.absent));
  const wanted = { ...given, roles: given.roles ?? roles ?? null };
  let searched = tree;
  let matches = matchElements(among(tree.elements), wanted);
  const cell = matches.length === 0 && !look.options.literal && await cellByAddress(look, given);
  if (cell) return cell;
  if (tree.hasOffscreen && (matches.length === 0 || toAct && !wanted.roles && !isControl(matches[0]))) {
    searched = await look.elements.tree({ offscreen: true }, look.signal);
    const further = matchElements(among(searched.elements), wanted);
    if (matches.length === 0 || further.some(isControl)) matches = further;
  }
  if (matches.length === 0) return new Obstacle(notFound(look, searched, given));
  if (target.nth !== undefined) return matches[target.nth - 1] ?? await several(look, matches, "not_found");
  const enabled = toAct ? matches.filter(({ states }) => !states.includes("disabled")) : matches;
  // An open menu has the input.
  const usable = toAct && enabled.some(({ floating }) => floating)
    ? enabled.filter(({ floating }) => floating)
    : enabled;
  return usable.length > 1 ? await several(look, matches, "ambiguous") : usable[0] ?? matches[0];
}

async function hindrance({ window, desk }: Look, element: Element): Promise<Obstacle | undefined> {
  const windows = await desk.windows();
  const dialog = windows.find((other) => {
    return other.id !== window.id && other.shown && other.states.includes("modal") &&
      isDialogOf(other, window, windows) && !isDialogOf(window, other, windows);
  });
  if (dialog) {
    const message = `${describeElement(element)} takes no input while the dialog ${describeWindow(dialog)} is open`;
    return new Obstacle(new DeskError("wrong_window", message, { hint: "Read it with `ccdesk tree`, and answer it." }));
  }
  if (!element.states.includes("disabled")) return undefined;
  return new Obstacle(
    new DeskError("not_found", `${describeElement(element)} in ${describeWindow(window)} is disabled`, {
      hint: "Something else must be filled in or chosen first. Look with `ccdesk tree`.",
    }),
  );
}

async function several(look: Look, matches: Element[], name: "ambiguous" | "not_found"): Promise<Obstacle> {
  const listed = await withRefs(look.desk, look.window, matches.slice(0, MOST_LISTED));
  const more = matches.length > listed.length ? `; and ${matches.length - listed.length} more` : "";
  const count = `${name === "not_found" ? "Only " : ""}${matches.length} ${
    matches.length > 1 ? "elements match" : "element matches"
  }`;
  return new Obstacle(
    new DeskError(name, `${count} ${quote(look.target.element)}: ${listed.map(elementLine).join("; ")}${more}`, {
      hint: "Name one by its ref, as role:name, or with --nth.",
      details: { matches: listed.map(elementSummary) },
    }),
  );
}

function notFound({ target, window, options }: Look, searched: Tree, { name }: Wanted): DeskError {
  const named = (options.among?.(searched.elements) ?? searched.elements).filter((element) => element.name !== "");
  const near = nearest(name ?? "", named.map((element) => element.name));
  const similar = named.filter((element) => near.includes(element.name));
  const instead = similar.length > 0
    ? similar
    : named.filter((each) => options.roles?.includes(each.role) ?? isControl(each));
  const listed = instead.slice(0, MOST_LISTED).map(describeElement).join(", ") +
    (instead.length > MOST_LISTED ? ", …" : "");
  const partly = searched.partial?.length
    ? ` A list has more rows${
      options.toAct
        ? ", which were searched until the time was up or they ended"
        : " than can be seen without scrolling"
    }.`
    : searched.hasOffscreen
    ? " Not all that is out of view was searched."
    : "";
  return new DeskError(
    "not_found",
    `No ${options.roles ? "suitable " : ""}element matches ${quote(target.element)} in ${describeWindow(window)}.` +
      (listed && ` ${similar.length > 0 ? "Nearest" : "It has"}: ${listed}.`) + partly,
    {
      hint: options.roles && matchElements(named, { roles: null, name }).length > 0
        ? "What has that name is of another kind. Press it with `ccdesk click-element`, and type with `ccdesk type`."
        : "See the names with `ccdesk tree`, or wait longer with --timeout.",
    },
  );
}
