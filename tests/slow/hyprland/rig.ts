// A real Hyprland, on the screen of the machine that `scripts/test hyprland` emulates.
import { eventually, prepared } from "../../support/sandbox.ts";
import { Headless } from "../../support/sway.ts";

const CONFIG = `hl.config({
  animations = { enabled = false },
  decoration = { blur = { enabled = false }, shadow = { enabled = false } },
  misc = { disable_hyprland_logo = true, disable_watchdog_warning = true, disable_hyprland_guiutils_check = true },
  ecosystem = { no_update_news = true, no_donation_nag = true },
})
hl.monitor({ output = "", mode = "800x600", position = "0x0", scale = 1 })`;

export function startHyprland(moreConfig = "") {
  return prepared(new Headless(), async (desktop) => {
    await desktop.startBuses();
    desktop.write("home/.config/gtk-3.0/settings.ini", "[Settings]\ngtk-cursor-blink=0\ngtk-enable-animations=0\n");
    const config = desktop.write("hypr.lua", `${CONFIG}\n${moreConfig}`);
    await desktop.startCompositor(["env", "LIBSEAT_BACKEND=seatd", "Hyprland", "-c", config]);
    await desktop.link(/^hypr$/);
    desktop.env.HYPRLAND_INSTANCE_SIGNATURE = await eventually(() =>
      [...Deno.readDirSync(`${desktop.own}/hypr`)][0].name
    );
    await eventually(async () => (await desktop.witness(["hyprctl", "monitors"])).includes("800x600"));
    await desktop.plugInDevices();
  });
}
