// A real GNOME Shell with no screen, on buses and with a PipeWire of its own.
import { UUID } from "../../backends/display/gnome/extension/names.ts";
import { extensionFiles } from "../../backends/display/gnome/extension/source.ts";
import { Bus } from "../../backends/dbus/bus.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { Desktop } from "./desktop.ts";
import { eventually, prepared } from "./sandbox.ts";

const OPTIONS = { signal: NEVER_ABORTED, limitMs: 30_000 };
const REMOTE = "org.gnome.Mutter.RemoteDesktop";

export interface GnomeOptions {
  extension?: boolean;
  /** Each monitor's size in its own pixels. */
  monitors?: string[];
  xwayland?: boolean;
  /** Lines for GSettings' key file. */
  settings?: string;
}

const SETTINGS = `[org/gnome/desktop/interface]
enable-animations=false
enable-hot-corners=false
cursor-blink=false
toolkit-accessibility=true
[org/gnome/desktop/session]
idle-delay=uint32 0
[org/gnome/desktop/background]
picture-options='none'
[org/gnome/desktop/search-providers]
disable-external=true
[org/gnome/shell]
favorite-apps=@as []
welcome-dialog-last-shown-version='999'
`;

export class Gnome extends Desktop {
  shell!: ReturnType<Desktop["spawn"]>;
  bus!: Bus;
  #person: string | undefined;

  /** A call to the object and the interface that are named like the service. */
  call(name: string, member: string, signature = "", ...body: unknown[]) {
    const object = { destination: name, path: `/${name.replaceAll(".", "/")}`, interface: name };
    // deno-lint-ignore no-explicit-any
    return this.bus.call<any[]>({ ...object, member, signature, body }, OPTIONS);
  }

  async set(schema: string, key: string, value: string) {
    await this.witness(["gsettings", "set", schema, key, value]);
  }

