import type { Box } from "../geometry.ts";
import type { Details, Element } from "../types.ts";
import type { Placement } from "./placement.ts";
import type { Role, StateSet } from "./roles.ts";

/** Longer text is cut in a tree, and read in full on request. */
export const TEXT_LIMIT = 1000;
/** Stands in a container's text for each child that is not plain text. */
export const EMBEDDED = "\ufffc";

const APART = "\ufff9";

/** Marks a part of a text whose digits are no part of a number beside it, as in a price with raised cents. */
export function setApart(part: string): string {
  return APART + part + APART;
}

/** The text with those marks taken out, and a space for each that stood between digits. */
export function keptApart(text: string): string {
  return text.replace(/(?<=\d)\ufff9+(?=\d)/g, " ").replaceAll(APART, "");
}

/** One object of an app, as a walk read it. */
export interface Node {
  path: string;
  /** The end of its element's id. A spreadsheet makes its cells anew for each look, so theirs is an address. */
  key: string;
  role: Role;
  states: StateSet;
  name: string;
  /** The text of the label that the app says names it. */
  label: string;
  /** Its placeholder or tooltip, asked only of a control that has no name. */
  hint: string;
  details?: Details;
  /** What its app calls it, where it is listed as something else. */
  alias?: Element["alias"];
  /** A text block's own words. */
  text: string | null;
  value: string | null;
  /** In screen pixels, with the parts that are out of view. Null for a plain container, whose place is not asked. */
  box: Box | null;
  /** The part of `box` that is in view. */
  view: Box | null;
  /** How its boxes became screen pixels. */
  placement: Placement;
  offscreen: boolean;
  floating: boolean | "inset";
  isWebDocument: boolean;
  /** The window that draws a menu, as against the item that opens it. */
  isPopup: boolean;
  /** Its digits are no part of a number that they stand beside. */
  isSetApart: boolean;
  /** Its children already come in reading order. */
  ordered: boolean;
  children: Node[];
}

export function findNode(nodes: Node[], matches: (node: Node) => boolean): Node | undefined {
  for (const node of nodes) {
    const found = matches(node) ? node : findNode(node.children, matches);
    if (found) return found;
  }
}

export function cellKey(table: string, row: number, column: number): string {
  return `${table}@${row},${column}`;
}

export function parseKey(key: string): { path: string; cell?: { row: number; column: number } } {
  const [path, row, column] = key.split(/[@,]/);
  return row === undefined ? { path } : { path, cell: { row: Number(row), column: Number(column) } };
}
