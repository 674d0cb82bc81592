import { assertEquals } from "@std/assert";
import { toCsv } from "../../../../../commands/shared/output/csv.ts";

Deno.test("CSV is quoted, and what a spreadsheet would run stays text while numbers stay numbers", () => {
  assertEquals(toCsv([["a,b", 'say "hi"', "two\nlines", " x"], [""]]), `"a,b","say ""hi""","two\nlines"," x"\n""`);
  assertEquals(toCsv([["=A1", "+cmd", "-1+2", "@x", " =1"]]), "'=A1,'+cmd,'-1+2,'@x,' =1");
  assertEquals(toCsv([["-3", "+2.5", "-1e-3", "-4%", "-1,234.50"]]), `-3,+2.5,-1e-3,-4%,"-1,234.50"`);
  assertEquals(toCsv([["\u001b[2J"]]), "\ufffd[2J");
});
