// A real KWin with no screen, with Xwayland and KDE's portal.
import { askPortal, newToken, PORTAL } from "../../backends/display/portal/request.ts";
import { Bus } from "../../backends/dbus/bus.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { Desktop } from "./desktop.ts";
import { eventually, prepared } from "./sandbox.ts";

export interface KWinOptions {
  /** In logical pixels. */
  size?: [width: number, height: number];
  scale?: number;
  monitors?: number;
  /** XKB's names, such as "us,ru". */
  layouts?: string;
  /** Offers fake_input to every client, in place of the portal: only a compiled ccdesk could be authorised by name. */
  fakeInput?: boolean;
  /** More lines for its config. */
  kwinrc?: string;
}

export class Plasma extends Desktop {
  compositor!: ReturnType<Desktop["spawn"]>;

  constructor(readonly options: KWinOptions) {
    super();
  }

  /** A D-Bus call, made without ccdesk. */
  call(destination: string, path: string, method: string, ...args: string[]) {
    return this.witness(["dbus-send", "--session", "--print-reply", `--dest=${destination}`, path, method, ...args]);
  }

  /** Runs a KWin script, without ccdesk. */
  async script(source: string) {
    const file = this.write(`${crypto.randomUUID()}.js`, source);
    await this.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting.loadScript", `string:${file}`);
    await this.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting.start");
  }

  async open() {
    const { scale = 1, layouts = "us", kwinrc = "" } = this.options;
    Object.assign(this.env, {
      XDG_CURRENT_DESKTOP: "KDE",
      XDG_SESSION_TYPE: "wayland",
      WAYLAND_DISPLAY: "wayland-0",
      QT_QPA_PLATFORM: "wayland",
      LIBGL_ALWAYS_SOFTWARE: "1",
      DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${this.dir}/run/no-system-bus`,
    });
    // KWin 6 finds the desktop files that authorise Spectacle and the portal only through a menu.
    this.write(
      "home/.config/menus/applications.menu",
      "<Menu><Name>A</Name><DefaultAppDirs/><Include><All/></Include></Menu>",
    );
    this.write("home/.config/kxkbrc", `[Layout]\nLayoutList=${layouts}\nUse=true\n`);
    this.write("home/.config/kdeglobals", "[KDE]\nAnimationDurationFactor=0\n");
    this.write("home/.config/kscreenlockerrc", "[Daemon]\nAutolock=false\n");
    this.write("home/.config/kwinrc", `[Xwayland]\nScale=${scale}\n${kwinrc}`);
    // The packaged file asks for a capability that a container may lack, and a copy asks for none.
    Deno.copyFileSync(findProgram("kwin_wayland") ?? "kwin_wayland", `${this.dir}/kwin_wayland`);
    await this.startBuses();
    await this.startCompositor();
  }

  async startCompositor() {
    const { size: [width, height] = [1280, 800], scale = 1, monitors = 1, fakeInput = false } = this.options;
    const report = this.write("report-display", `#!/bin/sh\necho "$DISPLAY" >"$0.out"\n`);
    Deno.chmodSync(report, 0o700);
    this.write("report-display.out", "");
    const flags = { socket: "wayland-0", width, height, scale, "output-count": monitors };
    const argv = [`${this.dir}/kwin_wayland`, "--virtual", "--xwayland", "--no-kactivities"];
    const env = {
      WAYLAND_DISPLAY: undefined,
      DISPLAY: undefined,
      KWIN_WAYLAND_NO_PERMISSION_CHECKS: fakeInput ? "1" : "0",
    };
    this.compositor = this.spawn([
      ...argv,
      ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      report,
    ], {
      env: { ...env, QT_LINUX_ACCESSIBILITY_ALWAYS_ON: undefined },
    });
    const display = () => Deno.readTextFileSync(`${report}.out`).match(/(.+)\n/)?.[1];
    await eventually(() => this.compositor.hasEnded() || display(), 60_000).catch(() => {});
    if (!display()) throw new Error(`KWin did not start: ${this.compositor.errors()}`);
    this.env.DISPLAY = display()!;
    if (!fakeInput) await this.startPortal("kde");
  }

  /** A person's mouse, through a portal session that is not ccdesk's. */
  async plugInMouse() {
    const bus = this.cleanUp.use(await Bus.connect(this.env.DBUS_SESSION_BUS_ADDRESS, { signal: NEVER_ABORTED }));
    const ask = (member: string, call: object) =>
      askPortal<{ session_handle: string }>(
        bus,
        { portal: "RemoteDesktop", member, purpose: "play a person", ...call },
        NEVER_ABORTED,
      );
    const { session_handle } = await ask("CreateSession", { options: { session_handle_token: newToken() } });
    await ask("SelectDevices", { signature: "o", body: [session_handle], options: { types: ["u", 2] } });
    await ask("Start", { signature: "os", body: [session_handle, ""] });
    const motion = { ...PORTAL, interface: "org.freedesktop.portal.RemoteDesktop", member: "NotifyPointerMotion" };
    return (dx: number, dy: number) =>
      bus.call({ ...motion, signature: "oa{sv}dd", body: [session_handle, {}, dx, dy] }, { signal: NEVER_ABORTED });
  }

  /** The person moves the mouse to and fro until disposal. */
  async keepBusy(mouse = this.plugInMouse()): Promise<AsyncDisposable> {
    const moveBy = await mouse;
    let step = 1;
    let last = moveBy(step, 0);
    await last;
    const timer = setInterval(() => last = moveBy(step = -step, 0), 8);
    return { [Symbol.asyncDispose]: async () => (clearInterval(timer), void await last) };
  }
}

export function startPlasma(options: KWinOptions = {}): Promise<Plasma> {
  return prepared(new Plasma(options), (plasma) => plasma.open());
}
