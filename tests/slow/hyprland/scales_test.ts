import { mixedScales } from "../../desktop/contract/scales.ts";
import { eventually } from "../../support/sandbox.ts";
import { startHyprland } from "./rig.ts";

Deno.test("Hyprland, at 100% and 150%", async () => {
  await using desktop = await startHyprland(
    `hl.monitor({ output = "second", mode = "900x600", position = "800x0", scale = 1.5 })`,
  );
  await desktop.witness(["hyprctl", "output", "create", "headless", "second"]);
  await eventually(async () => (await desktop.witness(["hyprctl", "monitors"])).includes("900x600"));
  const note = `${desktop.own}/display`;
  const admit = `xhost +si:localuser:root && echo $DISPLAY >${note}`;
  await desktop.witness(["hyprctl", "dispatch", `hl.dsp.exec_cmd("${admit}")`]);
  await mixedScales(desktop, { DISPLAY: await eventually(() => Deno.readTextFileSync(note).match(/(.+)\n/)?.[1]) });
});
