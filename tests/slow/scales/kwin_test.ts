import { mixedScales } from "../../desktop/contract/scales.ts";
import { startPlasma } from "../../support/kwin.ts";

Deno.test("KWin, at 100% and 150%", async () => {
  await using plasma = await startPlasma({ fakeInput: true, size: [1000, 700], monitors: 2 });
  await plasma.witness(["kscreen-doctor", "output.2.scale.1.5"]);
  await mixedScales(plasma, {});
});
