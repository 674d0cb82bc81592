// Any block of a table, by row and column, whether it is in view or not.
import { stretched } from "../os/crowding.ts";
import { until } from "../os/wait.ts";
import type { CellRange, Element, Grid } from "../types.ts";
import { FETCH_MS, Remote } from "./application.ts";
import { cellWidgets, widgetText } from "./cell_widgets.ts";
import { readValue } from "./content.ts";
import type { Frame } from "./frames.ts";
import { inspect } from "./inspect.ts";
import { cellKey, EMBEDDED, keptApart, setApart } from "./node.ts";
import { BUSY_MS } from "./objects.ts";
import { FIELDS, has, type Role, roleOf, roleSet, SET_APART } from "./roles.ts";
import { withSpans } from "./spans.ts";

/** Cells asked for at once. */
const BATCH = 500;
const DEEPEST_CONTENT = 6;
const VALUED = roleSet("combo box", "slider", "progress bar", "spin button");

/** Its own text with that of what is embedded in it, or else its name, or else the text of its parts. */
export async function textInside(remote: Remote, path: string, depth = 0): Promise<string> {
  const [interfaces, role] = await Promise.all([remote.interfaces(path), remote.role(path)]);
  if (role === undefined || roleOf(role) === "password field") return "";
  if (roleOf(role) === "text field" && await remote.app.toolkit.hidesText?.(remote, path)) return "";
  if (depth > 0 && roleOf(role) === "check box" && await remote.name(path) === "") return await tickOf(remote, path);
  if (depth > 0 && VALUED.has(roleOf(role))) {
    return await readValue(remote, { path, role: roleOf(role), states: await remote.states(path) ?? [] }) ?? "";
  }
  const isAddressed = roleOf(role) === "cell" && !!remote.app.toolkit.namesCellsByAddress &&
    await remote.childCount(path) > 0;
  const isParagraph = depth > 0 && interfaces.includes("Text") && remote.app.toolkit.labelsHaveText;
  const own = isAddressed
    ? ""
    : interfaces.includes("Text") && await remote.text(path) || (isParagraph ? "" : await remote.name(path));
  if (own !== "" && !own.includes(EMBEDDED) || depth === DEEPEST_CONTENT) return own.replaceAll(EMBEDDED, "");
  const parts = await Promise.all((await remote.children(path)).map(async (child) => {
    const [text, role = 0] = await Promise.all([
      textInside(remote, child, depth + 1),
      remote.app.toolkit.isBrowser ? remote.role(child) : undefined,
    ]);
    return SET_APART.includes(role) ? setApart(text) : text;
  }));
  if (own === "" || remote.app.toolkit.listsTextRuns) {
    return keptApart(parts.join(isAddressed ? "\n" : own === "" ? " " : "")).trim();
  }
  return keptApart(own.replaceAll(EMBEDDED, () => parts.shift() ?? "")).trim();
}

/** "true" or "false" for a cell that is only a check box, and else nothing. */
async function tickOf(remote: Remote, cell: string): Promise<string> {
  const [role, states = [], action] = await Promise.all([
    remote.role(cell),
    remote.states(cell),
    remote.actionName(cell, 0),
  ]);
  const isBox = roleOf(role ?? 0) === "check box" || action === "toggle" || has(states, "checkable") ||
    has(states, "checked");
  return isBox ? String(has(states, "checked")) : "";
}

/** How many rows a page says that its grid has, drawn or not. It is -1 where the page does not know. */
async function rowCountOf(remote: Remote, table: string): Promise<number | undefined> {
  let attributes: Record<string, string> = {};
  // Firefox fetches ARIA attributes after the others, and nothing tells that an element has none.
  const isKnown = async (): Promise<true | undefined> => {
    attributes = await remote.pageAttributes(table);
    return "rowcount" in attributes || !("xml-roles" in attributes) || undefined;
  };
  await until(isKnown, {
    limitMs: remote.app.toolkit.fetchesOnDemand ? stretched(FETCH_MS) : 0,
    signal: remote.signal,
    everyMs: 20,
  });
  return "rowcount" in attributes ? Number(attributes.rowcount) : undefined;
}

