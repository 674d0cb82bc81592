import { assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { parse } from "smol-toml";
import { type ConfigEdit, editConfig } from "../../../../safety/config/edit.ts";

const add = (value: string): ConfigEdit => ({ key: "forbidden.windows", edit: "add", value });
const remove = (value: string): ConfigEdit => ({ key: "forbidden.windows", edit: "remove", value });
const defaults: ConfigEdit = { key: "forbidden.defaults", edit: "set", value: false };

const CASES: [before: string, change: ConfigEdit, after: string][] = [
  ["", add("a"), '[forbidden]\nwindows = ["a"]\n'],
  ["# last line", add("\\ba"), "# last line\n\n[forbidden]\nwindows = ['\\ba']\n"],
  ["\uFEFF[Forbidden] # x\r\n[ocr]\r\n", add("a"), '\uFEFF[Forbidden] # x\r\nwindows = ["a"]\r\n[ocr]\r\n'],
  ['[forbidden]\nWindows = ["#]"] # x', add("a"), '[forbidden]\nWindows = ["#]", "a"] # x'],
  ['[forbidden]\nwindows = ["a"]', add("a"), '[forbidden]\nwindows = ["a"]'],
  ['[forbidden]\nwindows = [\n  "a" # x\n]', add("b"), '[forbidden]\nwindows = [\n  "a", # x\n  "b"\n]'],
  ['[forbidden]\nwindows = [\n  "a",\n]', add("b"), '[forbidden]\nwindows = [\n  "a",\n  "b",\n]'],
  ['[forbidden]\nwindows = [\n  "a",\n  "b", # x\n]', remove("a"), '[forbidden]\nwindows = [\n  "b", # x\n]'],
  ['[forbidden]\nwindows = [\n  "a", # x\n]', remove("a"), "[forbidden]\nwindows = [\n  # x\n]"],
  ["[forbidden]\nwindows = ['a', \"b\", 'a']", remove("a"), '[forbidden]\nwindows = ["b"]'],
  [
    '[forbidden]\napps = ["Signal"]',
    { key: "forbidden.apps", edit: "remove", value: "signal" },
    "[forbidden]\napps = []",
  ],
  ["[forbidden]\ndefaults = true # x", defaults, "[forbidden]\ndefaults = false # x"],
  ["Forbidden.apps = [] # x\n[ocr]", defaults, "Forbidden.apps = [] # x\nForbidden.defaults = false\n[ocr]"],
  ["forbidden = { apps = [] }", defaults, "forbidden = { defaults = false, apps = [] }"],
  ["forbidden = {}", defaults, "forbidden = { defaults = false }"],
];

Deno.test("an edit changes one value, however the file is written", async () => {
  for (const [before, change, after] of CASES) assertEquals(await editConfig(before, "config.toml", change), after);
});

Deno.test("a broken file and a bad value are refused", async () => {
  await assertRejects(() => editConfig("[forbiden]", "config.toml", add("a")), Error, "config.toml:1:");
  await assertRejects(() => editConfig("", "config.toml", add("(")), Error, '"("');
});

Deno.test("any run of edits gives the list that was meant, and keeps each comment and other key", async () => {
  const word = fc.constantFrom("a", "b c", "#x", 'q"r', "it's", "\\d", "it's \\d", "ç,]", "two\nlines", "'''");
  const gap = fc.constantFrom("", " ", "\n", "\n  ", ' # note "a", ]\n');
  const item = fc.tuple(gap, word, gap).map(([before, text, after]) => before + JSON.stringify(text) + after);
  const changes = fc.array(fc.tuple(fc.constantFrom(add, remove), word).map(([make, text]) => make(text)), {
    maxLength: 5,
  });
  const comments = (text: string) => text.split("# note").length;
  await fc.assert(
    fc.asyncProperty(
      fc.array(item, { maxLength: 4 }),
      fc.boolean(),
      fc.constantFrom("\n", "\r\n"),
      changes,
      async (items, endsInComma, newline, edits) => {
        const list = items.join(",") + (endsInComma && items.length > 0 ? "," : "");
        const start = `[forbidden]\nwindows = [${list}] # note\napps = ["a"]\n`.replaceAll("\n", newline);
        let [text, expected] = [start, parse(start).forbidden.windows];
        for (const change of edits) {
          text = await editConfig(text, "config.toml", change);
          if (change.edit === "remove") expected = expected.filter((each) => each !== change.value);
          else if (!expected.includes(change.value)) expected = [...expected, change.value];
        }
        assertEquals([{ ...parse(text).forbidden }, comments(text)], [
          { windows: expected, apps: ["a"] },
          comments(start),
        ]);
      },
    ),
    { seed: 11, numRuns: 300 },
  );
});
