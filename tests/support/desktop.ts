// Desktops for tests: a stand-in for a person's, built without ccdesk, and ccdesk's own private screen.
import { connectX11 } from "../../backends/display/x11/connect.ts";
import { managerCaughtUp } from "../../backends/display/x11/windows/manager.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { eventually, prepared, Sandbox } from "./sandbox.ts";

export interface DesktopOptions {
  size?: string;
  depth?: number;
  wm?: "openbox" | "bspwm" | "i3" | "none";
  /** A free one by default. */
  display?: string;
  /** More arguments for Xvfb. */
  xvfbArgs?: string[];
}

function busConfig(socket: string) {
  return `<busconfig><type>session</type><listen>unix:path=${socket}</listen><auth>EXTERNAL</auth>
    <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
    <limit name="max_replies_per_connection">50000</limit><limit name="max_match_rules_per_connection">50000</limit>
    </busconfig>`;
}

function libexec(name: string) {
  const folders = [
    "/usr/libexec",
    `/usr/lib/${Deno.build.arch}-linux-gnu/libexec`,
    "/usr/lib",
    "/usr/lib/at-spi2-core",
  ];
  const found = findProgram(name, folders.join(":"));
  if (!found) throw new Error(`${name} is not installed`);
  return found;
}

export class Desktop extends Sandbox {
  server!: ReturnType<Sandbox["spawn"]>;
  windowManager?: ReturnType<Sandbox["spawn"]>;
  /** The session's and the accessibility one, each the leader of its process group. */
  buses: ReturnType<Sandbox["spawn"]>[] = [];

  async startServer({ size = "1280x800", depth = 24, xvfbArgs = [], display: chosen }: DesktopOptions) {
    for (;;) {
      const display = chosen ?? `:${2000 + Math.floor(Math.random() * 20_000)}`;
      const screen = ["-screen", "0", `${size}x${depth}`];
      this.server = this.spawn([
        "Xvfb",
        display,
        "-displayfd",
        "1",
        ...screen,
        "-nolisten",
        "tcp",
        "-noreset",
        ...xvfbArgs,
      ]);
      await eventually(() => this.server.hasEnded() || this.server.output().includes("\n"));
      if (!this.server.hasEnded()) return void (this.env.DISPLAY = display);
      if (chosen || !/already (active|running)/.test(this.server.errors())) {
        throw new Error(`Xvfb: ${this.server.errors()}`);
      }
    }
  }

  /** A session bus that starts nothing by itself, and on it the real accessibility bus launcher. */
  async startBuses() {
    const config = this.write("bus.conf", busConfig(`${this.dir}/run/bus`));
    const bus = this.spawn(["dbus-daemon", "--nofork", "--print-address", `--config-file=${config}`]);
    await eventually(() => bus.output().includes("\n"));
    Object.assign(this.env, {
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.dir}/run/bus`,
      GSETTINGS_BACKEND: "memory",
      GNOME_ACCESSIBILITY: "1",
      ACCESSIBILITY_ENABLED: "1",
      QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1",
    });
    this.buses = [bus, this.spawn([libexec("at-spi-bus-launcher"), "--launch-immediately"])];
    const ask = ["dbus-send", "--session", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"];
    await eventually(() => this.witness([...ask, "org.a11y.Bus.GetAddress"]));
    const enabled = ["string:org.a11y.Status", "string:IsEnabled", "variant:boolean:true"];
    await this.witness([...ask, "org.freedesktop.DBus.Properties.Set", ...enabled]);
  }

  /** The desktop portal with that desktop's dialogs, and the store that keeps its restore tokens. */
  async startPortal(backend: "gtk" | "gnome" | "kde") {
    const parts = {
      "xdg-permission-store": "impl.portal.PermissionStore",
      [`xdg-desktop-portal-${backend}`]: `impl.portal.desktop.${backend}`,
      "xdg-desktop-portal": "portal.Desktop",
    };
    const env: Record<string, string> = { GSK_RENDERER: "cairo" };
    if (backend === "gtk") {
      // On a desktop that it does not know, it picks among all that are installed.
      this.write("portals/gtk.portal", Deno.readTextFileSync("/usr/share/xdg-desktop-portal/portals/gtk.portal"));
      env.XDG_DESKTOP_PORTAL_DIR = `${this.dir}/portals`;
    }
    const started = new AsyncDisposableStack();
    for (const [program, name] of Object.entries(parts)) {
      started.defer(this.spawn([libexec(program)], { env }).stop);
      const ask = ["dbus-send", "--session", "--print-reply", `--dest=org.freedesktop.${name}`];
      const introspect = [...ask, "/org/freedesktop/portal/desktop", "org.freedesktop.DBus.Introspectable.Introspect"];
      const wanted = program.includes("portal") ? "FileChooser" : "<node";
      await eventually(async () => (await this.witness(introspect)).includes(wanted), 60_000);
    }
    return started;
  }

  async startWindowManager(wm: "openbox" | "bspwm" | "i3") {
    const argv = {
      openbox: ["openbox", "--sm-disable"],
      bspwm: ["bspwm", "-c", "/bin/true"],
      i3: ["i3", "-c", this.write("i3.conf", "# i3 config file (v4)\nfont pango:monospace 8\n")],
    }[wm];
    this.windowManager = this.spawn(argv);
    await eventually(async () => /= \d/.test(await this.witness(["xprop", "-root", "_NET_CURRENT_DESKTOP"])));
    // A manager announces itself before it serves requests, and openbox can then sleep on ones that it has read.
    const signal = AbortSignal.timeout(60_000);
    await using x11 = await connectX11(this.env, signal);
    await managerCaughtUp(x11, signal);
  }
}

/** Stands in for a person's desktop: ccdesk reaches it through DISPLAY and the session bus. */
export function startDesktop(options: DesktopOptions = {}): Promise<Desktop> {
  return prepared(new Desktop(), async (desktop) => {
    await desktop.startServer(options);
    const { wm = "openbox" } = options;
    await Promise.all([desktop.startBuses(), wm !== "none" && desktop.startWindowManager(wm)]);
  });
}

export class Screen extends Sandbox {
  #appEnv: Record<string, string> | undefined;

  override get appEnv() {
    return this.#appEnv ?? this.env;
  }

  async open(args: string[]) {
    this.cleanUp.defer(async () => void await this.run(["screen", "stop", "test"]));
    await this.ok(["screen", "start", "test", ...args]);
    this.env.CCDESK_SCREEN = "test";
    const listing = await this.witness(["sh", "-c", `${await this.ok(["screen", "env", "test"])}\nexec env -0`]);
    this.#appEnv = Object.fromEntries(listing.split("\0").filter(Boolean).map((entry) => entry.split(/=(.*)/s, 2)));
  }
}

/** A private screen named `test`. ccdesk's calls get only CCDESK_SCREEN; apps and witnesses get `screen env`. */
export function startScreen(...args: string[]): Promise<Screen> {
  return prepared(new Screen(), (screen) => screen.open(args));
}
