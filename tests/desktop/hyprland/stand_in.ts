// Hyprland's two sockets, as its source describes them, beside a stand-in for its Wayland socket.
import { serveCompositor, serveSocket, STAND_IN_MONITOR } from "../../fixtures/stand_in_compositor.ts";
import { Sandbox } from "../../support/sandbox.ts";

type Fields = Record<string, string>;

/** The older dispatchers, each with the Lua one that does the same, and the fields that its words stand for. */
const OLDER: [words: RegExp, name: string, fixed?: Fields][] = [
  [/^focuswindow (?<window>\S+)$/, "focus"],
  [/^workspace (?<workspace>\S+)$/, "focus"],
  [/^closewindow (?<window>\S+)$/, "window.close"],
  [/^setfloating (?<window>\S+)$/, "window.float", { action: "enable" }],
  [/^settiled (?<window>\S+)$/, "window.float", { action: "disable" }],
  [/^alterzorder (?<mode>top),(?<window>\S+)$/, "window.alter_zorder"],
  [/^movetoworkspacesilent (?<workspace>\S+),(?<window>\S+)$/, "window.move", { follow: "false" }],
  [/^movewindowpixel exact (?<x>-?\d+) (?<y>-?\d+),(?<window>\S+)$/, "window.move"],
  [/^resizewindowpixel exact (?<x>\d+) (?<y>\d+),(?<window>\S+)$/, "window.resize"],
  [/^fullscreen 0$/, "window.fullscreen", { mode: "fullscreen", action: "toggle" }],
  [/^fullscreen 1$/, "window.fullscreen", { mode: "maximized", action: "toggle" }],
];

function parse(text: string, dialect: "lua" | "words"): [string, Fields] | undefined {
  if (dialect === "words") {
    const [pattern, name, fixed] = OLDER.find(([pattern]) => pattern.test(text)) ?? [];
    return pattern && [name!, { ...fixed, ...text.match(pattern)!.groups }];
  }
  const [, name, table = ""] = text.match(/^hl\.dsp\.([\w.]+)\((?:\{ (.*) \})?\)$/) ?? [];
  const fields = table.split(", ").filter(Boolean).map((field) => field.match(/^(\w+) = (?:"([^"]*)"|(-?\d+|false))$/));
  if (!name || fields.includes(null)) return undefined;
  return [name, Object.fromEntries(fields.map((field) => [field![1], field![2] ?? field![3]]))];
}

function workspaceNamed(name: string) {
  return { id: name.startsWith("special:") ? -98 : Number(name), name };
}

function client(address: string, title: string, x: number) {
  return {
    ...{ address, title, class: title.toLowerCase(), pid: 2 ** 22 + Number(address), mapped: true, hidden: false },
    ...{ at: [x, 80], size: [960, 1050], tile: [x, 80], workspace: workspaceNamed("1") },
    ...{ floating: false, pinned: false, xwayland: false, fullscreen: 0 },
  };
}

export class StandInHyprland extends Sandbox {
  /** From the bottom to the top, in Hyprland's coordinates, which start at the stand-in monitor's corner. */
  clients = [client("0xa1", "Editor", -100), client("0xb2", "Mail", 860)];
  active = "0xb2";
  workspace = workspaceNamed("1");
  locked = false;
  layers = [{ address: "0xc3", x: -100, y: 50, w: 1920, h: 30, namespace: "waybar", pid: 2 ** 22 }];
  cursor = { x: 0, y: 0 };
  /** An app keeps the pointer where it is. */
  isPointerLocked = false;
  readonly presses: { x: number; y: number }[] = [];

  constructor(private readonly dialect: "lua" | "words") {
    super();
    const folder = `${this.dir}/run/hypr/instance`;
    Deno.mkdirSync(folder, { recursive: true });
    this.env.HYPRLAND_INSTANCE_SIGNATURE = "instance";
    serveSocket(this, `${folder}/.socket.sock`, async (socket) => {
      const buffer = new Uint8Array(1024);
      const request = new TextDecoder().decode(buffer.subarray(0, await socket.read(buffer) ?? 0));
      await socket.write(new TextEncoder().encode(this.#answer(request)));
    });
    serveSocket(this, `${folder}/.socket2.sock`, (socket) => socket.read(new Uint8Array(1)));
    serveCompositor(
      this,
      ["hyprland_toplevel_export_manager_v1", "zwlr_virtual_pointer_manager_v1"],
      (name, request) => {
        if (name !== "" || request.opcode > 2) return;
        request.uint();
        if (request.opcode === 2) return void (request.uint() && request.uint() && this.presses.push(this.cursor));
        const [x, y, xExtent, yExtent] = [request.uint(), request.uint(), request.uint(), request.uint()];
        const { x: left, y: top, width, height } = STAND_IN_MONITOR;
        if (this.isPointerLocked) return;
        this.cursor = { x: Math.floor(left + x / xExtent * width), y: Math.floor(top + y / yExtent * height) };
      },
    );
  }

  #answer(request: string): string {
    if (request.startsWith("dispatch ")) {
      const dispatch = parse(request.slice("dispatch ".length), this.dialect);
      return dispatch && this.#dispatch(...dispatch) ? "ok" : "Invalid dispatcher";
    }
    const special = { id: 0, name: "" };
    const monitor = { focused: true, activeWorkspace: this.workspace, specialWorkspace: special };
    const answer = {
      clients: this.clients,
      monitors: [{ ...monitor, name: STAND_IN_MONITOR.name, reserved: [0, 30, 0, 0] }],
      layers: { [STAND_IN_MONITOR.name]: { levels: { 0: [], 1: [], 2: this.layers, 3: [] } } },
      activewindow: this.clients.find(({ address }) => address === this.active) ?? {},
      cursorpos: this.cursor,
      locked: { locked: this.locked },
    }[request.match(/^j\/(\w+)/)?.[1] ?? ""];
    return answer ? JSON.stringify(answer) : "unknown request";
  }

  #dispatch(name: string, { window: selector, ...fields }: Fields): boolean {
    if (name === "no_op") return true;
    if (name === "focus" && fields.workspace) return !!(this.workspace = workspaceNamed(fields.workspace));
    const window = this.clients.find(({ address }) => `address:${address}` === (selector ?? `address:${this.active}`));
    if (!window) return false;
    const others = this.clients.filter((each) => each !== window);
    const pair = [Number(fields.x), Number(fields.y)];
    const mode = fields.mode === "maximized" ? 1 : 2;
    if (name === "focus") [this.active, this.workspace] = [window.address, window.workspace];
    else if (name === "window.close") this.clients = others;
    else if (name === "window.alter_zorder") this.clients = [...others, window];
    else if (name === "window.float") {
      window.floating = fields.action === "enable";
      if (!window.floating) [window.at, window.size] = [window.tile, [960, 1050]];
    } else if (name === "window.fullscreen") {
      window.fullscreen = fields.action === "unset" || fields.action === "toggle" && window.fullscreen === mode
        ? 0
        : mode;
    } else if (name === "window.move" && fields.follow === "false") {
      window.workspace = workspaceNamed(fields.workspace);
      if (this.active === window.address) this.active = others[0].address;
    } else if (!window.floating || window.fullscreen) return false;
    else if (name === "window.move") window.at = pair;
    else if (name === "window.resize") window.size = pair;
    else return false;
    return true;
  }
}
