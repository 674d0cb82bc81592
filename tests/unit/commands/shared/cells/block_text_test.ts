import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { parseBlock } from "../../../../../commands/shared/cells/block_text.ts";
import { toCsv } from "../../../../../commands/shared/output/csv.ts";

const range = (rows: number, columns: number) => ({ row: 0, column: 0, rows, columns });

Deno.test("a block reads the same however it was saved", () => {
  const texts = [
    'a\t1,5\nb "c"\t',
    'a;1,5\n"b ""c""";',
    'a,"1,5"\n\n"b ""c""",\n',
    'sep=;\na;1,5\n"b ""c"""',
    'Name,Sum\na,"1,5"\n"b ""c""",',
  ];
  for (const text of texts) {
    assertEquals(parseBlock(text, range(2, 2), ["Name", "Sum"]), [["a", "1,5"], ['b "c"', ""]], text);
  }
  assertEquals(parseBlock("a, b\n\nc", range(3, 1)), [["a, b"], [""], ["c"]]);
});

Deno.test("a block that does not fit its range, or could be read two ways, is refused", () => {
  assertThrows(() => parseBlock("a,b,c", range(1, 2)), Error, "1 row of 3 cells");
  assertThrows(() => parseBlock("a,b\nc,d", range(3, 2)), Error, "2 rows of 2 cells");
  assertThrows(() => parseBlock("a,b;c", range(1, 2)), Error, "Both commas and semicolons");
  assertThrows(() => parseBlock('a,"b', range(1, 2)), Error, "quote");
});

Deno.test("what table --csv prints is read back cell for cell", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1 ,;"\t\né') }).filter((text) => !/^\t/.test(text));
  const block = fc.integer({ min: 1, max: 3 }).chain((columns) =>
    fc.array(fc.array(cell, { minLength: columns, maxLength: columns }), { minLength: 1, maxLength: 3 })
  );
  fc.assert(
    fc.property(block, (rows) => assertEquals(parseBlock(toCsv(rows), range(rows.length, rows[0].length)), rows)),
    { seed: 1, numRuns: 1000 },
  );
});
