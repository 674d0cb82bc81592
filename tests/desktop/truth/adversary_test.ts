import { assertEquals } from "@std/assert";
import { STILL_ROUNDS } from "../../fixtures/adversary/tricks.ts";
import { describe, isFault, startAdversary, TOOLKITS } from "../../support/adversary.ts";

/** The tricks to draw from, as `planRound` takes them: ["@"] is all of them. */
const PHASES: Record<string, string[]> = {
  "every action lands while the app keeps still": [],
};

for (const toolkit of TOOLKITS) {
  Deno.test(`the ${toolkit} adversary`, async (t) => {
    await using adversary = await startAdversary(toolkit);
    for (const [name, tricks] of Object.entries(PHASES)) {
      await t.step(name, async () => {
        const rounds = [];
        for (let seed = 0; seed < STILL_ROUNDS; seed++) {
          rounds.push(await adversary.play(adversary.ccdesk, seed, tricks));
        }
        assertEquals(rounds.filter(isFault).map(describe).join("\n"), "");
      });
    }
  });
}
