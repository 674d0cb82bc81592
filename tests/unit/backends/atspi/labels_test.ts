import { assertEquals } from "@std/assert";
import { nameFields } from "../../../../backends/atspi/labels.ts";

const at = (role, name, x, y, width = 60, height = 20) => ({
  element: { role, name },
  box: { x, y, width, height },
  hint: "",
});

Deno.test("a nameless field takes the label to its left, else above, and never one beyond another control", () => {
  const cases = [
    ["City", [at("label", "Above", 100, 75), at("label", "City:", 20, 100)]],
    ["Above", [at("label", "Above", 100, 75), at("label", "Right", 170, 100)]],
    ["", [at("label", "First", 0, 100, 30), at("text field", "First", 35, 100)]],
    ["", [at("label", "Far above", 100, 0)]],
  ];
  for (const [expected, others] of cases) {
    const field = at("text field", "", 100, 100);
    nameFields([...others, field]);
    assertEquals(field.element.name, expected);
  }
});

Deno.test("an editor's text area is not named after the title above it", () => {
  const area = at("text field", "", 0, 100, 600, 400);
  nameFields([at("label", "notes.txt", 270, 75), area]);
  assertEquals(area.element.name, "");
});

Deno.test("a field is not named after a label on the page of a side bar", () => {
  const placed = [at("tab", "Symbols", 0, 0), at("label", "No symbols", 20, 100), at("text field", "", 100, 100)];
  placed.forEach(({ element }, id) => Object.assign(element, { id: String(id), depth: id === 1 ? 1 : 0 }));
  nameFields(placed);
  assertEquals(placed[2].element.name, "");
});
