import { assert, assertMatch } from "@std/assert";
import { recordTask, replayTask, TASKS } from "./rig.ts";

for (const [variant, [name, makeTask]] of Object.entries(TASKS).entries()) {
  Deno.test(`an agent's run in ${name} replays with another screen size, window position and theme`, async () => {
    const recorded = await recordTask(makeTask);
    assertMatch(recorded.flow, /- expect:/);
    assert(!/\be\d+\b|0x[\da-f]+|secrets:|relative:/.test(recorded.flow), recorded.flow);
    await replayTask(makeTask, recorded, variant);
  });
}
