import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { encodeMessage, fixed, Splitter, WireError } from "../../../../../backends/display/wayland/wire.ts";

const SEEDED = { seed: 9, numRuns: 300 };
const argument = fc.oneof(fc.integer({ min: -(2 ** 31), max: 2 ** 31 - 1 }), fc.string({ unit: "binary" }));
const message = fc.tuple(fc.integer({ min: 1, max: 2 ** 32 - 1 }), fc.nat(0xffff), fc.array(argument));

Deno.test("a request has the protocol's bytes", () => {
  assertEquals(
    encodeMessage(2, 0, [7, "wl_seat", -1]).toHex(),
    "0200000000001c000700000008000000776c5f7365617400ffffffff",
  );
  assertEquals(encodeMessage(3, 1, ["é"]).toHex(), "030000000100100003000000c3a90000");
  assertEquals(fixed(-1.5), -384);
  assertThrows(() => encodeMessage(1, 0, ["x".repeat(5000)]), RangeError);
});

Deno.test("messages come out as they went in, wherever the stream is cut", () => {
  fc.assert(
    fc.property(fc.array(message), fc.integer({ min: 1, max: 50 }), (sent, chunk) => {
      const bytes = Uint8Array.from(sent.flatMap((each) => [...encodeMessage(...each)]));
      const [splitter, read] = [new Splitter(), []];
      for (let at = 0; at < bytes.length; at += chunk) read.push(...splitter.push(bytes.subarray(at, at + chunk)));
      const decoded = read.map((each, index) => [
        each.object,
        each.opcode,
        sent[index][2].map((arg) => typeof arg === "string" ? each.string() : each.int()),
      ]);
      assertEquals(decoded, sent);
    }),
    SEEDED,
  );
});

Deno.test("damaged bytes give values or a WireError, and nothing else", () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const readers = fc.array(fc.constantFrom("int", "uint", "string", "uints"));
  let refusals = 0;
  fc.assert(
    fc.property(message, damage, readers, (sent, changes, names) => {
      const bytes = encodeMessage(...sent);
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      try {
        for (const each of new Splitter().push(bytes)) for (const name of names) each[name]();
      } catch (error) {
        assert(error instanceof WireError, String(error));
        refusals++;
      }
    }),
    SEEDED,
  );
  assert(refusals > 0);
});
