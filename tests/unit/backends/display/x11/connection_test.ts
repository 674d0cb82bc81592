import { assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { Connection } from "../../../../../backends/display/x11/connection.ts";
import { getInputFocus, mapWindow, queryTree } from "../../../../../backends/display/x11/requests.ts";
import { Body, Packet, XError } from "../../../../../backends/display/x11/wire.ts";
import { DeskError } from "../../../../../backends/errors.ts";
import { NEVER_ABORTED } from "../../../../../backends/os/wait.ts";

const GET_INPUT_FOCUS = 43;
const MAP_WINDOW = 8;
const CHANGE_ATTRIBUTES = 2;
const MISSING = 666;

function packet(body: Body): number[] {
  return body.skip(32 - body.octets.length).octets;
}

/** Answers GetInputFocus with the request's own number, and MapWindow of MISSING with an error, unless it is mute. */
function pretendServer({ isMute = false } = {}) {
  let [unread, sequence, isOpen] = [[] as number[], 0, true];
  let arrived = Promise.withResolvers<void>();
  const seen = { writes: 0, requests: [] as Packet[] };
  const say = (bytes: number[]) => (unread.push(...bytes), arrived.resolve());
  const hangUp = () => (isOpen = false, arrived.resolve());
  const socket = {
    write(bytes: Uint8Array) {
      seen.writes++;
      for (let at = 0; at < bytes.length; at += 4 * (bytes[at + 2] | bytes[at + 3] << 8)) {
        const request = new Packet(bytes.subarray(at));
        seen.requests.push(request);
        sequence++;
        if (isMute) continue;
        if (request.u8(0) === GET_INPUT_FOCUS) say(packet(new Body().u8(1, 0).u16(sequence).u32(0, sequence)));
        if (request.u8(0) === MAP_WINDOW && request.u32(4) === MISSING) {
          say(packet(new Body().u8(0, 3).u16(sequence).u32(MISSING)));
        }
      }
      return Promise.resolve(bytes.length);
    },
    async read(space: Uint8Array) {
      while (unread.length === 0 && isOpen) await (arrived = Promise.withResolvers<void>()).promise;
      const part = unread.slice(0, space.length);
      unread = unread.slice(part.length);
      space.set(part);
      return part.length || null;
    },
    close: hangUp,
  };
  return {
    x11: new Connection(socket, { root: 1, idBase: 0x400000, idMask: 0x1fffff } as never, ":9"),
    seen,
    say,
    hangUp,
  };
}

Deno.test("requests made together share one write, and each gets its own reply", async () => {
  const { x11, seen } = pretendServer();
  await using _ = x11;
  assertEquals(await Promise.all([1, 2, 3].map(() => x11.ask(getInputFocus(), NEVER_ABORTED))), [1, 2, 3]);
  assertEquals(seen.writes, 1);
});

Deno.test("an error reaches the call that caused it and no other", async () => {
  await using x11 = pretendServer().x11;
  x11.send(mapWindow(MISSING));
  const [good, bad, later] = await Promise.allSettled([
    x11.run([mapWindow(1)], NEVER_ABORTED),
    x11.run([mapWindow(1), mapWindow(MISSING), mapWindow(2)], NEVER_ABORTED),
    x11.sync(NEVER_ABORTED),
  ]);
  assertEquals([good.status, later.status], ["fulfilled", "fulfilled"]);
  assertEquals(
    bad.status === "rejected" && bad.reason.message,
    "The X server answered MapWindow with BadWindow (0x29a)",
  );
});

Deno.test("replies and errors still find their requests after the 16-bit numbers wrap", async () => {
  const { x11, seen } = pretendServer();
  await using _ = x11;
  const many = Array(70_000).fill(mapWindow(1));
  await assertRejects(() => x11.run([...many, mapWindow(MISSING)], NEVER_ABORTED), XError);
  assertEquals(await x11.ask(getInputFocus(), NEVER_ABORTED), seen.requests.length);
});

Deno.test("an abort ends a wait, and the late reply goes to nobody else", async () => {
  const { x11, say } = pretendServer({ isMute: true });
  await using _ = x11;
  const call = new AbortController();
  const [first, second] = [x11.ask(getInputFocus(), call.signal), x11.ask(getInputFocus(), NEVER_ABORTED)];
  call.abort(new Error("called off"));
  await assertRejects(() => first, Error, "called off");
  for (const number of [1, 2]) say(packet(new Body().u8(1, 0).u16(number).u32(0, 10 * number)));
  assertEquals(await second, 20);
});

Deno.test("a server that goes fails every wait as unavailable, and tells the listeners", async () => {
  const { x11, hangUp } = pretendServer({ isMute: true });
  let closings = 0;
  using _ = x11.listen(() => {}, () => closings++);
  const waiting = x11.sync(NEVER_ABORTED);
  hangUp();
  for (const call of [waiting, null]) {
    assertEquals((await assertRejects(() => call ?? x11.sync(NEVER_ABORTED), DeskError)).code, 9);
  }
  assertEquals([x11.closed, closings], [true, 1]);
});

Deno.test("users of one window's events do not cancel each other", async () => {
  const { x11, seen } = pretendServer();
  const [first, second] = [x11.selectEvents(5, 0b011), x11.selectEvents(5, 0b110)];
  for (const selection of [first, first, second]) selection[Symbol.dispose]();
  await x11[Symbol.asyncDispose]();
  const masks = seen.requests.filter((each) => each.u8(0) === CHANGE_ATTRIBUTES).map((each) => each.u32(12));
  assertEquals(masks, [0b011, 0b111, 0b110, 0]);
});

Deno.test("garbage from a server ends a call with an answer or a known error", async () => {
  const byte = fc.oneof({ weight: 9, arbitrary: fc.constantFrom(0, 0, 0, 1) }, fc.nat(40));
  await fc.assert(
    fc.asyncProperty(fc.array(byte, { maxLength: 200, size: "max" }), async (bytes) => {
      const { x11, say, hangUp } = pretendServer({ isMute: true });
      const asked = x11.ask(queryTree(1), NEVER_ABORTED);
      say(bytes);
      hangUp();
      const isKnown = await asked.then(() => true, (error) => error instanceof XError || error.name === "unavailable");
      await x11[Symbol.asyncDispose]();
      return isKnown;
    }),
    { seed: 5, numRuns: 300 },
  );
});
