import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { JsonFile } from "../../../../commands/install/jsonc.ts";

const KEYS = ["servers", "ccdesk"];
const ENTRY = { command: '/opt/my "apps"/ccdesk', args: ["mcp"] };
const open = (text) => new JsonFile("config.json", text);

function valueOf(text) {
  const errors = [];
  const value = parse(text.replace(/^\ufeff/, ""), errors, { allowTrailingComma: true });
  assertEquals(errors, [], text);
  return JSON.parse(JSON.stringify(value));
}

const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " // a, } comment\n", "/* b, { */", "\n\n// c\r\n");

/** An object with comments and spacing of any kind between its tokens. */
function objectOf(properties) {
  const written = properties.map(([key, value]) => {
    return fc.tuple(gap, gap, value, gap).map(([a, b, text, c]) => `${a}"${key}":${b}${text}${c}`);
  });
  return fc.tuple(fc.tuple(...written), fc.constantFrom("", ","), gap)
    .map(([all, comma, end]) => `{${all.join(",")}${comma}${end}}`);
}

const other = fc.constantFrom("1", '"x // y"', '{"command": "a"}');
const commentsOf = (text) => text.match(/\/\/ (a, \} comment|c)|\/\* b, \{ \*\//g) ?? [];

Deno.test("adding an entry and removing it gives back the same bytes", () => {
  const config = objectOf([["theme", other], ["servers", objectOf([["a", other], ["b", other]])]]);
  fc.assert(
    fc.property(fc.constantFrom("", "\ufeff"), config, (mark, body) => {
      const text = mark + body;
      const added = open(text).set(KEYS, ENTRY);
      const expected = valueOf(text);
      expected.servers.ccdesk = ENTRY;
      assertEquals(valueOf(added.text), expected);
      assertEquals(added.remove(KEYS).text, text);
    }),
    { seed: 3, numRuns: 300 },
  );
});

Deno.test("removing an entry from any position keeps its neighbours and their comments", () => {
  const config = fc.shuffledSubarray(["a", "b", "ccdesk"], { minLength: 1 })
    .chain((keys) => objectOf(keys.map((key) => [key, other])))
    .filter((text) => !/"ccdesk":[^"1]*\//.test(text));
  fc.assert(
    fc.property(config, (text) => {
      const { ccdesk: _, ...rest } = valueOf(text);
      const removed = open(text).remove(["ccdesk"]).text;
      assertEquals(valueOf(removed), rest);
      assertEquals(commentsOf(removed), commentsOf(text));
    }),
    { seed: 3, numRuns: 1000 },
  );
});

Deno.test("a new entry follows the file's indentation and line ends", () => {
  assertEquals(
    open('{\r\n\t"a": 1\r\n}\r\n').set(["s", "n"], { c: 1 }).text,
    '{\r\n\t"s": {\r\n\t\t"n": {\r\n\t\t\t"c": 1\r\n\t\t}\r\n\t},\r\n\t"a": 1\r\n}\r\n',
  );
});

Deno.test("an empty file, or one with only a comment, takes an entry", () => {
  for (const text of ["", "\n", "\ufeff", "// mine", "{}", "{ /* mine */ }"]) {
    const added = open(text).set(KEYS, ENTRY).text;
    assertEquals(valueOf(added), { servers: { ccdesk: ENTRY } });
    assertEquals(added.includes("mine"), text.includes("mine"));
  }
});

Deno.test("a file that is broken or has another shape is refused with its line", () => {
  for (const text of ['{\n"a": }', '\n["servers"]', '{\n"servers": []}', '{"servers": {},\n"servers": {}}']) {
    assertStringIncludes(assertThrows(() => open(text).set(KEYS, ENTRY)).message, "on line 2");
  }
});
