// The nodes are as GTK 4.24 gives them.
import { assertEquals } from "@std/assert";
import { listElements } from "../../../../backends/atspi/listing.ts";
import { withState } from "../../../../backends/atspi/roles.ts";

let count = 0;
function node(role: string, name: string, states: string[] = [], ...children: unknown[]) {
  const [path, box] = [`/${count++}`, { x: 0, y: 30 * count, width: 100, height: 30 }];
  const set = ["enabled", "sensitive", ...states].reduce((all, state) => withState(all, state, true), [0, 0]);
  return {
    path,
    key: path,
    role,
    name,
    states: set,
    label: "",
    hint: "",
    text: null,
    value: null,
    box,
    view: box,
    children,
  };
}

const box = (...children: unknown[]) => node("group", "", [], ...children);
const listed = (root: unknown) => listElements([root], "").map(({ role, name, value }) => [role, name, value]);

Deno.test("an open expander keeps its title as its name", () => {
  const inside = box(box(node("label", "More")), node("label", "Hidden depths"));
  assertEquals(listed(node("toggle button", "More Hidden depths", ["expandable", "expanded"], inside)), [
    ["toggle button", "More", null],
    ["label", "Hidden depths", null],
  ]);
});

Deno.test("a drop-down holds its choice, and not the name of its button", () => {
  const button = node("toggle button", "Item", ["focusable"], box(node("label", "Item 1")));
  assertEquals(listed(node("combo box", "Item", ["expandable"], button)), [["combo box", "Item", "Item 1"]]);
});

Deno.test("a tree's row is its check box alone", () => {
  const check = node("check box", "Olives", ["focusable"], node("label", "Olives"));
  assertEquals(listed(node("button", "Olives", ["focusable"], box(check))), [["check box", "Olives", null]]);
});
