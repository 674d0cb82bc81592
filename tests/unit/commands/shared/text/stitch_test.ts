import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { shiftBetween, Stitcher } from "../../../../../commands/shared/text/stitch.ts";

const VIEW = { x: 0, y: 20, width: 300, height: 200 };
const at = (text, x, y) => ({ text, box: { x, y, width: 60, height: 12 } });

/** A header, rows of 20 pixels that each repeat "Edit", and a footer. A row that the view cuts is misread. */
function screenAt(rows, offset) {
  const shown = rows.flatMap((
    text,
    index,
  ) => [at(text, 0, 20 + 20 * index - offset), at("Edit", 100, 20 + 20 * index - offset)])
    .flatMap(({ text, box }) => {
      const [top, bottom] = [Math.max(box.y, 20), Math.min(box.y + 12, 220)];
      return bottom - top < 5
        ? []
        : [{ text: bottom - top < 12 ? "~" : text, box: { ...box, y: top, height: bottom - top } }];
    });
  return [at("Header", 0, 0), ...shown, at("Footer", 0, 230)];
}

Deno.test("however a list is scrolled, each row comes once, with the header first and the footer last", () => {
  const rows = Array.from({ length: 40 }, (_, index) => `Row ${index}`);
  fc.assert(
    fc.property(fc.oneof(fc.integer({ min: 5, max: 160 }), fc.constantFrom(20, 100)), (step) => {
      const stitcher = new Stitcher(screenAt(rows, 0));
      for (let offset = step; offset < 600 + step; offset += step) {
        const items = screenAt(rows, Math.min(offset, 600));
        stitcher.add(items, shiftBetween(stitcher.latest, items), VIEW);
      }
      assertEquals(stitcher.items.map(({ text }) => text), [
        "Header",
        ...rows.flatMap((row) => [row, "Edit"]),
        "Footer",
      ]);
    }),
    { seed: 6, numRuns: 60 },
  );
});

Deno.test("two views with no row in common have no shift", () => {
  const rows = Array.from({ length: 40 }, (_, index) => `Row ${index}`);
  assertEquals(shiftBetween(screenAt(rows, 0), screenAt(rows, 300)), undefined);
});

Deno.test("a button that a tree publishes late stays with its row", () => {
  const row = (index, offset, hasButton) => {
    const y = 20 + 20 * index - offset;
    return [at(`Row ${index}`, 0, y), ...hasButton ? [at("Edit", 100, y)] : []]
      .map((item) => ({ ...item, id: `${item.text} ${index}` }));
  };
  const stitcher = new Stitcher([0, 1, 2].flatMap((index) => row(index, 0, index === 0)));
  stitcher.add([1, 2, 3].flatMap((index) => row(index, 20, true)), 20, VIEW);
  assertEquals(stitcher.items.map(({ text }) => text), [0, 1, 2, 3].flatMap((index) => [`Row ${index}`, "Edit"]));
});
