import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { chooseCookie, parseCookieFile } from "../../../../../backends/display/x11/cookie.ts";

const MIT = "MIT-MAGIC-COOKIE-1";
const RUNS = { seed: 3, numRuns: 200 };

function entry(family: number, address: string, display: string, id: number, protocol = MIT) {
  return { family, address, display, protocol, cookie: Uint8Array.of(id) };
}

function encode({ family, address, display, protocol, cookie }: ReturnType<typeof entry>): number[] {
  const fields = [...[address, display, protocol].map((text) => [...text].map((unit) => unit.charCodeAt(0))), [
    ...cookie,
  ]];
  return [family >> 8, family & 255, ...fields.flatMap((field) => [field.length >> 8, field.length & 255, ...field])];
}

Deno.test("a cookie file that is cut anywhere gives the entries that are whole", () => {
  const entries = fc.array(
    fc.tuple(fc.nat(65535), fc.string(), fc.string(), fc.nat(255)).map((parts) => entry(...parts)),
  );
  fc.assert(
    fc.property(entries, fc.nat(), (written, cut) => {
      const bytes = written.flatMap(encode);
      const length = cut % (bytes.length + 1);
      let end = 0;
      assertEquals(parseCookieFile(Uint8Array.from(bytes)), written);
      assertEquals(
        parseCookieFile(Uint8Array.from(bytes.slice(0, length))),
        written.filter((each) => (end += encode(each).length) <= length),
      );
    }),
    RUNS,
  );
});

Deno.test("from any bytes, the entries read are those that the bytes start with", () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.constantFrom(0, 0, 1), fc.constant(0), fc.nat(255)), { size: "large" }),
      (bytes) => {
        const again = parseCookieFile(Uint8Array.from(bytes)).flatMap((each) => encode(each as never));
        assertEquals(again, bytes.slice(0, again.length));
      },
    ),
    RUNS,
  );
});

Deno.test("the cookie is the first for this machine and display", () => {
  const others = [
    entry(256, "laptop", "0", 1),
    entry(256, "desk", "10", 2),
    entry(256, "desk", "0", 3, "XDM-AUTHORIZATION-1"),
  ];
  const choose = (...more: ReturnType<typeof entry>[]) => chooseCookie([...others, ...more], 0, ["desk"])?.[0];
  assertEquals(choose(), undefined);
  assertEquals(choose(entry(256, "desk", "0", 4), entry(65535, "", "0", 5)), 4);
  assertEquals(choose(entry(65535, "", "", 6)), 6);
  assertEquals(choose(entry(0, "\x0a\0\0\x01", "0", 7), entry(0, "\x7f\0\0\x01", "0", 8)), 8);
});
