import { assertEquals } from "@std/assert";
import { exists } from "../../../../backends/os/files.ts";
import { type Hold, placeHold } from "../../../../safety/person/holds.ts";
import type { Action } from "../../../../safety/types.ts";
import { StandIn } from "../../../support/stand_in.ts";

const typing: Action = { kind: "text", text: "abc" };

Deno.test("a question holds off its own screen and the person's, and Take over all but the person", async () => {
  const cases: [Hold, screen: string | null, isPerson: boolean, outcome: string][] = [
    [{ kind: "question", screen: null }, null, false, "user_active"],
    [{ kind: "question", screen: null }, "work", false, "sent"],
    [{ kind: "question", screen: "work" }, null, false, "user_active"],
    [{ kind: "question", screen: "work" }, "work", true, "user_active"],
    [{ kind: "question", screen: "work" }, "other", false, "sent"],
    [{ kind: "take-over", screen: "work" }, "work", false, "user_active"],
    [{ kind: "take-over", screen: "work" }, "work", true, "sent"],
    [{ kind: "take-over", screen: "work" }, null, false, "sent"],
  ];
  for (const [hold, screen, isPerson, outcome] of cases) {
    await using desk = new StandIn({ screen });
    {
      using _hold = placeHold(hold);
      assertEquals(await desk.outcome(typing, { isPerson }, { force: true }), outcome, JSON.stringify([hold, screen]));
    }
    assertEquals(exists(`${desk.env.CCDESK_RUNTIME_DIR}/holds`), false);
  }
});

Deno.test("a hold stops typing that is under way", async () => {
  await using desk = new StandIn({ screen: "work" });
  desk.afterCharacter = () => void desk.cleanUp.use(placeHold({ kind: "take-over", screen: "work" }));
  assertEquals([await desk.outcome(typing), desk.sent], ["user_active", ["a"]]);
});

Deno.test("the panel in any browser's tab is forbidden, also with the defaults off", async () => {
  await using desk = new StandIn();
  desk.configure("[forbidden]\ndefaults = false");
  desk.windows[0].title = "ccdesk panel — Mozilla Firefox";
  assertEquals([await desk.outcome(typing, {}, { force: true }), desk.sent], ["denied", []]);
});
