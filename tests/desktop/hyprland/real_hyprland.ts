// The contract on a real Hyprland of its own, nested in the Wayland session of whoever asks for it by name:
//   scripts/build && deno test -A --no-check tests/desktop/hyprland/real_hyprland.ts
// It needs a GPU, a user other than root, and CCDESK_TEST_HYPRLAND=conf for a Hyprland older than 0.55.
import { assert } from "@std/assert";
import { eventually, prepared } from "../../support/sandbox.ts";
import { Headless } from "../../support/sway.ts";
import { runContract } from "../contract/contract.ts";

const CONFIGS = {
  lua: `hl.config({ animations = { enabled = false } })
    hl.monitor({ output = "TEST", mode = "1280x800", position = "0x0", scale = 1 })`,
  conf: "animations:enabled = false\nmonitor = TEST, 1280x800, 0x0, 1",
};

Deno.test("a real Hyprland keeps the backend contract", async (t) => {
  const { WAYLAND_DISPLAY: display, XDG_RUNTIME_DIR: runtime, CCDESK_TEST_HYPRLAND: kind } = Deno.env.toObject();
  assert(display, "Run this inside a Wayland session");
  const format = kind === "conf" ? "conf" : "lua";
  await using desktop = await prepared(new Headless(), async (desktop) => {
    await desktop.startBuses();
    const parent = `WAYLAND_DISPLAY=${display.startsWith("/") ? display : `${runtime}/${display}`}`;
    await desktop.startCompositor(["env", parent, "Hyprland", "-c", desktop.write(`hypr.${format}`, CONFIGS[format])]);
    await desktop.link(/^hypr$/);
    desktop.env.HYPRLAND_INSTANCE_SIGNATURE = await eventually(() =>
      [...Deno.readDirSync(`${desktop.own}/hypr`)][0].name
    );
    // With only a headless monitor, it has no window in the session, and the person there cannot reach it.
    await eventually(() => desktop.witness(["hyprctl", "output", "create", "headless", "TEST"]));
    await desktop.witness(["hyprctl", "output", "remove", "WAYLAND-1"]);
    await desktop.plugInDevices();
  });
  await runContract(t, {
    desktop,
    monitor: { width: 1280, height: 800, scale: 1 },
    keepBusy: () => desktop.keepBusy(),
    readClipboard: () => desktop.witness(["wl-paste", "--no-newline"]),
  });
});
