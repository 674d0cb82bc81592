import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { formatRange, parseRange } from "../../../backends/cell_ranges.ts";

Deno.test("a range is read as a spreadsheet reads it", async () => {
  assertEquals(parseRange("$c$9:a2"), { row: 1, column: 0, rows: 8, columns: 3 });
  assertEquals(parseRange("XFD1048576"), { row: 1_048_575, column: 16_383, rows: 1, columns: 1 });
  for (const text of ["", "A0", "A:C", "A1:", "A1:B2:C3", "1A"]) assertEquals(parseRange(text), undefined, text);
  const [start, size] = [fc.nat(8000), fc.integer({ min: 1, max: 8000 })];
  const ranges = fc.record({ row: start, column: start, rows: size, columns: size });
  await fc.assert(fc.property(ranges, (range) => assertEquals(parseRange(formatRange(range)), { ...range })), {
    seed: 1,
  });
});
