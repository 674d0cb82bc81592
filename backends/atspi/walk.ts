// Reads a window's objects, all siblings at once, and goes only where something is shown.
import { type Box, centre, intersect } from "../geometry.ts";
import { isBrowser, pathOf } from "./application.ts";
import type { Cached } from "./cache.ts";
import { readContent } from "./content.ts";
import type { Frame } from "./frames.ts";
import { childrenInView, gridInView } from "./in_view.ts";
import { cellKey, type Node, TEXT_LIMIT } from "./node.ts";
import { type Placement, toScreen } from "./placement.ts";
import { has, type Role, roleOf, roleSet, SPREADSHEET, type StateSet, WEB_DOCUMENT } from "./roles.ts";

export interface WalkOptions {
  offscreen?: boolean;
  cache?: ReadonlyMap<string, Cached>;
  /** From an ancestor to the one child to follow, on the way down to a single element. */
  route?: ReadonlyMap<string, string>;
}

/** What a node takes from those above it. */
interface Scope {
  /** Where it can be seen; undefined for anywhere, null for nowhere. */
  clip: Box | null | undefined;
  placement: Placement;
  parentBox: Box | null;
  inDocument: boolean;
  inWebDocument: boolean;
  inSpreadsheet: boolean;
  /** In a popup that the toolkit places wrongly. */
  unplaced: boolean;
  /** How many more levels to search, in what is out of view, for something that is pinned to the view. */
  lookahead: number;
}

/** With more children than this, those in view are searched for. */
const WIDE = 150;
const OFFSCREEN_NODES = 4000;
const LOOKAHEAD = 4;
const REMEMBERED_PARENTS = 20_000;
const UNLISTED = roleSet("(scroll bar)", "(separator)");
const LEAVES = roleSet("password field", "slider", "progress bar", "spin button", "terminal");
const CLIPPING = roleSet("(viewport)", "(window)", "dialog", "document", "table", "tree");
const GRIDS = roleSet("table", "tree", "list");

export class Walk {
  readonly omitted: string[] = [];
  hasOffscreen = false;
  #budget = OFFSCREEN_NODES;
  readonly #seen = new Set<string>();

  constructor(private readonly frame: Frame, private readonly options: WalkOptions) {}

  async from(toplevels: string[]): Promise<Node[]> {
    const scope: Scope = {
      clip: undefined,
      placement: this.frame.placement,
      parentBox: null,
      inDocument: false,
      inWebDocument: false,
      inSpreadsheet: false,
      unplaced: false,
      lookahead: 0,
    };
    const { parents } = this.frame.remote.app;
    if (!this.options.route && parents.size > REMEMBERED_PARENTS) parents.clear();
    const nodes: Node[] = [];
    // In turn, so that a menu which is both inside the window and a top-level is always found at the same place.
    for (const path of toplevels) nodes.push(...await this.#visit(path, scope));
    return nodes;
  }

  /** One node, or none where it is hidden or has gone. */
  async #visit(path: string, scope: Scope, key = path): Promise<Node[]> {
    if (this.#seen.has(path)) return [];
    this.#seen.add(path);
    const { remote, coordinates } = this.frame;
    const { toolkit } = remote.app;
    const cached = this.options.cache?.get(path);
    const states = cached?.states ?? await remote.states(path);
    // Calc takes `visible` from its cells that are out of view.
    const isTarget = this.options.route !== undefined && scope.inSpreadsheet;
    if (!states || has(states, "defunct") || !has(states, "visible") && !has(states, "showing") && !isTarget) return [];
    // GTK 4 has no such state below its windows.
    const showing = has(states, "showing") || toolkit === "gtk4";
    const isPlain = cached && showing && ["(box)", "group"].includes(roleOf(cached.role)) && cached.name === "";
    if (cached && UNLISTED.has(roleOf(cached.role))) return [];
    const [number, extents] = await Promise.all([
      cached?.role ?? remote.role(path),
      isPlain ? undefined : remote.extents(path, coordinates),
    ]);
    if (number === undefined || UNLISTED.has(roleOf(number))) return [];
    if (toolkit === "gtk4" && extents !== undefined && !await this.#isMapped(path, extents)) return [];

    const role = roleOf(number);
    const inner = this.#innerScope(scope, role, number, extents ?? null);
    // LibreOffice keeps a menu bar of its own, which is never drawn, below the one that GTK draws for it.
    if (role === "menu bar" && inner.placement.offset.y !== this.frame.placement.offset.y) return [];
    // Qt calls the list of a closed combo box shown.
    if (role === "list" && toolkit === "qt" && !extents) return [];
    const box = extents && !inner.unplaced ? toScreen(extents, inner.placement) : null;
    const outer = role === "menu" && !scope.inWebDocument ? undefined : scope.clip;
    const view = box && (outer === undefined ? box : outer && intersect(box, outer));
    const isOutside = box !== null && view === null;
    const isRow = role === "cell" && !scope.inWebDocument;
    if (!showing && !isOutside && !scope.inWebDocument && !isRow) return [];
    const offscreen = !showing || isOutside;
    const node: Node = {
      path,
      key,
      role,
      states,
      name: "",
      label: "",
      hint: "",
      text: null,
      value: null,
      box,
      view: offscreen ? null : view,
      offscreen,
      isWebDocument: number === WEB_DOCUMENT,
      ordered: inner.inDocument || GRIDS.has(role) || isBrowser(remote.app),
      children: [],
    };
    const isWanted = !offscreen || this.options.route !== undefined || this.#affordsOffscreen(1);
    if (!isWanted && scope.lookahead === 0) return [];
    if (role === "menu" && !scope.inWebDocument || role === "combo box") inner.clip = undefined;
    else if (box && (CLIPPING.has(role) || toolkit === "qt" && role !== "menu item")) inner.clip = view;
    inner.parentBox = box;
    inner.lookahead = isWanted ? LOOKAHEAD : scope.lookahead - 1;
    [node.children] = await Promise.all([
      this.#children(node, inner, cached),
      isWanted && readContent(remote, node, inner.inDocument, cached?.name),
    ]);
    // Qt and GTK 4 call what opens a menu an item; GTK 3 calls it the menu.
    if (role === "menu bar") node.children.forEach((child) => child.role === "menu item" && (child.role = "menu"));
    return isWanted ? [node] : node.children;
  }

  #innerScope(scope: Scope, role: Role, number: number, extents: Box | null): Scope {
    const { toolkit } = this.frame.remote.app;
    const inner = {
      ...scope,
      inDocument: scope.inDocument || role === "document",
      inWebDocument: scope.inWebDocument || number === WEB_DOCUMENT,
      inSpreadsheet: scope.inSpreadsheet || number === SPREADSHEET,
      unplaced: scope.unplaced || toolkit === "gtk4" && role === "menu",
    };
    // LibreOffice places its own widgets as if the window had no menu bar, and the GTK ones inside them truly. At each
    // seam a container and its child of the same size give different places, and the container's is right.
    const { parentBox, placement } = scope;
    const box = toolkit === "libreoffice" && extents && toScreen(extents, placement);
    const isSeam = box && parentBox && (role === "(box)" || role === "group") && box.x === parentBox.x &&
      box.width === parentBox.width && box.height === parentBox.height;
    if (isSeam) {
      inner.placement = {
        ...placement,
        offset: { x: placement.offset.x, y: placement.offset.y + parentBox.y - box.y },
      };
    }
    return inner;
  }

  /** A GTK 4 page that has been switched away from keeps its states and its box, but no longer contains a point. */
  async #isMapped(path: string, extents: Box | null): Promise<boolean> {
    if (!extents) return false;
    const { remote, coordinates } = this.frame;
    const { x, y } = centre(extents);
    return await remote.ask<boolean>(path, "Component", "Contains", "iiu", x, y, coordinates) !== false;
  }

