import { DeskError } from "../errors.ts";
import { quote } from "../text.ts";
import { leadsToRealDesktop } from "./environment.ts";
import type { ScreenOptions } from "./state_file.ts";

export const DEFAULT_OPTIONS: ScreenOptions = {
  size: { width: 1280, height: 800 },
  gl: true,
  wm: "auto",
  workspaces: 4,
  server: "xvfb",
  shareHome: false,
  passEnv: [],
  memory: "4G",
};

/** `base`, with each option that was given in its place. */
export function withOptions(base: ScreenOptions, given: Partial<ScreenOptions>): ScreenOptions {
  const options = { ...base, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
  if (options.server === "wayland" && (given.wm ?? "auto") !== "auto") {
    throw new DeskError("usage", "A Wayland screen has no --wm: its compositor, sway, manages its windows", {
      hint: "Leave --wm out, or choose an X server.",
    });
  }
  for (const variable of options.passEnv) {
    if (!/^[A-Za-z_]\w*$/.test(variable)) {
      throw new DeskError("usage", `--pass-env takes a variable's name, not ${quote(variable)}`, {
        hint: "Give one name for each --pass-env. To set a value for one app, use `ccdesk launch` with --env K=V.",
      });
    }
    if (leadsToRealDesktop(variable)) {
      throw new DeskError("usage", `Cannot pass ${variable} on: it would lead the screen's apps to the real desktop`, {
        hint: "Leave it out. The screen sets its own.",
      });
    }
  }
  return { ...options, passEnv: [...new Set(options.passEnv)].sort() };
}

function asFlags(options: ScreenOptions): string[] {
  return [
    `--size ${options.size.width}x${options.size.height}`,
    options.gl ? "--gl" : "--no-gl",
    `--wm ${options.wm}`,
    `--workspaces ${options.workspaces}`,
    `--server ${options.server}`,
    options.shareHome ? "--share-home" : "--no-share-home",
    options.passEnv.map((variable) => `--pass-env ${variable}`).join(" ") || "no --pass-env",
    `--memory ${options.memory}`,
  ];
}

/** Where a running screen is not as asked, each like "--size 800x600, not --size 640x480". */
export function differences(running: ScreenOptions, wanted: ScreenOptions): string[] {
  const wantedFlags = asFlags(wanted);
  return asFlags(running).flatMap((flag, index) =>
    flag === wantedFlags[index] ? [] : `${flag}, not ${wantedFlags[index]}`
  );
}
