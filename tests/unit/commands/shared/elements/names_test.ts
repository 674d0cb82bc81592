import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DeskError } from "../../../../../backends/errors.ts";
import { matchElements, parseWanted } from "../../../../../commands/shared/elements/names.ts";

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

const PIECES = [
  ..." :*.…()\n\0aAİé\u0301😀\ud800",
  "button",
  "text field",
  "constructor",
  "__proto__",
  "(Ctrl+S)",
  "Save",
];
const names = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(""));
const buttons = (all: string[]) => all.map((name) => ({ role: "button", name }));

Deno.test("any text is a name or a role and a name, unless it is blank", () => {
  fc.assert(
    fc.property(names, (text) => {
      if (text.trim() === "") return void assertThrows(() => parseWanted(text), DeskError, "empty");
      const { roles, name } = parseWanted(text);
      assertEquals(name, roles ? text.slice(text.indexOf(":") + 1).trim() || null : text);
      assert(roles === null || roles.length > 0 && roles.every((role) => typeof role === "string"));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("role:name with any name means the elements that have it, and never one that has more words", () => {
  fc.assert(
    fc.property(names.map((name) => name.trim()).filter(Boolean), fc.array(names), (name, others) => {
      const wanted = parseWanted(`button:${name}`);
      const all = buttons([...others, name]);
      assertEquals(matchElements([...all, { role: "link", name }], wanted), all.filter((each) => each.name === name));
      assertEquals(matchElements(buttons([`Don't ${name}`, `${name} all`]), wanted), []);
    }),
    { seed: 1, numRuns: 500 },
  );
});