  #affordsOffscreen(nodes: number): boolean {
    if (this.options.offscreen && nodes <= this.#budget) return (this.#budget -= nodes, true);
    this.hasOffscreen = true;
    return false;
  }

  async #children(node: Node, scope: Scope, cached: Cached | undefined): Promise<Node[]> {
    const { remote } = this.frame;
    const { path, role, states, view } = node;
    const next = this.options.route?.get(path);
    if (next) return this.#visit(next, scope);
    if (LEAVES.has(role) || role === "text field" && (scope.inDocument || remote.app.toolkit === "qt")) return [];
    // A browser calls the choices of a closed drop-down shown.
    if (role === "combo box" && scope.inWebDocument && !has(states, "expanded")) return [];
    const count = cached?.childCount ?? await remote.childCount(path);
    const isSheet = scope.inSpreadsheet && role === "table";
    if (count === 0 && !isSheet) return [];
    const isNarrow = !isSheet && (count <= WIDE || this.options.offscreen && count < this.#budget / 2);
    let paths: string[];
    if (isNarrow) paths = cached?.children.length === count ? cached.children : await remote.children(path);
    else if (GRIDS.has(role) && isGrid(states, scope, remote.app.toolkit)) return this.#cells(node, scope, isSheet);
    else {
      this.hasOffscreen = true;
      const within = scope.clip ?? view;
      paths = within ? await childrenInView(this.frame, path, count, { view: within, placement: scope.placement }) : [];
    }
    for (const child of paths) remote.app.parents.set(child, path);
    const early = { ...scope, lookahead: 0 };
    const late = scope.inWebDocument ? scope : early;
    const children = await Promise.all(
      paths.map((child, at) => this.#visit(child, at < paths.length - 2 ? early : late)),
    );
    return children.flat();
  }

  async #cells(table: Node, scope: Scope, isSheet: boolean): Promise<Node[]> {
    const { remote } = this.frame;
    const { path, view } = table;
    if (!view) return [];
    const [{ rows, columns }, rowCount] = await Promise.all([
      gridInView(this.frame, path, isSheet, { view, placement: scope.placement }),
      remote.get<number>(path, "Table", "NRows"),
    ]);
    const inView = rows.length === 0 ? "no rows" : `rows ${rows[0] + 1} to ${rows[rows.length - 1] + 1}`;
    this.omitted.push(
      `Of a table's ${rowCount} rows only what is in view is listed (${inView}${
        isSheet ? ", without empty cells" : ""
      })` +
        "; `ccdesk table` reads any range.",
    );
    const inner = { ...scope, lookahead: 0 };
    const headers = isSheet ? [] : columns.map(async (column) => {
      const header = pathOf(await remote.ask(path, "Table", "GetColumnHeader", "i", column));
      return header ? this.#visit(header, inner) : [];
    });
    const cells = rows.flatMap((row) =>
      columns.map(async (column) => {
        const cell = await remote.cellAt(path, row, column);
        if (!cell || !isSheet) return cell ? this.#visit(cell, inner) : [];
        const [text, states] = await Promise.all([remote.text(cell, TEXT_LIMIT), remote.states(cell)]);
        const isWorthListing = text || states && has(states, "focused") || row === rows[0] && column === columns[0];
        return isWorthListing ? this.#visit(cell, inner, cellKey(path, row, column)) : [];
      })
    );
    return (await Promise.all([...headers, ...cells])).flat();
  }
}

/** Whether its children are cells that the toolkit makes on request. */
function isGrid(states: StateSet, scope: Scope, toolkit: string): boolean {
  return !scope.inWebDocument && (has(states, "managesDescendants") || toolkit === "qt");
}
