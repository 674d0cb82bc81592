import { type Gnome, startGnome } from "../../support/gnome.ts";
import { type BehaviourName, CONTRACT, runContract, SCALE_AND_LAYOUT } from "./contract.ts";
import type { Rig } from "./rig.ts";

const FIRST_INPUT = "loses no first click or key in 50 calls";

function rigOf(desktop: Gnome, monitor: Rig["monitor"]): Rig {
  return {
    desktop,
    monitor,
    keepBusy: () => desktop.keepBusy(),
    readClipboard: () => desktop.witness(["wl-paste", "--no-newline"]),
  };
}

Deno.test("GNOME keeps the backend contract", async (t) => {
  await using gnome = await startGnome();
  const rig = rigOf(gnome, { width: 1280, height: 800, scale: 1 });
  await runContract(t, rig, (Object.keys(CONTRACT) as BehaviourName[]).filter((name) => name !== FIRST_INPUT));
  // The hard case: each call has to plug its own devices in.
  await gnome.unplugDevices();
  await runContract(t, rig, [FIRST_INPUT]);
});

Deno.test("GNOME keeps it at 200%, with a German layout", async (t) => {
  const settings = "[org/gnome/desktop/input-sources]\nsources=[('xkb', 'de')]";
  await using gnome = await startGnome({ monitors: ["1920x1200"], settings });
  await gnome.scaleMonitors(2);
  await runContract(t, rigOf(gnome, { width: 960, height: 600, scale: 2 }), SCALE_AND_LAYOUT);
});
