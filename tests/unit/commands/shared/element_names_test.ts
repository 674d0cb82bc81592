import { assertEquals } from "@std/assert";
import { matchElements, parseWanted } from "../../../../commands/shared/element_names.ts";

const tree = ["label:Email", "text field:Email", "button:Don't Save", "menu item:Save As…", "button:OK", "link:ok"]
  .concat("check box:İPTAL (F5)", "label:Total: 3", "text field:")
  .map((line) => ({ line, role: line.slice(0, line.indexOf(":")), name: line.slice(line.indexOf(":") + 1) }));

Deno.test("a name means the control that has all of it, in the closest spelling", () => {
  const meanings = {
    "Email": ["text field:Email"],
    "label:email": ["label:Email"],
    "Save": [],
    "save as...": ["menu item:Save As…"],
    "OK": ["button:OK"],
    "Ok": ["button:OK", "link:ok"],
    "CheckBox:iptal": ["check box:İPTAL (F5)"],
    "Total: 3": ["label:Total: 3"],
    "entry:": ["text field:Email", "text field:"],
    "...": [],
  };
  for (const [text, lines] of Object.entries(meanings)) {
    assertEquals(matchElements(tree, parseWanted(text)).map(({ line }) => line), lines, text);
  }
});
