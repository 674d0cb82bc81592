// The server of a Wayland screen: a headless sway that stacks its windows, and starts Xwayland when an app asks for it.
import { requireProgram } from "../os/packages.ts";
import { absolutePath } from "../os/paths.ts";
import { findProgram } from "../os/programs.ts";
import { selfCommand } from "../os/self.ts";
import { exists } from "../os/files.ts";
import { shellQuote } from "../text.ts";
import { compositorFolder, type ScreenState, WAYLAND_SOCKET } from "./state_file.ts";

const PURPOSE = "A private Wayland screen";
/** Neither Debian nor systemd gives these to anyone. */
const [FIRST_SPARE_USER, SPARE_USERS] = [60_578, 600];
const X_SOCKETS = "/tmp/.X11-unix";

export function findCompositor(): string {
  for (const program of ["wtype", "grim"]) requireProgram(program, PURPOSE);
  return absolutePath(requireProgram("sway", PURPOSE));
}

/** No keys and no bar: all input is the apps'. The last line tells the keeper that sway is ready. */
function swayConfig({ options: { size } }: ScreenState, hasXwayland: boolean): string {
  return `output HEADLESS-1 resolution ${size.width}x${size.height}
swaybg_command -
swaynag_command -
xwayland ${hasXwayland ? "enable" : "disable"}
focus_follows_mouse no
focus_on_window_activation focus
mouse_warping none
for_window [shell=".*"] floating enable
exec printenv DISPLAY >&5 || echo ${WAYLAND_SOCKET} >&5
`;
}

/** sway before 1.8 refuses to run as root. Nor is it given `nobody`, whose other processes could then see the screen. */
function handOver(folder: string, family: string): string[] {
  if (Deno.uid() !== 0) return [];
  const user = FIRST_SPARE_USER + Number(family) % SPARE_USERS;
  for (const { name } of Deno.readDirSync(folder)) Deno.chownSync(`${folder}/${name}`, user, user);
  Deno.chownSync(folder, user, user);
  return [absolutePath(requireProgram("setpriv", PURPOSE)), `--reuid=${user}`, `--regid=${user}`, "--clear-groups"];
}

/** Writes what sway needs, and returns its command. `authority` is the cookie file for Xwayland. */
export function prepareCompositor(sway: string, screen: ScreenState, authority: Uint8Array): string[] {
  const own = compositorFolder(screen);
  const xwayland = findProgram("Xwayland");
  Deno.mkdirSync(own, { mode: 0o700 });
  Deno.writeTextFileSync(`${own}/config`, swayConfig(screen, xwayland !== undefined));
  Deno.writeFileSync(`${own}/Xauthority`, authority, { mode: 0o600 });
  // Left to itself, Xwayland lets in all of its own user's programs, and no other's.
  const wrapper = `#!/bin/sh\nexec ${shellQuote(absolutePath(xwayland ?? "Xwayland"))} "$@" -auth ${own}/Xauthority\n`;
  Deno.writeTextFileSync(`${own}/xwayland`, wrapper, { mode: 0o700 });
  Deno.symlinkSync(`${own}/${WAYLAND_SOCKET}`, `${screen.folder}/${WAYLAND_SOCKET}`);
  // sway would make it for its own user alone.
  if (!exists(X_SOCKETS)) {
    Deno.mkdirSync(X_SOCKETS, { recursive: true });
    Deno.chmodSync(X_SOCKETS, 0o1777);
  }
  const variables = [
    ...[`XDG_RUNTIME_DIR=${own}`, `HOME=${own}`, `WLR_XWAYLAND=${own}/xwayland`, "XWAYLAND_NO_GLAMOR=1"],
    ...["WLR_BACKENDS=headless", "WLR_HEADLESS_OUTPUTS=1", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1"],
  ];
  // A headless sway draws on no graphics card, so it need not object to one.
  return ["env", ...variables, ...handOver(own, screen.family), sway, "--unsupported-gpu", "-c", `${own}/config`];
}

/**
 * The programs that keep a keyboard and a mouse plugged in. Without them, each call's own would take the focus and the
 * hover away as it ends.
 */
export function seatKeepers(): string[][] {
  const wtype = absolutePath(requireProgram("wtype", PURPOSE));
  return [
    ["sh", "-c", 'mkfifo keys.pipe && exec "$0" -p VoidSymbol - <>keys.pipe', wtype],
    [...selfCommand(), "screen", "serve-mouse"],
  ];
}