  /** The Shell needs a login manager, and locks only under a display manager. These answer just enough. */
  async #startSystemBus() {
    const address = this.env.DBUS_SYSTEM_BUS_ADDRESS = `unix:path=${this.dir}/run/system`;
    const config = Deno.readTextFileSync(`${this.dir}/bus.conf`).replace("/run/bus", "/run/system");
    this.spawn(["dbus-daemon", "--nofork", `--config-file=${this.write("system.conf", config)}`]);
    const system = this.cleanUp.use(await eventually(() => Bus.connect(address, OPTIONS)));
    const properties = (path: string, values: Record<string, [string, unknown]>) =>
      system.serve(path, "org.freedesktop.DBus.Properties", {
        Get: { returns: "v", run: ([, name]) => [values[name as string]] },
        GetAll: { returns: "a{sv}", run: () => [values] },
      });
    const [login, session] = ["/org/freedesktop/login1", "/org/freedesktop/login1/session/test"];
    properties("/org/gnome/DisplayManager/Manager", { Version: ["s", "43.0"] });
    properties(login, {});
    properties(session, { Id: ["s", "test"], Active: ["b", true] });
    system.serve(login, "org.freedesktop.login1.Manager", { GetSession: { returns: "o", run: () => [session] } });
    for (const name of ["org.gnome.DisplayManager", "org.freedesktop.login1"]) await system.requestName(name);
  }

  async open(options: GnomeOptions) {
    await this.startBuses();
    Object.assign(this.env, {
      GSETTINGS_BACKEND: "keyfile",
      XDG_CURRENT_DESKTOP: "GNOME",
      XDG_SESSION_TYPE: "wayland",
      XDG_SESSION_ID: "test",
      WAYLAND_DISPLAY: "wayland-0",
      QT_QPA_PLATFORM: "wayland",
      LIBGL_ALWAYS_SOFTWARE: "1",
      // Compiling shaders is most of a cold start.
      MESA_SHADER_CACHE_DIR: `${this.env.DENO_DIR}/ccdesk-test-shaders`,
    });
    const { extension = true, settings = "" } = options;
    const enabled = extension ? `enabled-extensions=['${UUID}']\n` : "";
    this.write("home/.config/glib-2.0/settings/keyfile", `${SETTINGS}${enabled}${settings}\n`);
    if (extension) {
      const version = Number((await this.witness(["gnome-shell", "--version"])).match(/\d+/)![0]);
      for (const [name, text] of Object.entries(extensionFiles(version)!)) {
        this.write(`home/.local/share/gnome-shell/extensions/${UUID}/${name}`, text);
      }
    }
    this.bus = this.cleanUp.use(await Bus.connect(this.env.DBUS_SESSION_BUS_ADDRESS, OPTIONS));
    await this.#startSystemBus();
    this.spawn(["pipewire"]);
    await eventually(() => Deno.statSync(`${this.dir}/run/pipewire-0`));
    await this.startShell(options);
  }

  async startShell({ monitors = ["1280x800"], xwayland }: GnomeOptions = {}) {
    for (const cookie of this.#cookies()) Deno.removeSync(cookie);
    const screens = monitors.flatMap((size) => ["--virtual-monitor", size]);
    const argv = ["gnome-shell", "--headless", "--wayland", "--wayland-display", "wayland-0", ...screens];
    const shell = this.shell = this.spawn([...argv, ...xwayland ? [] : ["--no-x11"]], {
      env: { WAYLAND_DISPLAY: undefined },
    });
    await eventually(() => shell.hasEnded() || shell.errors().includes("GNOME Shell started"), 90_000);
    if (shell.hasEnded()) throw new Error(`The Shell ended: ${shell.errors()}`);
    // As on any real GNOME, keys for a text field then go round by it.
    await eventually(async () =>
      (await this.call("org.freedesktop.DBus", "NameHasOwner", "s", "org.freedesktop.IBus"))[0]
    );
    // It starts in the overview, which would take all input.
    await this.showOverview(false);
    await this.plugInDevices();
  }

  /** Links a stream to its reader. With its policy alone, it opens none of the machine's devices. */
  async startWirePlumber() {
    const hasProfiles = (await this.witness(["wireplumber", "--help"])).includes("--profile");
    this.spawn(["wireplumber", ...hasProfiles ? ["--profile", "policy"] : ["--config-file", "policy.conf"]]);
  }

  async showOverview(isShown: boolean) {
    const shell = { destination: "org.gnome.Shell", path: "/org/gnome/Shell", interface: "org.gnome.Shell" };
    await this.bus.setProperty(shell, "OverviewActive", ["b", isShown], OPTIONS);
    await eventually(async () => await this.bus.property(shell, "OverviewActive", OPTIONS) === isShown);
  }

  async lock(isLocked: boolean) {
    const shield = {
      destination: "org.gnome.Shell",
      path: "/org/gnome/ScreenSaver",
      interface: "org.gnome.ScreenSaver",
    };
    await this.bus.call({ ...shield, member: "SetActive", signature: "b", body: [isLocked] }, OPTIONS);
    await eventually(async () => (await this.bus.call({ ...shield, member: "GetActive" }, OPTIONS))[0] === isLocked);
  }

  /** Side by side, each at its scale. */
  async scaleMonitors(...scales: number[]) {
    const name = "org.gnome.Mutter.DisplayConfig";
    const [serial, monitors, , properties] = await this.call(name, "GetCurrentState");
    let x = 0;
    const placed = scales.map((scale, index) => {
      const [[connector], [[mode, width]]] = monitors[index];
      const left = x;
      x += properties["layout-mode"] === 1 ? Math.round(width / scale) : width;
      return [left, 0, scale, 0, index === 0, [[connector, mode, {}]]];
    });
    await this.call(name, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, placed, {});
  }

  #cookies() {
    const names = [...Deno.readDirSync(`${this.dir}/run`)].map(({ name }) => name);
    return names.filter((name) => name.startsWith(".mutter-Xwayland")).map((name) => `${this.dir}/run/${name}`);
  }

  /** The variables of an X11 app. */
  xwaylandEnv() {
    const DISPLAY = this.shell.errors().match(/Using public X11 display (:\d+)/)![1];
    return { DISPLAY, XAUTHORITY: this.#cookies()[0], GDK_BACKEND: "x11" };
  }

  #byPerson(member: string, signature = "", ...body: unknown[]) {
    const session = { destination: REMOTE, path: this.#person!, interface: `${REMOTE}.Session` };
    return this.bus.call({ ...session, member, signature, body }, OPTIONS);
  }

  /** A keyboard and a mouse that are not ccdesk's. */
  async plugInDevices() {
    [this.#person] = await this.call(REMOTE, "CreateSession");
    await this.#byPerson("Start");
    await this.#byPerson("NotifyPointerMotionRelative", "dd", 0, 0);
    await this.personTaps(42);
  }

  /** The seat then has no device at all. */
  async unplugDevices() {
    await this.#byPerson("Stop");
  }

  /** A chord, by the kernel's key codes. */
  async personTaps(...codes: number[]) {
    for (const code of codes) await this.#byPerson("NotifyKeyboardKeycode", "ub", code, true);
    for (const code of codes.toReversed()) await this.#byPerson("NotifyKeyboardKeycode", "ub", code, false);
  }

  /** Needs the extension, which says where the pointer starts from. */
  async personClicks({ x, y }: { x: number; y: number }) {
    const from = await this.json(["pointer"]);
    await this.#byPerson("NotifyPointerMotionRelative", "dd", x - from.x, y - from.y);
    for (const isDown of [true, false]) await this.#byPerson("NotifyPointerButton", "ib", 272, isDown);
  }

  /** The person moves the mouse to and fro until disposal. */
  async keepBusy(): Promise<AsyncDisposable> {
    let step = 1;
    const nudge = () => this.#byPerson("NotifyPointerMotionRelative", "dd", step = -step, 0);
    await nudge();
    const timer = setInterval(nudge, 8);
    return { [Symbol.asyncDispose]: async () => (clearInterval(timer), void await nudge()) };
  }
}

export function startGnome(options: GnomeOptions = {}): Promise<Gnome> {
  return prepared(new Gnome(), (gnome) => gnome.open(options));
}
