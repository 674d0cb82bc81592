// A large window's tree, for an agent: its document first, and each bar of buttons on one line.
import { area } from "../../../backends/geometry.ts";
import { subtreeOf } from "../../../backends/subtree.ts";
import { quote } from "../../../backends/text.ts";
import type { Element } from "../../../backends/types.ts";

const BARS = ["tool bar", "menu bar"];
const CONTENT = ["document", "table", "canvas", "terminal", "text field", "tree", "list"];
/** With fewer, a line for each costs little. */
const FEWEST_FOLDED = 30;
const LINE_CHARACTERS = 110;

export interface Folded {
  elements: Element[];
  /** By a bar's id, what it holds. */
  contents: Map<string, string>;
  /** The names of the menus that stand in no listed bar. */
  menus: string[];
}

function itemText({ name, value, states }: Element): string {
  return quote(name, 30) + (value ? `=${quote(value, 30)}` : "") + (states.includes("checked") ? " [checked]" : "");
}

/** Those that have a value or are on come first, since they say how things stand. */
function contentsOf(items: Element[]): string {
  const tells = ({ value, states }: Element): boolean => !!value || states.includes("checked");
  const named = items.filter(({ name, states }) => name !== "" && !states.includes("disabled"));
  let length = 0;
  const telling = named.filter(tells);
  const shown = [...telling, ...named.filter(({ name }) => !telling.some((each) => each.name === name))].map(itemText)
    .filter((text) => (length += text.length + 1) <= LINE_CHARACTERS);
  return shown.join(" ") + (items.length > shown.length ? ` +${items.length - shown.length}` : "");
}

/** Undefined where there is little to fold. */
export function foldBars(tree: Element[]): Folded | undefined {
  const bars = tree.filter(({ role }) => BARS.includes(role)).map(({ id }) => subtreeOf(tree, id))
    .filter((bar) =>
      bar.length > 2 &&
      !bar.some(({ floating, states, role }) => floating || states.includes("focused") || role === "tab")
    );
  const menus = tree.some(({ floating }) => floating)
    ? []
    : tree.filter(({ role, depth }) => role === "menu" && depth === 0);
  const wrappers = tree.filter(({ role, id }) => role === "tool bar" && subtreeOf(tree, id).length === 2);
  const hidden = new Set([...bars.flatMap((bar) => bar.slice(1)), ...menus, ...wrappers]);
  if (hidden.size < FEWEST_FOLDED) return undefined;
  const rest = tree.filter((each) => !hidden.has(each));
  const [main] = rest.filter(({ role, box }) => box && CONTENT.includes(role)).sort((a, b) =>
    area(b.box!) - area(a.box!)
  );
  const first = new Set(main ? subtreeOf(rest, main.id) : []);
  return {
    elements: [...first, ...rest.filter((each) => !first.has(each))],
    menus: menus.map(({ name }) => name),
    contents: new Map(bars.map(([bar, ...items]) => [bar.id, contentsOf(items)])),
  };
}
