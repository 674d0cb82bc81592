import { basename } from "@std/path/posix";
import { DeskError } from "../errors.ts";
import { folder, sessionRuntimeFolder } from "../os/paths.ts";
import { quote } from "../text.ts";
import type { BackendName, DesktopAddress } from "../types.ts";
import type { Environment } from "./discovery/session.ts";

const PRIVATE_SCREEN = "use a private screen: `ccdesk screen start work`, then --screen work";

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
    : basename(env.WAYLAND_DISPLAY);
  return display.replace(/[^\w-]/g, "_").slice(0, 80);
}

/** Where to search, from CCDESK_DISCOVER: "" for this machine, a folder that stands for its root, or nowhere. */
function searchRoot({ CCDESK_DISCOVER: setting = "" }: Environment): string | undefined {
  if (setting.startsWith("/")) return setting;
  if (/^(|1|true|yes|on)$/i.test(setting)) return "";
  if (/^(0|false|no|off)$/i.test(setting)) return undefined;
  throw new DeskError("usage", `CCDESK_DISCOVER is ${quote(setting)}`, { hint: "Set it to 0 or 1." });
}

/** Whether a search could add nothing. Gemini CLI, for one, passes DISPLAY on but not XAUTHORITY. */
function isComplete(env: Environment, root: string): boolean {
  if (env.WAYLAND_DISPLAY) return !!env.XDG_RUNTIME_DIR;
  if (!env.DISPLAY) return false;
  return !!(env.XAUTHORITY && env.DBUS_SESSION_BUS_ADDRESS) || (root === "" && !sessionRuntimeFolder());
}

function displayVariable(backend: BackendName): string {
  return backend === "x11" ? "DISPLAY" : "WAYLAND_DISPLAY";
}

function onlyDesktop(desktops: Environment[]): Environment {
  if (desktops.length === 1) return desktops[0];
  if (desktops.length === 0) {
    throw new DeskError("unavailable", "There is no display: DISPLAY is not set, and no desktop of yours was found", {
      hint: `Log in to a desktop, set DISPLAY and XAUTHORITY as a terminal on it has them, or ${PRIVATE_SCREEN}.`,
    });
  }
  const options = desktops.map((env) => displayVariable(backendOf(env))).map((name, index) => {
    return `${name}=${desktops[index][name]}`;
  });
  throw new DeskError("unavailable", `DISPLAY is not set, and you have ${desktops.length} desktops`, {
    hint: `Choose one by setting ${options.join(" or ")}, or ${PRIVATE_SCREEN}.`,
    details: { desktops: options },
  });
}

async function complete(env: Environment, backend: BackendName | undefined, signal: AbortSignal): Promise<Environment> {
  const root = searchRoot(env);
  if (root === undefined || isComplete(env, root)) return env;
  const { searchDesktops, searchNamedDesktop } = await import("./discovery/search.ts");
  const search = { root, uid: Deno.uid()!, env, signal };
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== ""));
  if (env.DISPLAY || env.WAYLAND_DISPLAY) return { ...await searchNamedDesktop(search), ...given };
  const found = onlyDesktop(
    (await searchDesktops(search)).filter((each) => !backend || each[displayVariable(backend)]),
  );
  // An inherited cookie file with no display to go with it is left over from another session.
  return { ...found, ...given, ...(found.XAUTHORITY && { XAUTHORITY: found.XAUTHORITY }) };
}

/** The person's desktop: the one that the environment names, else the only one they have. Never a private screen. */
export async function findDesktop(options: { backend?: BackendName }, signal: AbortSignal): Promise<DesktopAddress> {
  const inherited = Deno.env.toObject();
  // xvfb-run leaves WAYLAND_DISPLAY alone, and input meant for its hidden display must not reach the real one.
  const isHidden = inherited.XAUTHORITY?.includes("/xvfb-run.");
  if (isHidden) delete inherited.WAYLAND_DISPLAY;
  const env = isHidden ? inherited : await complete(inherited, options.backend, signal);
  const backend = options.backend ?? backendOf(env);
  const variable = displayVariable(backend);
  if (!env[variable]) {
    throw new DeskError("unavailable", `There is no display: ${variable} is not set`, {
      hint: `Set ${variable}, or ${PRIVATE_SCREEN}.`,
    });
  }
  return { backend, screen: null, env, stateDir: folder("runtime", "desktops", stateFolderName(backend, env)) };
}
