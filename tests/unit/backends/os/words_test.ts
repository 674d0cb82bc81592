import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DeskError } from "../../../../backends/errors.ts";
import { commandsIn, splitWords } from "../../../../backends/os/words.ts";
import { shellQuote } from "../../../../backends/text.ts";

Deno.test("a command line is split by a shell's quoting, and nothing is expanded", () => {
  assertEquals(splitWords(` zenity --title="a \\"b\\" \\n" 'c d'e\\ f "" $HOME * `), [
    "zenity",
    '--title=a "b" \\n',
    "c de f",
    "",
    "$HOME",
    "*",
  ]);
  assertEquals(splitWords("firefox http://localhost/?a=1&b=(2);c"), ["firefox", "http://localhost/?a=1&b=(2);c"]);
  assertEquals(splitWords("xterm \\\r\n -e\r\ncat"), ["xterm", "-e", "cat"]);
});

Deno.test("a line that needs a shell, or has an open quote, is refused", () => {
  for (const line of ["a | b", "a && b", "a &", "a >out", "a 2>&1", "a ; b", "a 'b", 'a "b', "a b\\"]) {
    assertEquals(assertThrows(() => splitWords(line), DeskError).name, "usage", line);
  }
});

Deno.test("quoted words come back as they were", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a '\"\\$&;|<>()`\n\r\té😎#2") });
  fc.assert(
    fc.property(fc.array(word), (words) => assertEquals(splitWords(words.map(shellQuote).join(" ")), words)),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a script is cut into its simple commands", () => {
  assertEquals(commandsIn("#!/bin/sh\n# it's fine\na 'b;c' && d $(e f)|g"), [["a", "b;c"], ["d", "$"], ["e", "f"], [
    "g",
  ]]);
});
