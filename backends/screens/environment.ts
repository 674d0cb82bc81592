import { exists } from "../os/files.ts";
import { folderPath } from "../os/paths.ts";
import { compositorFolder, type ScreenState, WAYLAND_SOCKET } from "./state_file.ts";

/** Variables that lead to the person's desktop. No option lets the person's through. */
const REAL_DESKTOP = new RegExp(
  "^(DISPLAY|XAUTHORITY|ICEAUTHORITY|SESSION_MANAGER|XDG_RUNTIME_DIR|XDG_SESSION_TYPE|SWAYSOCK|I3SOCK|" +
    "(WAYLAND|DBUS_SESSION|DBUS_STARTER|AT_SPI|HYPRLAND|NIRI|WAYFIRE|BSPWM|GNOME_SETUP)_.*|" +
    "GDK_BACKEND|QT_QPA_PLATFORM|CCDESK_(SCREEN|BACKEND|MARK))$",
);

/** Variables of the person's session, which `--pass-env` can let through. */
const SESSION = new RegExp(
  "^(" + [
    "XMODIFIERS|(GTK|QT|QT4|CLUTTER|SDL|GLFW)_IM_MODULES?|(IBUS|FCITX)_.*|INPUT_METHOD",
    "XDG_(SESSION_.*|SEAT.*|VTNR|CURRENT_DESKTOP|MENU_PREFIX|ACTIVATION_TOKEN)|DESKTOP_.*|GDMSESSION|WINDOWID|WINDOWPATH",
    "(GNOME|KDE|KONSOLE|KITTY|ALACRITTY|WEZTERM|GIO_LAUNCHED)_.*|NOTIFY_SOCKET|VSCODE_IPC_HOOK.*",
    "TMUX|TMUX_PANE|STY|WINDOW|ZELLIJ.*",
    "SSH_(AUTH_SOCK|AGENT_PID|ASKPASS)|GPG_(AGENT_INFO|TTY)",
    "(PULSE|PIPEWIRE|JACK)_.*",
    "GTK3?_MODULES|GTK_USE_PORTAL|GTK_A11Y|NO_AT_BRIDGE|QT_QPA_PLATFORMTHEME|QT_WAYLAND_.*|EGL_PLATFORM|NIXOS_OZONE_WL",
    "GDK_(DPI_)?SCALE|QT_(SCALE_FACTOR|SCREEN_SCALE_FACTORS)",
  ].join("|") + ")$",
);

/** These would lead an app out of its own HOME. */
const UNDER_HOME = /^(XDG_(CONFIG|DATA|STATE|CACHE)_HOME|GNUPGHOME|CHROME_(CONFIG_HOME|USER_DATA_DIR))$/;

const ON_X11 = {
  XDG_SESSION_TYPE: "x11",
  GDK_BACKEND: "x11",
  QT_QPA_PLATFORM: "xcb",
  SDL_VIDEODRIVER: "x11",
  CLUTTER_BACKEND: "x11",
  WINIT_UNIX_BACKEND: "x11",
  ELECTRON_OZONE_PLATFORM_HINT: "x11",
  MOZ_ENABLE_WAYLAND: "0",
};

/** An app that lacks its Wayland part goes to Xwayland. */
const ON_WAYLAND = {
  WAYLAND_DISPLAY: WAYLAND_SOCKET,
  XDG_SESSION_TYPE: "wayland",
  GDK_BACKEND: "wayland,x11",
  QT_QPA_PLATFORM: "wayland;xcb",
  ELECTRON_OZONE_PLATFORM_HINT: "wayland",
  MOZ_ENABLE_WAYLAND: "1",
  // Otherwise Swing waits for a frame that sway never gives it, and stays blank.
  _JAVA_AWT_WM_NONREPARENTING: "1",
};

const FIXED = {
  GNOME_ACCESSIBILITY: "1",
  ACCESSIBILITY_ENABLED: "1",
  // For GTK 2. Later versions pass over these two.
  GTK_MODULES: "gail:atk-bridge",
  QT_ACCESSIBILITY: "1",
  QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1",
  // With software OpenGL, an animated GTK 4 window never gets the idle moment in which it would publish its tree.
  GSK_RENDERER: "cairo",
  GTK_USE_PORTAL: "0",
  GIO_USE_VFS: "local",
  SDL_AUDIODRIVER: "dummy",
  JACK_NO_START_SERVER: "1",
};

