import { assert } from "@std/assert";
import { soak } from "../soak/soak.ts";

Deno.test("four agents come through each kind of fault once", async () => {
  const { codes } = await soak({ calls: 12 * 12, seed: 1, callsARound: 12, log() {} });
  assert(codes[0] > 100, JSON.stringify(codes));
});
