import { assertEquals, assertRejects } from "@std/assert";
import type { Context } from "../../../../../commands/kit/define.ts";
import { Missed } from "../../../../../commands/shared/input/missed.ts";
import { notingRestless } from "../../../../../commands/shared/input/restless.ts";

/** Whether a click at the last of these places gets a note, after a miss at each of the others. */
async function isNoted(...places: number[]) {
  const notes: string[] = [];
  const context = { note: (text: string) => notes.push(text) } as unknown as Context;
  for (const place of places.slice(0, -1)) {
    await assertRejects(() => notingRestless(["Keep", place], context, Promise.reject(new Missed("It moved"))), Missed);
  }
  await notingRestless(["Keep", places.at(-1)], context, Promise.resolve());
  return notes.length > 0;
}

Deno.test("a target that has come back to a place is restless, and one that slid to its place is not", async () => {
  assertEquals([await isNoted(1), await isNoted(1, 2, 3)], [false, false]);
  assertEquals([await isNoted(1, 1), await isNoted(1, 1, 2)], [true, true]);
});
