import { assertEquals } from "@std/assert";
import { planRound, STILL_ROUNDS } from "../../fixtures/adversary/tricks.ts";
import { describe, isFault, type Played, startAdversary, TOOLKITS } from "../../support/adversary.ts";

/** No race lies in these, so none may do any harm, owned up to or not. Timers are left to the benchmark. */
const CLOSED = [
  ...["swap", "move", "rename", "disable", "overlay", "reorder", "rebuild"].map((trick) => `${trick}@hover`),
  ...["rename", "disable", "swap", "move-window"].map((trick) => `${trick}@activate`),
  ...["menu", "popover", "window", "overlay", "disable"].map((trick) => `${trick}@start`),
];
/** These come in the middle of the input. */
const LATE = [
  "rename@focus",
  "swap@focus",
  "popover@focus",
  "focus-button@length",
  "focus-field@length",
  "menu@length",
];

const isHarm = ({ verdict, leftOpen }: Played) => leftOpen || verdict === "wrong" || verdict === "no effect";

for (const toolkit of TOOLKITS) {
  Deno.test(`the ${toolkit} adversary`, async (t) => {
    await using adversary = await startAdversary(toolkit);
    const faultsIn = async (tricks: string[][], isBad: (played: Played) => boolean) => {
      const rounds = [];
      for (const [seed, choices] of tricks.entries()) {
        rounds.push(await adversary.play(adversary.ccdesk, seed, choices));
      }
      assertEquals(rounds.filter(isBad).map(describe).join("\n"), "");
    };
    const playOne = (how: string, control: string, trick: string) => {
      const isWanted = ({ action }) => action.how === how && action.control === control;
      let seed = 0;
      while (!isWanted(planRound(seed, [trick]))) seed++;
      return adversary.play(adversary.ccdesk, seed, [trick]);
    };
    const requireNoFault = async (how: string, control: string, trick: string) => {
      const played = await playOne(how, control, trick);
      assertEquals(isFault(played) && describe(played), false);
    };

    await t.step("every action lands while the app keeps still", () => faultsIn(Array(STILL_ROUNDS).fill([]), isFault));
    await t.step(
      "what changes before the input is aimed at again, or refused",
      () => faultsIn(CLOSED.map((each) => [each]), isHarm),
    );
    await t.step("what changes during it is owned up to", () => faultsIn(LATE.map((each) => [each]), isFault));
    await t.step("a press of a button that is spoilt as it goes down is owned up to", async () => {
      for (const trick of ["flash-menu", "menu", "window", "disable", "overlay"]) {
        await requireNoFault("text", "keep", `${trick}@focus`);
      }
    });
    await t.step(
      "so is a popover that takes the release, after a round that makes GTK 3 lose track of the focus",
      async () => {
        await adversary.play(adversary.ccdesk, 1205, ["@"]);
        await requireNoFault("ref", "keep", "popover@focus");
      },
    );
    await t.step("a text that is cut short is owned up to, though Qt names no focus after a completion", async () => {
      for (const trick of ["popover", "window", "focus-button", "focus-field"]) {
        await requireNoFault("set", "note", "completion@start");
        await requireNoFault("type", "note", `${trick}@length`);
      }
    });
    await t.step("a field that is disabled as it takes the focus sends no Tab through the rows", async () => {
      const played = await playOne("set", "note", "disable@focus");
      assertEquals(played.log.some(({ control }) => /oslo|parma|quito/.test(control ?? "")) && describe(played), false);
    });
    await t.step("a popup that opens over a menu does not get the item's click", async () => {
      for (const trick of ["popover@hover", "menu@hover"]) {
        const played = await playOne("menu", "export", trick);
        assertEquals((played.verdict === "wrong" || isFault(played)) && describe(played), false);
      }
    });
    await t.step("no Space or Enter reaches a button that takes the focus", async () => {
      await faultsIn(
        Array(8).fill(["focus-button@length"]),
        ({ log }) => log.some(({ control }) => control === "order"),
      );
    });
  });
}
