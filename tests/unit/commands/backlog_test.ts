import { assert, assertEquals } from "@std/assert";
import { Backlog } from "../../../commands/events/backlog.ts";

Deno.test("a slow reader of events costs bounded memory, and is told how many it missed", async () => {
  const [stalled, written] = [Promise.withResolvers<void>(), [] as string[]];
  const backlog = new Backlog((text) => (written.push(text), stalled.promise), (count) => `missed ${count}`, () => {});
  for (let count = 0; count < 5000; count++) backlog.add("x".repeat(1000));
  stalled.resolve();
  await backlog.written;
  const lines = written.join("").trim().split("\n");
  assert(lines.length < 1100);
  assertEquals(lines.at(-1), `missed ${5000 - (lines.length - 1)}`);
});
