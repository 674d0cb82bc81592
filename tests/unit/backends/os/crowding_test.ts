import { assertEquals } from "@std/assert";
import { stretched } from "../../../../backends/os/crowding.ts";

Deno.test("a wait for an app grows with the queue for the processors, within bounds", () => {
  const waits = [0, 1, 2, 50].map((each) => stretched(500, each * navigator.hardwareConcurrency));
  assertEquals(waits, [500, 500, 1000, 1500]);
});