export async function openGrid(frame: Frame, id: string): Promise<Grid | null> {
  const { remote, idPrefix } = frame;
  const table = (await inspect(frame, id, { alone: true }))?.node.path;
  if (!table || !(await remote.interfaces(table)).includes("Table")) return null;
  const [rows = 0, columns = 0] = await Promise.all([
    remote.get<number>(table, "Table", "NRows"),
    remote.get<number>(table, "Table", "NColumns"),
  ]);
  const told = remote.app.toolkit.isBrowser ? await rowCountOf(remote, table) ?? rows : rows;
  const isSheet = columns >= (remote.app.toolkit.sheetColumns ?? Infinity);
  // A page's header cells are a row of its grid.
  const hasOwnHeaders = !isSheet && !remote.app.toolkit.isBrowser;
  const titles = await remote.app.toolkit.headersOf?.(remote, table);
  const headers = await Promise.all(Array.from({ length: hasOwnHeaders ? columns : 0 }, async (_, column) => {
    const header = titles ? titles[column] : await remote.askPath(table, "Table", "GetColumnHeader", "i", column);
    return header ? remote.name(header) : "";
  }));

  async function cell(
    remote: Remote,
    row: number,
    column: number,
    widgetsIn: (cell: string) => Promise<Element[]>,
  ): Promise<{ element: Element; text: string } | null> {
    const path = await remote.cellAt(table!, row, column);
    if (!path) return null;
    const [text, name, role, own] = await Promise.all([
      isSheet
        ? remote.text(path).then((text) => text ?? "")
        : textInside(remote, path).then((text) => text || tickOf(remote, path)),
      isSheet ? remote.name(path) : undefined,
      isSheet ? "cell" : remote.role(path).then((number) => roleOf(number ?? 0)),
      remote.app.toolkit.ticksCells && remote.states(path),
    ]);
    const widgets = text === "" ? await widgetsIn(path) : [];
    const shown = text || widgets.map(widgetText).join(" ").trim();
    if (widgets.length === 1) {
      const [widget] = widgets;
      // As a tree names it.
      return {
        text: shown,
        element: { ...widget, name: widget.name || (FIELDS.has(widget.role as Role) ? headers[column] : "") },
      };
    }
    const id = idPrefix + (isSheet ? cellKey(table!, row, column) : path);
    const value = isSheet ? text : null;
    const states = own && has(own, "checked") ? ["checked"] : [];
    return { text: shown, element: { id, role, name: name ?? text, value, states, box: null, depth: 0 } };
  }

  return {
    rows,
    columns,
    isSheet,
    isPartial: told < 0 || told > rows,
    headers: headers.some(Boolean) ? headers : [],
    async find(row, count, isWanted, signal) {
      const asking = new Remote(remote.app, signal, BUSY_MS);
      const found = await Promise.all(Array.from({ length: count * columns }, async (_, at) => {
        const path = await asking.cellAt(table, row + Math.floor(at / columns), at % columns);
        return path && isWanted(await asking.name(path) || await textInside(asking, path))
          ? idPrefix + path
          : undefined;
      }));
      return found.find(Boolean);
    },
    async cells(range: CellRange, signal: AbortSignal) {
      const asking = new Remote(remote.app, signal, BUSY_MS);
      const cells: Awaited<ReturnType<typeof cell>>[] = [];
      const widgetsIn = await cellWidgets({ ...frame, remote: asking }, table);
      const total = range.rows * range.columns;
      while (cells.length < total) {
        const indexes = Array.from({ length: Math.min(BATCH, total - cells.length) }, (_, at) => cells.length + at);
        cells.push(
          ...await Promise.all(indexes.map((index) => {
            return cell(
              asking,
              range.row + Math.floor(index / range.columns),
              range.column + index % range.columns,
              widgetsIn,
            );
          })),
        );
      }
      const block = Array.from(
        { length: range.rows },
        (_, row) => cells.slice(row * range.columns, (row + 1) * range.columns),
      );
      if (!remote.app.toolkit.missesSpans) return block;
      return await withSpans(
        block,
        ({ element }) => asking.extents(element.id.slice(idPrefix.length), frame.coordinates),
      );
    },
  };
}