const JAVA_WRAPPERS = ["/usr/share/java/java-atk-wrapper.jar", "/usr/lib64/java-atk-wrapper/java-atk-wrapper.jar"];

/** An app that is told to use X11 goes to the screen's own server, or its Xwayland. */
export function leadsToRealDesktop(variable: string, value?: string): boolean {
  const choosesX11 = Object.entries(ON_X11).some(([name, own]) => name === variable && own === value);
  return REAL_DESKTOP.test(variable) && !choosesX11;
}

/** ccdesk inside a screen has another HOME and runtime folder, yet must find the same screens, guards and log. */
function ownFolders(): Record<string, string> {
  const kinds = Deno.env.get("HOME")?.startsWith("/")
    ? ["runtime", "config", "data", "state", "cache"] as const
    : ["runtime"] as const;
  return Object.fromEntries(kinds.map((kind) => [`CCDESK_${kind.toUpperCase()}_DIR`, folderPath(kind)]));
}

/**
 * What a screen sets, less HOME and the mark, which not every user of it wants. Apps ask where the accessibility bus is:
 * Qt 6.4 publishes nothing when it finds that in AT_SPI_BUS_ADDRESS.
 */
export function screenVariables(screen: ScreenState, caller = Deno.env.toObject()): Record<string, string> {
  const bus = `unix:path=${screen.folder}/bus`;
  return {
    CCDESK_SCREEN: screen.name,
    ...screen.display.startsWith(":") && { DISPLAY: screen.display },
    XAUTHORITY: `${screen.folder}/Xauthority`,
    DBUS_SESSION_BUS_ADDRESS: bus,
    XDG_RUNTIME_DIR: screen.folder,
    ...screen.options.server === "wayland" ? { ...ON_WAYLAND, SWAYSOCK: `${compositorFolder(screen)}/ipc` } : ON_X11,
    ...FIXED,
    ...javaVariables(caller),
    // Nothing listens there, and naming a server keeps libpulse from looking for one or starting one.
    PULSE_SERVER: `unix:${screen.folder}/no-sound`,
    ALSA_CONFIG_PATH: `${screen.folder}/alsa.conf`,
    ...ownFolders(),
  };
}

/** Swing publishes a tree only through this wrapper, and fails to start where it is named and missing. */
function javaVariables({ JAVA_TOOL_OPTIONS: given = "" }: Record<string, string>): Record<string, string> {
  const jar = JAVA_WRAPPERS.find(exists);
  if (!jar || given.includes("assistive_technologies")) return {};
  const options =
    `-Xbootclasspath/a:${jar} -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper`;
  return { JAVA_TOOL_OPTIONS: `${given} ${options}`.trim() };
}

/** The caller's variables without the person's session, and with the screen's. HOME stays the caller's. */
export function commandEnvironment(screen: ScreenState, caller = Deno.env.toObject()): Record<string, string> {
  const kept = Object.entries(caller).filter(([name]) => !REAL_DESKTOP.test(name) && !SESSION.test(name));
  return { ...Object.fromEntries(kept), ...screenVariables(screen, caller), ...passedVariables(screen, caller) };
}

function passedVariables(screen: ScreenState, caller: Record<string, string>): Record<string, string> {
  const given = screen.options.passEnv.filter((name) => Object.hasOwn(caller, name));
  return { ...screen.passed, ...Object.fromEntries(given.map((name) => [name, caller[name]])) };
}

/** The whole environment of an app on the screen. */
export function appEnvironment(screen: ScreenState, caller = Deno.env.toObject()): Record<string, string> {
  const kept = Object.entries(commandEnvironment(screen, caller))
    .filter(([name]) => screen.options.shareHome || !UNDER_HOME.test(name));
  return {
    ...Object.fromEntries(kept),
    // Cron and most MCP clients pass no locale on, and under none an app turns Zoë into Zo? or refuses it.
    LANG: caller.LANG || "C.UTF-8",
    HOME: screen.home,
    CCDESK_MARK: screen.helperMark,
    ...passedVariables(screen, caller),
  };
}
