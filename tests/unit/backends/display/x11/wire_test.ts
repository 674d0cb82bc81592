import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { decodeDevices } from "../../../../../backends/display/x11/input/devices.ts";
import { decodeCounters } from "../../../../../backends/display/x11/input/idle.ts";
import { decodeKeymap } from "../../../../../backends/display/x11/input/xkb.ts";
import { decodeMonitors } from "../../../../../backends/display/x11/monitors.ts";
import * as requests from "../../../../../backends/display/x11/requests.ts";
import { decodeGreeting } from "../../../../../backends/display/x11/setup.ts";
import { decodeClientPids } from "../../../../../backends/display/x11/windows/survey.ts";
import { Body, Framer, Packet, request } from "../../../../../backends/display/x11/wire.ts";

const RUNS = { seed: 11, numRuns: 200 };

Deno.test("a request is padded, gives its length in words, and holds negative numbers", () => {
  assertEquals([...request("Any", 7, 2, new Body().u32(0x01020304).u16(-2)).bytes], [
    7,
    2,
    3,
    0,
    4,
    3,
    2,
    1,
    254,
    255,
    0,
    0,
  ]);
  assertEquals([...request("Any", 1, 0, new Body().skip(1200)).bytes.subarray(2, 4)], [45, 1]);
  assertThrows(() => request("Any", 1, 0, new Body().skip(4 * 0xffff)), RangeError);
});

const packets = fc.tuple(fc.constantFrom(0, 1, 2, 33, 35, 128 + 33), fc.oneof(fc.nat(9), fc.nat(40_000)), fc.nat(255))
  .map(([kind, words, fill]) => {
    const bytes = new Uint8Array(kind === 1 || kind === 35 ? 32 + 4 * words : 32).fill(fill);
    bytes[0] = kind;
    new DataView(bytes.buffer).setUint32(4, words, true);
    return bytes;
  });

Deno.test("the same packets come out however the stream is cut", () => {
  const cuts = fc.array(fc.oneof(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 99_999 })), {
    minLength: 1,
  });
  fc.assert(
    fc.property(fc.array(packets, { maxLength: 8 }), cuts, (sent, cuts) => {
      const stream = new Uint8Array(sent.reduce((length, each) => length + each.length, 0));
      sent.reduce((at, each) => (stream.set(each, at), at + each.length), 0);
      const framer = new Framer();
      const received: Uint8Array[] = [];
      for (let at = 0, turn = 0; at < stream.length; turn++) {
        const part = stream.subarray(at, at + Math.min(cuts[turn % cuts.length], framer.space().length));
        framer.space().set(part);
        at += part.length;
        received.push(...framer.filled(part.length).map(({ bytes }) => bytes));
      }
      return received.length === sent.length &&
        received.every((bytes, index) =>
          bytes.length === sent[index].length && bytes.every((byte, at) => byte === sent[index][at])
        );
    }),
    { ...RUNS, numRuns: 60 },
  );
});

Deno.test("a packet that claims gigabytes is refused before any are taken", () => {
  const framer = new Framer();
  framer.space().set([1, 0, 1, 0, 255, 255, 255, 255]);
  assertThrows(() => framer.filled(32), RangeError, "claims");
});

Deno.test("any bytes as a reply give a value or a RangeError, at once", () => {
  const point = { x: 0, y: 0 };
  const decoders = [
    ...[
      requests.getAtomName(1),
      requests.getAttributes(1),
      requests.getGeometry(1),
      requests.getProperty(1, 1),
      requests.queryExtension("A"),
      requests.queryPointer(1),
      requests.queryTree(1),
      requests.translate(1, 1, point),
    ].map(({ decode }) => decode),
    decodeCounters,
    decodeDevices,
    decodeKeymap,
    decodeMonitors,
    decodeClientPids,
    (packet: Packet) => decodeGreeting(packet, 0),
    (packet: Packet) => decodeGreeting(packet, 1),
  ];
  // Mostly small numbers, or every count would be out of range and nothing past it would be reached.
  const byte = fc.oneof({ weight: 6, arbitrary: fc.constantFrom(0, 0, 0, 1, 1, 2, 4, 32) }, fc.nat(255));
  const outcomes = new Set<string>();
  fc.assert(
    fc.property(fc.array(byte, { minLength: 32, maxLength: 300, size: "max" }), (bytes) => {
      for (const decode of decoders) {
        try {
          decode(new Packet(Uint8Array.from(bytes)));
          outcomes.add("decoded");
        } catch (error) {
          assert(error instanceof RangeError, String(error));
          outcomes.add("refused");
        }
      }
    }),
    RUNS,
  );
  assertEquals(outcomes.size, 2);
});
