import { mixedScales } from "../../desktop/contract/scales.ts";
import { startGnome } from "../../support/gnome.ts";
import { startSway } from "../../support/sway.ts";

Deno.test("sway, at 100% and 150%", async () => {
  const config = `output HEADLESS-1 resolution 1000x700 position 0 0
    output HEADLESS-2 resolution 1500x1050 position 1000 0 scale 1.5
    for_window [shell=".*"] floating enable`;
  await using sway = await startSway({ config, monitors: 2, xwayland: true });
  await mixedScales(sway, {});
});

Deno.test("GNOME, at 100% and 150%", async () => {
  const settings = "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']";
  await using gnome = await startGnome({ monitors: ["1000x700", "1500x1050"], xwayland: true, settings });
  await gnome.scaleMonitors(1, 1.5);
  await mixedScales(gnome, gnome.xwaylandEnv());
});
