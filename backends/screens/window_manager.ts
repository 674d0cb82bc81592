import { basename } from "@std/path/posix";
import { requireProgram } from "../os/packages.ts";
import { absolutePath } from "../os/paths.ts";
import { findProgram } from "../os/programs.ts";
import type { ScreenState } from "./state_file.ts";

/** In order of choice. Each follows EWMH and runs without a session around it. */
const USUAL = ["openbox", "xfwm4", "icewm", "fluxbox", "marco", "metacity", "jwm", "i3", "bspwm"];

/** The path of the window manager to run. Undefined for `none`, and for `auto` when none is installed. */
export function findWindowManager(choice: string): string | undefined {
  if (choice === "none") return undefined;
  if (choice !== "auto") return absolutePath(requireProgram(choice, "This screen's --wm"));
  const found = USUAL.values().map((name) => findProgram(name)).find(Boolean);
  return found && absolutePath(found);
}

function mouseBinding(context: string, event: string, actions: string[], buttons = ["Left"]): string {
  const body = actions.map((action) => `<action name="${action}"/>`).join("");
  const bindings = buttons.map((button) => `<mousebind button="${button}" action="${event}">${body}</mousebind>`);
  return `<context name="${context}">${bindings.join("")}</context>`;
}

/** No keys, no menus and no wheel: all input is the apps'. Only a window's frame answers the mouse. */
function openboxConfig(workspaces: number): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew><followMouse>no</followMouse></focus>
  <placement><policy>Smart</policy><center>yes</center></placement>
  <theme><titleLayout>LIMC</titleLayout><animateIconify>no</animateIconify></theme>
  <desktops><number>${workspaces}</number><popupTime>0</popupTime></desktops>
  <resize><popupShow>Never</popupShow></resize>
  <keyboard/>
  <mouse>
    <screenEdgeWarpTime>0</screenEdgeWarpTime>
    ${mouseBinding("Client", "Press", ["Focus", "Raise"], ["Left", "Middle", "Right"])}
    ${mouseBinding("Titlebar", "Press", ["Focus", "Raise"])}
    ${mouseBinding("Titlebar", "Drag", ["Move"])}
    ${mouseBinding("Titlebar", "DoubleClick", ["ToggleMaximize"])}
    ${mouseBinding("Top Bottom Left Right TLCorner TRCorner BLCorner BRCorner", "Drag", ["Resize"])}
    ${mouseBinding("Iconify", "Click", ["Iconify"])}
    ${mouseBinding("Maximize", "Click", ["ToggleMaximize"])}
    ${mouseBinding("Close", "Click", ["Close"])}
  </mouse>
</openbox_config>
`;
}

/** Writes what the window manager needs into the screen's folder, and returns its command. */
export function prepareWindowManager(program: string, { folder, options }: ScreenState): string[] {
  const config = `${folder}/wm.conf`;
  switch (basename(program)) {
    case "openbox":
      Deno.writeTextFileSync(config, openboxConfig(options.workspaces));
      return [program, "--sm-disable", "--config-file", config];
    case "i3":
      // Without a file, i3 opens a wizard.
      Deno.writeTextFileSync(config, "# i3 config file (v4)\nfont pango:sans 9\nfocus_follows_mouse no\n");
      return [program, "-c", config];
    case "bspwm":
      // The person's own bspwmrc would start their panel and their key daemon.
      Deno.writeTextFileSync(config, `#!/bin/sh\nbspc monitor -d $(seq ${options.workspaces})\n`, { mode: 0o700 });
      return [program, "-c", config];
    default:
      return [program];
  }
}
