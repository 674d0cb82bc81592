// Rows and columns by where things stand, for a table or a list whose app tells of none, as GTK 4's does not.
import { centre } from "../../../backends/geometry.ts";
import { subtreeOf } from "../../../backends/subtree.ts";
import type { Box, Element, Grid } from "../../../backends/types.ts";
import { VIEW_ROLES } from "./names.ts";

type Placed = Element & { box: Box };

function textOf({ role, name, value, states }: Element): string {
  if (role === "password field") return "";
  return value ?? (role === "check box" && name === "" ? String(states.includes("checked")) : name);
}

function inLines(cells: Placed[]): Placed[][] {
  const lines: Placed[][] = [];
  for (const cell of cells.toSorted((a, b) => centre(a.box).y - centre(b.box).y)) {
    const first = lines.at(-1)?.[0].box;
    if (first && centre(cell.box).y < first.y + first.height) lines.at(-1)!.push(cell);
    else lines.push([cell]);
  }
  return lines.map((line) => line.sort((a, b) => a.box.x - b.box.x));
}

/** Only what is in view. Null where that is nothing. */
export function shownGrid(tree: Element[], table: Element): Grid | null {
  const inside = subtreeOf(tree, table.id).slice(1);
  const isLeaf = (each: Element, at: number): each is Placed =>
    !!each.box && !VIEW_ROLES.includes(each.role) && (each.role === "cell" || !(inside[at + 1]?.depth > each.depth));
  const leaves = inside.filter(isLeaf).filter((each, _, all) =>
    !all.some((outer) => outer !== each && outer.role === "cell" && subtreeOf(inside, outer.id).includes(each))
  );
  // The titles of its columns stand outside the list of its rows.
  const body = inside.find(({ role }) => role === "list");
  const titles = body ? leaves.filter((each) => inside.indexOf(each) < inside.indexOf(body)) : [];
  const lines = inLines(leaves.filter((each) => !titles.includes(each)));
  if (lines.length === 0) return null;
  const guide = titles.length > 0 ? inLines(titles)[0] : lines.reduce((a, b) => b.length > a.length ? b : a);
  const columnOf = ({ box }: Placed): number => Math.max(0, guide.findLastIndex((each) => each.box.x <= centre(box).x));
  const rows = lines.map((line) =>
    guide.map((_, column) => {
      const parts = line.filter((each) => columnOf(each) === column);
      return parts.length > 0 ? { element: parts[0], text: parts.map(textOf).join(" ").trim() } : null;
    })
  );
  return {
    rows: rows.length,
    columns: guide.length,
    isSheet: false,
    headers: titles.length > 0 ? guide.map(textOf) : [],
    find: (row, count, isWanted) =>
      Promise.resolve(rows.slice(row, row + count).flat().find((cell) => cell && isWanted(cell.text))?.element.id),
    cells: (range) =>
      Promise.resolve(
        rows.slice(range.row, range.row + range.rows).map((row) =>
          row.slice(range.column, range.column + range.columns)
        ),
      ),
  };
}
