import { assertEquals } from "@std/assert";
import { changedPart } from "../../../../../commands/shared/changes/brief.ts";
import { diffTrees } from "../../../../../commands/shared/changes/diff.ts";

Deno.test("a long text's change is shown with a little on each side", () => {
  const [head, tail] = ["a".repeat(500), "z".repeat(500)];
  assertEquals(changedPart(head + tail, `${head}NEW${tail}`), `…${"a".repeat(30)}NEW${"z".repeat(30)}…`);
});

Deno.test("an element that is made anew in its place is no change, unless it holds something else", () => {
  const made = (id: string, value: string) => ({
    id,
    role: "text field",
    name: "Size",
    value,
    states: [],
    depth: 0,
    box: { x: 1, y: 2, width: 3, height: 4 },
  });
  const counts = (value: string) => {
    const { added, changed, removed } = diffTrees([made("old", "1")], [made("new", value)]);
    return [added.length, changed.length, removed.length];
  };
  assertEquals([counts("1"), counts("2")], [[0, 0, 0], [0, 1, 0]]);
});
