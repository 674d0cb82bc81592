import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { decodeCompoundText, decodeString } from "../../../../../backends/display/x11/encodings.ts";

const bytes = (text: string) => Uint8Array.from(text, (unit) => unit.charCodeAt(0));

Deno.test("a STRING is Latin-1, unless it is valid UTF-8", () => {
  assertEquals(decodeString(bytes("caf\xe9")), "café");
  assertEquals(decodeString(bytes("caf\xc3\xa9")), "café");
});

Deno.test("compound text switches between its character sets", () => {
  const cases = {
    "caf\xe9 \x1b-L\xb4\xd0\x1b-A \xe9": "café Да é",
    "\x1b-F\xe1\x1b-M\xfd\x1b-b\xa4": "αı€",
    "\x1b$(BF|K\\\x1b(B ok": "日本 ok",
    "\x1b$)A\xd6\xd0a\x1b$(CGQ": "中a한",
    "\x1b)I\xb1": "ｱ",
    "a\x1b%G\xf0\x9f\x98\x8e\x1b%@b": "a😎b",
    "\x1b%/1\x80\x89koi8-r\x02\xe4\xc1!": "Да!",
    "\x9b2]abc\x9b]": "abc",
    "\x1b-~\xe9x": "\ufffdx",
  };
  for (const [encoded, text] of Object.entries(cases)) assertEquals(decodeCompoundText(bytes(encoded)), text);
});

Deno.test("any bytes as compound text give well-formed text, no longer than they are", () => {
  const piece = fc.oneof(
    fc.constantFrom("\x1b", "\x1b%G", "\x1b%/2", "\x1b$(B", "\x1b-", "\x9b", "\x02"),
    fc.nat(255).map(String.fromCharCode),
  );
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      const text = decodeCompoundText(bytes(pieces.join("")));
      assert(text.isWellFormed() && text.length <= pieces.join("").length);
    }),
    { seed: 8, numRuns: 500 },
  );
});
