// Tries each capability of a desktop, without sending any input.
import { isDeskError } from "../../backends/errors.ts";
import { formatBox, formatPoint } from "../../backends/geometry.ts";
import { installHint } from "../../backends/os/packages.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { readSwitches } from "../../backends/setup/a11y_switches.ts";
import { plural } from "../../backends/text.ts";
import type { Capabilities, DesktopAddress } from "../../backends/types.ts";
import { checkIdleRoute, checkInputRoute, treePublishers } from "../../safety/desktop/diagnosis.ts";
import type { Desk } from "../../safety/types.ts";
import { type Check, examine, type Finding } from "./checks.ts";
import { describeExtension } from "./gnome.ts";
import { describeKdeLayout, kdeChecks } from "./kde.ts";

interface Trial {
  need: "essential" | "optional";
  /** How each backend does it. */
  routes: Record<string, string>;
  attempt(desk: Desk, signal: AbortSignal): Finding | Promise<Finding>;
}

const NO_MANAGER = "Start a window manager that follows EWMH, such as openbox.";

const TRIALS: { [Name in keyof Capabilities]?: Trial } = {
  capture: {
    need: "essential",
    routes: { x11: "GetImage", wlroots: "grim", kde: "Spectacle" },
    attempt: async (desk) => {
      const [{ width, height }] = await Promise.all([desk.size(), desk.capture({ x: 0, y: 0, width: 1, height: 1 })]);
      return `${width}x${height}`;
    },
  },
  pointer: {
    need: "essential",
    routes: { x11: "XTEST", wlroots: "virtual pointer", gnome: "RemoteDesktop" },
    attempt: async (desk, signal) => {
      await checkInputRoute(desk.address, signal);
      return await desk.pointer().then((point) => `at ${formatPoint(point)}`, (error: unknown) => {
        if (desk.address.backend === "x11" || !isDeskError(error, "unavailable")) throw error;
        return "this desktop does not say where it is";
      });
    },
  },
  keyboard: {
    need: "essential",
    routes: { x11: "XTEST and XKB", wlroots: "virtual keyboard", gnome: "RemoteDesktop" },
    attempt: async (desk, signal) => {
      await checkInputRoute(desk.address, signal);
      const layout = await desk.keyboardLayout();
      return desk.address.backend === "kde" ? describeKdeLayout(layout) : `layout ${layout}`;
    },
  },
  windows: {
    need: "essential",
    routes: { kde: "a KWin script", x11: "EWMH", sway: "IPC", hyprland: "IPC", wlroots: "foreign toplevels" },
    attempt: async (desk) => plural((await desk.windows()).length, "window"),
  },
  workspaces: {
    need: "optional",
    routes: { x11: "EWMH", wlroots: "IPC" },
    attempt: async (desk) => {
      const state = await desk.workspaces();
      return state ? `on ${state.current} of ${state.count}` : { detail: "nothing manages them", fix: NO_MANAGER };
    },
  },
  monitors: {
    need: "optional",
    routes: { x11: "RandR", wlroots: "xdg-output" },
    attempt: async (desk) => {
      return (await desk.monitors()).map((each) => `${each.name} ${formatBox(each)} scale ${each.scale}`).join(", ");
    },
  },
  clipboard: {
    need: "optional",
    routes: { x11: "selections", wlroots: "wl-clipboard", kde: "wl-clipboard" },
    attempt: (desk) => {
      if (["wlroots", "kde"].includes(desk.address.backend) && !findProgram("wl-copy")) {
        return { detail: "it is not installed", fix: installHint(["wl-copy"]) };
      }
      if (desk.backend.name !== "x11") return "";
      const helper = ["xclip", "xsel"].find((name) => findProgram(name));
      return helper ? `set through ${helper}` : { detail: "setting it needs xclip", fix: installHint(["xclip"]) };
    },
  },
  damage: {
    need: "optional",
    routes: { x11: "DAMAGE" },
    attempt: async (desk) => {
      using _watch = await desk.watchDamage(() => {});
      return "waits follow its events";
    },
  },
  idle: {
    need: "optional",
    routes: { x11: "SYNC and XInput", wlroots: "idle notifications", gnome: "IdleMonitor" },
    attempt: (desk, signal) => checkIdleRoute(desk.address, signal).then(() => "a person's input is noticed"),
  },
};

async function tryCapability(
  name: string,
  { routes, attempt }: Trial,
  desk: Desk,
  signal: AbortSignal,
): Promise<Finding> {
  if (!desk.backend.capabilities.includes(name)) {
    if (name === "damage" && desk.address.backend !== "x11") return "not on Wayland, where waits compare pictures";
    return { detail: `the ${desk.backend.name} backend lacks it`, fix: "Use a private screen, which has it." };
  }
  const found = await attempt(desk, signal);
  const route = routes[desk.backend.name] ?? routes[desk.address.backend];
  const withRoute = (detail: string): string => [route, detail].filter(Boolean).join(": ");
  return typeof found === "string" ? withRoute(found) : { ...found, detail: withRoute(found.detail) };
}

export function describeDesktop({ backend, screen, env }: DesktopAddress): string {
  const kind = screen === null ? env.XDG_CURRENT_DESKTOP || "a desktop" : `the private screen ${screen}`;
  return `${kind} on ${backend === "x11" ? env.DISPLAY : env.WAYLAND_DISPLAY}, backend ${backend}`;
}

async function describeTrees(address: DesktopAddress, signal: AbortSignal): Promise<Finding> {
  const apps = await treePublishers(address, signal);
  if (!apps) {
    const fix = `Run \`ccdesk a11y enable\`, which needs at-spi2-core. ${installHint(["at-spi-bus-launcher"])}`;
    return { detail: "there is no accessibility bus, so elements cannot be found by name", fix };
  }
  const names = apps.map(({ name, pid, frozen }) => frozen ? `pid ${pid} (not answering)` : name || `pid ${pid}`);
  return `AT-SPI: published by ${[...new Set(names)].sort().join(", ") || "no app at the moment"}`;
}

async function describeSwitch({ env, screen }: DesktopAddress, signal: AbortSignal): Promise<Finding> {
  if (screen !== null) return "always on for a private screen";
  const { bus } = await readSwitches(env, signal);
  if (bus) return "on";
  const detail = `${bus === null ? "not on the session bus" : "off"}, so Qt apps and Firefox publish no tree`;
  return { detail, fix: "Run `ccdesk a11y enable`, then restart those apps." };
}

export function desktopChecks(desk: Desk, signal: AbortSignal): Promise<Check[]> {
  return Promise.all([
    ...Object.entries(TRIALS).map(([name, trial]) =>
      examine(name, trial.need, () => tryCapability(name, trial, desk, signal))
    ),
    ...desk.address.backend === "gnome"
      ? [examine("extension", "optional", () => describeExtension(desk, signal))]
      : [],
    ...desk.address.backend === "kde" ? kdeChecks(desk.address, signal) : [],
    examine("accessibility", "optional", () => describeSwitch(desk.address, signal)),
    examine("trees", "optional", () => describeTrees(desk.address, signal)),
  ]);
}
