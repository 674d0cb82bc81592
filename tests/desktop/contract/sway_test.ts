import { startSway, type Sway } from "../../support/sway.ts";
import { runContract, SCALE_AND_LAYOUT } from "./contract.ts";
import type { Rig } from "./rig.ts";

function rigOf(desktop: Sway, scale: number): Rig {
  return {
    desktop,
    monitor: { width: 1280, height: 800, scale },
    keepBusy: () => desktop.keepBusy(),
    readClipboard: () => desktop.witness(["wl-paste", "--no-newline"]),
  };
}

Deno.test("sway keeps the backend contract", async (t) => {
  await using sway = await startSway();
  await runContract(t, rigOf(sway, 1));
});

Deno.test("sway keeps it at 200%, with a German layout and floating windows", async (t) => {
  const config = `output HEADLESS-1 resolution 2560x1600 scale 2
    input * xkb_layout de
    for_window [app_id=".*"] floating enable`;
  await using sway = await startSway({ config });
  await runContract(t, rigOf(sway, 2), SCALE_AND_LAYOUT);
});
