import { assertEquals } from "@std/assert";
import { type Gnome, startGnome } from "../../support/gnome.ts";
import { becomes } from "../../support/sandbox.ts";
import { type BehaviourName, CONTRACT, runContract, SCALE_AND_LAYOUT } from "./contract.ts";
import { lookForTarget, openTargetPad, type Rig } from "./rig.ts";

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
  await runContract(
    t,
    rigOf(gnome, { width: 960, height: 600, scale: 2 }),
    SCALE_AND_LAYOUT.filter((name) => !name.includes("picture")),
  );
  // Without fractional scaling a window may start on half a logical pixel, and an edge is then a blend in the picture.
  await t.step("clicks the point that a picture and the tree show", async () => {
    await using pad = await openTargetPad(gnome);
    const clickCorners = async () => {
      const { red } = await lookForTarget(gnome);
      const { elements } = await gnome.json(["tree", "Target pad"]);
      const { box } = elements.find(({ name }: { name: string }) => name === "Target");
      assertEquals([red.x, red.y], [box.x, box.y]);
      await gnome.ok(["click", box.x, box.y]);
      await gnome.ok(["click", box.x + 11, box.y + 11]);
      return { red, box };
    };
    await clickCorners();
    await gnome.ok(["window", "move", "Target pad", "--x", 301, "--y", 151]);
    const { red, box } = await clickCorners();
    assertEquals(red, box);
    await becomes(() => pad.state().hits, [[0, 0], [11, 11], [0, 0], [11, 11]]);
  });
});
