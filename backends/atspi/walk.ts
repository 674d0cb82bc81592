// Reads a window's objects, all siblings at once, and goes only where something is shown.
import { readContent, readDetails } from "./content.ts";
import type { Frame } from "./frames.ts";
import { bodyOf, headerShiftOf } from "./grid_body.ts";
import { childrenInView, gridInView, itemsInView } from "./in_view.ts";
import { cellKey, findNode, type Node, TEXT_LIMIT } from "./node.ts";
import { asFirstMade } from "./remade.ts";
import { GRIDS, has, roleSet } from "./roles.ts";
import { canScroll } from "./scroll_bars.ts";
import { cursorNear } from "./sheet_cursor.ts";
import { type Known, look, outermost, type Scope } from "./sight.ts";
import { partsOfView } from "./view_parts.ts";

export interface WalkOptions {
  offscreen?: boolean;
  details?: boolean;
  known?: ReadonlyMap<string, Known>;
  /** From an ancestor to the one child to follow, on the way down to a single element. */
  route?: ReadonlyMap<string, string>;
}

/** With more children than this, those in view are searched for. */
const WIDE = 150;
const MOST_RECYCLED = 2000;
const OFFSCREEN_NODES = 4000;
const LOOKAHEAD = 4;
const REMEMBERED_PARENTS = 20_000;
const ROWS = roleSet("list item", "tree item", "cell");
const LEAVES = roleSet("password field", "slider", "progress bar", "terminal");

export class Walk {
  readonly omitted: string[] = [];
  /** The paths of the lists that have more rows than were read. */
  readonly partial: string[] = [];
  hasOffscreen = false;
  #budget = OFFSCREEN_NODES;
  readonly #seen = new Set<string>();

  constructor(private readonly frame: Frame, private readonly options: WalkOptions) {}

