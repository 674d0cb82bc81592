import { runContract } from "../../desktop/contract/contract.ts";
import { startHyprland } from "./rig.ts";

Deno.test("a real Hyprland keeps the backend contract", async (t) => {
  await using desktop = await startHyprland();
  await runContract(t, {
    desktop,
    monitor: { width: 800, height: 600, scale: 1 },
    keepBusy: () => desktop.keepBusy(),
    readClipboard: () => desktop.witness(["wl-paste", "--no-newline"]),
  });
});
