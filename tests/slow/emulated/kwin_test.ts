// KWin 6 takes pictures only with OpenGL, for which it needs the DRM device of the emulated machine.
import { runContract } from "../../desktop/contract/contract.ts";
import { rigOf } from "../../desktop/kde/rig.ts";
import { startPlasma } from "../../support/kwin.ts";

Deno.test("KWin 6 gives true pictures", async (t) => {
  await using plasma = await startPlasma({ fakeInput: true, size: [800, 600] });
  await runContract(t, rigOf(plasma), [
    "lists the monitor",
    "clicks the point that a picture and the tree show",
    "keeps away from a forbidden window",
  ]);
});
