import { DeskError } from "../errors.ts";
import { baseName, folder } from "../os/paths.ts";
import type { BackendName, DesktopAddress } from "../types.ts";

type Environment = Record<string, string>;

/** The backend for the session that this environment describes. */
export function backendOf(env: Environment): BackendName {
  if (!env.WAYLAND_DISPLAY) return "x11";
  // A nested compositor inherits the name of the desktop around it, but has a socket of its own.
  if (env.SWAYSOCK || env.HYPRLAND_INSTANCE_SIGNATURE) return "wlroots";
  const names = (env.XDG_CURRENT_DESKTOP ?? "").toLowerCase().split(":");
  if (names.includes("kde")) return "kde";
  return names.includes("gnome") ? "gnome" : "wlroots";
}

/** `:0`, `:0.0` and `unix:0` are one display, so they must share one seat lock. */
function stateFolderName(backend: BackendName, env: Environment): string {
  const display = backend === "x11"
    ? `x11-${env.DISPLAY.replace(/^(unix)?:/, "").replace(/\.\d+$/, "")}`
    : baseName(env.WAYLAND_DISPLAY);
  return display.replace(/[^\w-]/g, "_").slice(0, 80);
}

/** The person's desktop: the one that the environment names. Never a private screen. */
export function findDesktop(options: { backend?: BackendName }, signal: AbortSignal): Promise<DesktopAddress> {
  signal.throwIfAborted();
  const env = Deno.env.toObject();
  // xvfb-run leaves WAYLAND_DISPLAY alone, and input meant for its hidden display must not reach the real one.
  if (env.XAUTHORITY?.includes("/xvfb-run.")) delete env.WAYLAND_DISPLAY;
  const backend = options.backend ?? backendOf(env);
  const variable = backend === "x11" ? "DISPLAY" : "WAYLAND_DISPLAY";
  if (!env[variable]) {
    throw new DeskError("unavailable", `There is no display: ${variable} is not set`, {
      hint: `Set ${variable}, or use a private screen: \`ccdesk screen start work\`, then pass --screen work.`,
    });
  }
  const stateDir = folder("runtime", "desktops", stateFolderName(backend, env));
  return Promise.resolve({ backend, screen: null, env, stateDir });
}