  async from(toplevels: string[]): Promise<Node[]> {
    const { parents } = this.frame.remote.app;
    if (!this.options.route && parents.size > REMEMBERED_PARENTS) parents.clear();
    const nodes: Node[] = [];
    // In turn, so that a menu which is both inside the window and a top-level is always found at the same place.
    for (const path of toplevels) nodes.push(...await this.#visit(path, outermost(this.frame, path)));
    return nodes;
  }

  /** One node, or none where it is hidden or has gone. */
  async #visit(path: string, scope: Scope, key = path): Promise<Node[]> {
    if (this.#seen.has(path)) return [];
    this.#seen.add(path);
    const known = this.options.known?.get(path);
    const sight = await look(this.frame, path, scope, known);
    if (!sight) return [];
    const { inner, ...seen } = sight;
    const isWanted = !seen.offscreen || this.options.route !== undefined || this.#affordsOffscreen();
    if (!isWanted && scope.lookahead === 0) return [];
    inner.lookahead = isWanted ? LOOKAHEAD : scope.lookahead - 1;
    const { remote } = this.frame;
    const ordered = inner.inDocument || inner.inGrid || !!remote.app.toolkit.isBrowser;
    const unread = { name: "", label: "", hint: "", text: null, value: null };
    const node: Node = { ...seen, ...unread, path, key, ordered, children: [] };
    const [children, widgets] = await Promise.all([
      this.#children(node, inner, known),
      inner.inGrid && seen.box && scope.parentRole !== "combo box" ? this.#widgets(node, inner) : [],
      isWanted && readContent(remote, node, inner.inDocument, known?.name),
    ]);
    node.children = [...children, ...widgets];
    if (widgets.length > 0) node.ordered = false;
    // A panel that draws its own text, as a calculator's display does, may have that as its name.
    if (node.role === "(window)" && scope.parentRole !== "(window)" && node.children.length === 0 && isWanted) {
      Object.assign(node, { role: "label", name: await remote.name(path) });
    }
    if (isWanted && this.options.details) node.details = await readDetails(remote, node);
    return isWanted ? [node] : node.children;
  }

  #affordsOffscreen(): boolean {
    if (this.options.offscreen && this.#budget-- > 0) return true;
    this.hasOffscreen = true;
    return false;
  }

  /** Those that stand in a view's cells and headers, where they are not its children. */
  async #widgets({ path }: Node, scope: Scope): Promise<Node[]> {
    if (this.options.route?.has(path)) return [];
    const { viewport, inEdges } = await partsOfView(this.frame, path);
    if (!viewport) return [];
    const parts = await Promise.all(
      [viewport, ...inEdges].map((part) => this.#visit(part, { ...scope, inGrid: false })),
    );
    return parts.flat().flatMap((part) => part.role === "(box)" ? part.children : [part]);
  }

  async #children(node: Node, scope: Scope, known: Known | undefined): Promise<Node[]> {
    const { remote } = this.frame;
    const { path, role, states, view } = node;
    const next = this.options.route?.get(path);
    if (scope.inGrid && remote.app.toolkit.gridsHoldTheirEdges && next !== path) {
      const [body, headerShift] = await Promise.all([bodyOf(this.frame, node), headerShiftOf(this.frame, node)]);
      scope = { ...scope, body, headerShift };
    }
    if (next) return this.#visit(next, scope);
    const { fieldsAreLeaves, spinsHoldFields } = remote.app.toolkit;
    if (LEAVES.has(role) || role === "text field" && (scope.inDocument || fieldsAreLeaves)) return [];
    if (role === "spin button" && !spinsHoldFields) return [];
    // A browser calls the choices of a closed drop-down shown.
    if (role === "combo box" && scope.inWebDocument && !has(states, "expanded")) return [];
    const count = known?.childCount ?? await remote.childCount(path);
    const isSheet = scope.inSpreadsheet && role === "table";
    if (count === 0 && !isSheet) return [];
    // Rows that are hidden have no place to be bisected by.
    const isRecycled = GRIDS.has(role) && remote.app.toolkit.recyclesRows && count <= MOST_RECYCLED;
    const isNarrow = !isSheet && (count <= WIDE || isRecycled || this.options.offscreen && count < this.#budget / 2);
    let paths: string[];
    if (isNarrow) paths = known?.children?.length === count ? known.children : await remote.children(path);
    else if (scope.inGrid && (isSheet || (await remote.interfaces(path)).includes("Table"))) {
      return this.#cells(node, scope, isSheet);
    } else {
      this.hasOffscreen = true;
      const within = scope.clip ?? view;
      paths = within && count < Infinity
        ? await childrenInView(this.frame, path, count, { view: within, placement: scope.placement })
        : [];
    }
    // A socket for another process's objects lists none.
    if (count === 1 && paths.length === 0) paths = [await remote.childAt(path, 0) ?? []].flat();
    if (role === "tree") paths = await asFirstMade(this.frame, path, paths);
    for (const child of paths) remote.app.parents.set(child, path);
    const early = { ...scope, lookahead: 0 };
    const late = scope.inWebDocument ? scope : early;
    const children = await Promise.all(
      paths.map((child, at) => this.#visit(child, at < paths.length - 2 ? early : late)),
    );
    const found = children.flat();
    if ((view || scope.inWebDocument) && GRIDS.has(role) && await this.#hasMoreRows(node, scope, count, found)) {
      this.partial.push(path);
      // Rows that are used again come in any order.
      node.ordered = false;
    }
    return found;
  }

  async #hasMoreRows({ path }: Node, scope: Scope, count: number, found: Node[]): Promise<boolean> {
    const { remote } = this.frame;
    const { recyclesRows, keepsRowsUnplaced } = remote.app.toolkit;
    // GTK 4 calls a list what only holds one, and its table of columns has its headers and a list.
    if (recyclesRows && !found.some((each) => ROWS.has(each.role)) && findNode(found, (each) => each.role === "list")) {
      return false;
    }
    // Its later versions count only the rows in view.
    if (recyclesRows) return found.length < count || await canScroll(this.frame, path);
    if (keepsRowsUnplaced) return found.length < count;
    // A page that draws only some rows says how many there are.
    const first = scope.inWebDocument && findNode(found, (each) => each.role.endsWith("item") || each.role === "row");
    if (!first) return false;
    const { setsize = 0, rowcount = 0 } = await remote.pageAttributes(first.role === "row" ? path : first.path);
    const total = Math.max(Number(setsize), Number(rowcount));
    return total > Math.max(count, WIDE) && total > await remote.childCount(remote.app.parents.get(first.path) ?? path);
  }

  async #cells(table: Node, scope: Scope, isSheet: boolean): Promise<Node[]> {
    const { remote } = this.frame;
    const { path, view } = table;
    if (!view) return [];
    const port = { view, placement: scope.placement };
    const [{ rows, columns }, rowCount] = await Promise.all([
      table.role === "list" && remote.app.toolkit.makesCellsOnRequest
        ? itemsInView(this.frame, path, port)
        : gridInView(this.frame, path, isSheet, port),
      remote.get<number>(path, "Table", "NRows"),
    ]);
    const inView = rows.length === 0 ? "no rows" : `rows ${rows[0] + 1} to ${rows[rows.length - 1] + 1}`;
    const listed = isSheet ? `${inView}, without empty cells` : inView;
    this.omitted.push(
      `Of a table's ${rowCount} rows only what is in view is listed (${listed}); \`ccdesk table${
        table.role === "list" ? " list:" : ""
      }\` reads any range.`,
    );
    if (!isSheet) this.partial.push(path);
    const inner = { ...scope, lookahead: 0 };
    const [titles, asked] = await Promise.all([
      Promise.all(
        isSheet ? [] : columns.map((column) => remote.askPath(path, "Table", "GetColumnHeader", "i", column)),
      ),
      Promise.all(rows.flatMap((row) => columns.map((column) => remote.cellAt(path, row, column)))),
    ]);
    if (!isSheet) {
      const [headers, cells] = [titles, asked].map((paths) => paths.filter((each) => each !== undefined));
      const paths = table.role === "tree"
        ? await asFirstMade(this.frame, path, [...headers, ...cells])
        : [...await asFirstMade(this.frame, path, headers), ...cells];
      return (await Promise.all(paths.map((each) => this.#visit(each, inner)))).flat();
    }
    const cursor = remote.app.sheetCursor && await cursorNear(remote, path, remote.app.sheetCursor);
    const cells = asked.map(async (cell, at) => {
      if (!cell) return [];
      const [row, column] = [rows[Math.floor(at / columns.length)], columns[at % columns.length]];
      const [text, states] = await Promise.all([remote.text(cell, TEXT_LIMIT), !cursor && remote.states(cell)]);
      const isCursor = states ? has(states, "focused") : row === cursor?.row && column === cursor.column;
      if (isCursor) remote.app.sheetCursor = { row, column };
      return text || isCursor || at === 0 ? this.#visit(cell, inner, cellKey(path, row, column)) : [];
    });
    return (await Promise.all(cells)).flat();
  }
}
