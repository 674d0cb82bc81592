import { openTargetPad } from "../../desktop/contract/rig.ts";
import { becomes, prepared } from "../../support/sandbox.ts";
import { Headless } from "../../support/sway.ts";

Deno.test("on labwc under load, each emoji arrives, and nothing of the person's clipboard", async () => {
  await using desktop = await prepared(new Headless(), async (labwc) => {
    await labwc.startBuses();
    await labwc.startCompositor(["labwc"]);
    await labwc.plugInDevices();
  });
  const pad = await openTargetPad(desktop);
  await desktop.ok(["clipboard", "set", "private"]);
  for (let loops = 0; loops < 2 * navigator.hardwareConcurrency; loops++) {
    desktop.spawn(["sh", "-c", "while :; do :; done"]);
  }
  for (let count = 1; count <= 24; count++) {
    await desktop.ok(["type", "a🐸"]);
    await becomes(() => pad.state().text, "a🐸".repeat(count));
  }
});
