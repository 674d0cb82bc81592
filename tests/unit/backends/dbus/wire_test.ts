import { assert, assertEquals, assertThrows } from "@std/assert";
import reference from "dbus-native/lib/message.js";
import * as fc from "fast-check";
import { decode, encode, messageLength, socketPaths } from "../../../../backends/dbus/wire.ts";

const ECHO = { destination: "test.Echo", path: "/echo", interface: "test.Echo" };

Deno.test("an address gives its Unix sockets, and nothing else", () => {
  assertEquals(socketPaths("tcp:host=x;unix:guid=1,path=/a%20b;unix:abstract=c,guid=2;unix:path=%zz"), ["/a b", "\0c"]);
});

Deno.test("a message's length is known from its first 16 bytes, and dbus-native reads and writes the same header", async () => {
  const text = fc.string({ unit: "grapheme" }).filter((each) => !each.includes("\0"));
  await fc.assert(
    fc.property(
      text,
      fc.array(fc.integer()),
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      (words, numbers, fraction) => {
        const body = [words, numbers, fraction];
        const message = { type: 1, serial: 7, ...ECHO, member: "Say", signature: "said", body };
        const bytes = encode(message);
        assertEquals(messageLength(bytes.subarray(0, 16), 0), bytes.length);
        assertEquals(decode(bytes), { ...message, flags: 0 });
        assertEquals(reference.unmarshall(Buffer.from(bytes)), { ...message, flags: 0 });
        assertEquals(decode(reference.marshall(message)), { ...message, flags: 0 });
      },
    ),
    { seed: 1 },
  );
  assertThrows(() => messageLength(new Uint8Array(16).fill(0x6c), 0), RangeError);
});

/** A signature, and values of that type as they are written and as they are read. */
const typed = fc.letrec((tie) => {
  const plain = (signature, values) => fc.constant({ signature, values: values.map((value) => [value, value]) });
  const unzip = (pairs) => [pairs.map(([written]) => written), pairs.map(([, read]) => read)];
  const text = fc.string({ unit: "binary" }).map((each) => each.replaceAll("\0", "\ufeff"));
  const leaf = fc.oneof(
    plain("y", fc.nat(255)),
    plain("b", fc.boolean()),
    plain("n", fc.integer({ min: -32768, max: 32767 })),
    plain("q", fc.nat(65535)),
    plain("i", fc.integer()),
    plain("u", fc.integer({ min: 0, max: 2 ** 32 - 1 })),
    plain("x", fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })),
    plain("t", fc.bigInt({ min: 0n, max: 2n ** 64n - 1n })),
    plain("d", fc.double({ noNaN: true, noDefaultInfinity: true })),
    plain("s", text),
  );
  const few = { maxLength: 3 };
  const around = (make) => tie("any").map(make);
  return {
    any: fc.oneof(
      { maxDepth: 3 },
      leaf,
      around(({ signature, values }) => ({
        signature: `a(${signature})`,
        values: fc.array(values.map((pair) => pair.map((each) => [each])), few).map(unzip),
      })),
      around(({ signature, values }) => ({
        signature: `a{s${signature}}`,
        values: fc.array(values, few).map(unzip).map((lists) =>
          lists.map((list) => list.map((each, index) => [`k${index}`, each]))
        ).map(([written, read]) => [written, Object.fromEntries(read)]),
      })),
      around(({ signature, values }) => ({
        signature: "v",
        values: values.map(([written, read]) => [[signature, written], read]),
      })),
      fc.tuple(tie("any"), tie("any")).map((parts) => ({
        signature: `(${parts.map(({ signature }) => signature).join("")})`,
        values: fc.tuple(...parts.map(({ values }) => values)).map(unzip),
      })),
    ),
  };
}).any;

Deno.test("any value is written as dbus-native writes it, and read back", async () => {
  const samples = typed.chain(({ signature, values }) => fc.tuple(fc.constant(signature), values));
  await fc.assert(
    fc.property(samples, ([type, [written, read]]) => {
      const message = { type: 1, serial: 7, ...ECHO, member: "Say", signature: `y${type}`, body: [1, written] };
      const bodyOf = (bytes) => [...bytes.subarray(-new DataView(bytes.buffer, bytes.byteOffset).getUint32(4, true))];
      assertEquals(bodyOf(encode(message)), bodyOf(reference.marshall(message)));
      assertEquals(decode(encode(message)).body, [1, read]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a value that the bus would hang up on is refused, and spoils no later message", () => {
  const say = (signature, ...body) => encode({ type: 1, serial: 7, ...ECHO, member: "Say", signature, body });
  const before = say("ys", 1, "x");
  for (const wrong of [["s", "a\0b"], ["u", -1], ["i", 0.5], ["y", 256], ["s", 1], ["ss", "one"], ["(s", ["a"]]]) {
    assertThrows(() => say(...wrong), TypeError);
  }
  assertEquals(say("ys", 1, "x"), before);
  assertEquals(decode(say("ay", new Uint8Array(100_000).fill(7))).body, [new Uint8Array(100_000).fill(7)]);
});

Deno.test("a damaged message is read or refused, and never hangs the reader", async () => {
  const whole = encode({
    type: 2,
    serial: 1,
    replySerial: 9,
    sender: ":1.4",
    signature: "a(sv)",
    body: [[["a", ["u", 1]]]],
  });
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255))), (damage) => {
      const bytes = whole.slice();
      for (const [at, value] of damage) bytes[at] = value;
      try {
        assertEquals(decode(bytes).type, bytes[1]);
      } catch (error) {
        assert(error instanceof Error && error.name !== "AssertionError");
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
