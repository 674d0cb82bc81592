// Real wlroots compositors with no screen. sway refuses root, so under root a compositor runs as nobody, in a runtime
// folder of its own, and its sockets are linked into the sandbox's.
import { Wayland } from "../../backends/display/wayland/client.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { Desktop } from "./desktop.ts";
import { eventually, prepared } from "./sandbox.ts";

const NOBODY = 65534;
const AS_USER = Deno.uid() === 0 ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [];

export interface SwayOptions {
  /** More lines for its config. The first monitor is HEADLESS-1, of 1280x800. */
  config?: string;
  monitors?: number;
  xwayland?: boolean;
  /** Without the person's keyboard and mouse, the seat has no device at all. */
  person?: boolean;
}

export class Headless extends Desktop {
  compositor!: ReturnType<Desktop["spawn"]>;
  /** Where the compositor may write. Hyprland makes sockets with long names under it. */
  readonly own = `${this.dir}/c`;
  #mouse: { wayland: Wayland; id: number } | undefined;

  async startCompositor(argv: string[], monitors = 1) {
    await Deno.remove(this.own, { recursive: true }).catch(() => {});
    Deno.mkdirSync(this.own, { mode: 0o700 });
    if (AS_USER.length > 0) Deno.chownSync(this.own, NOBODY, NOBODY);
    Deno.chmodSync(this.dir, 0o711);
    const headless = { WLR_BACKENDS: "headless", WLR_RENDERER: "pixman", WLR_LIBINPUT_NO_DEVICES: "1" };
    const outside = { WAYLAND_DISPLAY: undefined, DISPLAY: undefined, SWAYSOCK: undefined };
    const env = { ...headless, ...outside, WLR_HEADLESS_OUTPUTS: String(monitors), XDG_RUNTIME_DIR: this.own };
    this.compositor = this.spawn([...AS_USER, ...argv], { env: { ...env, HOME: this.own } });
    const display = await this.link(/^wayland-\d+$/);
    Object.assign(this.env, { WAYLAND_DISPLAY: display, XDG_SESSION_TYPE: "wayland", QT_QPA_PLATFORM: "wayland" });
  }

  /** Waits for the compositor to make that socket, and gives its name. */
  async link(pattern: RegExp) {
    const name = await eventually(() => {
      if (this.compositor.hasEnded()) throw new Error(`The compositor ended: ${this.compositor.errors()}`);
      return [...Deno.readDirSync(this.own)].find((entry) => pattern.test(entry.name))?.name;
    });
    await Deno.remove(`${this.dir}/run/${name}`).catch(() => {});
    Deno.symlinkSync(`${this.own}/${name}`, `${this.dir}/run/${name}`);
    return name;
  }

  /** A keyboard and a mouse that are not ccdesk's. */
  async plugInDevices() {
    const wayland = this.cleanUp.use(await eventually(() => Wayland.connect(this.env, NEVER_ABORTED)));
    const manager = wayland.require("zwlr_virtual_pointer_manager_v1", 1, "Playing a person");
    this.#mouse = { wayland, id: wayland.newId() };
    wayland.send(manager, 0, 0, this.#mouse.id);
    let capabilities = 0;
    wayland.require("wl_seat", 1, "Playing a person", (event) => capabilities = event.uint());
    this.spawn(["wtype", "-p", "VoidSymbol", "-s", "2000000"]);
    await eventually(() => capabilities === 3);
  }

  /** The person moves the mouse to and fro until disposal. */
  async keepBusy(): Promise<AsyncDisposable> {
    const { wayland, id } = this.#mouse!;
    let step = 256;
    const nudge = () => (wayland.send(id, 0, 0, step = -step, 0), wayland.send(id, 4));
    nudge();
    await wayland.sync(NEVER_ABORTED);
    const timer = setInterval(nudge, 8);
    return { [Symbol.asyncDispose]: () => (clearInterval(timer), wayland.sync(NEVER_ABORTED)) };
  }
}

export class Sway extends Headless {
  async open({ config = "", monitors, xwayland = false, person = true }: SwayOptions) {
    const lines = [
      "output HEADLESS-1 resolution 1280x800",
      "swaybg_command -",
      `xwayland ${xwayland ? "force" : "disable"}`,
      // Xwayland lets in only the user that it runs as.
      `exec ${xwayland ? `xhost +si:localuser:'#${Deno.uid()}' && ` : ""}echo $DISPLAY >${this.own}/display`,
      config,
    ];
    const file = this.write("sway.conf", lines.join("\n") + "\n");
    Deno.chmodSync(file, 0o644);
    await this.startCompositor(["sway", "-c", file], monitors);
    this.env.SWAYSOCK = `${this.dir}/run/${await this.link(/^sway-ipc\..*\.sock$/)}`;
    this.env.XDG_CURRENT_DESKTOP = "sway";
    const display = await eventually(() => Deno.readTextFileSync(`${this.own}/display`).match(/(.*)\n/)?.[1]);
    if (xwayland) this.env.DISPLAY = display;
    if (person) await this.plugInDevices();
  }

  async command(text: string) {
    await this.witness(["swaymsg", "--", text]);
  }

  /** The window of that title in sway's tree, with the name of its workspace. */
  async node(title: string) {
    // deno-lint-ignore no-explicit-any
    const within = (node: any, workspace: string): any[] => [
      { ...node, workspace },
      ...[...node.nodes, ...node.floating_nodes].flatMap((child) =>
        within(child, node.type === "workspace" ? node.name : workspace)
      ),
    ];
    const tree = JSON.parse(await this.witness(["swaymsg", "-t", "get_tree"]));
    return within(tree, "").find((node) => node.pid && node.name === title);
  }
}

export function startSway(options: SwayOptions = {}): Promise<Sway> {
  return prepared(new Sway(), async (sway) => {
    await sway.startBuses();
    await sway.open(options);
  });
}
