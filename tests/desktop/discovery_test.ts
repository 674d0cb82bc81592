// CCDESK_DISCOVER names a folder that stands for the root, so that no test sees a display that it did not start.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { searchDesktops } from "../../backends/display/discovery/search.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { Desktop, startDesktop } from "../support/desktop.ts";
import { writeProgram } from "../support/files.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, CCDESK, eventually, prepared, Sandbox } from "../support/sandbox.ts";

const COOKIE = "0123456789abcdef0123456789abcdef";

class Machine extends Sandbox {
  readonly root = `${this.dir}/root`;
  readonly runtime = `${this.root}/run/user/${Deno.uid()}`;

  constructor() {
    super();
    for (const path of [this.runtime, `${this.root}/tmp/.X11-unix`]) Deno.mkdirSync(path, { recursive: true });
    delete this.env.XDG_RUNTIME_DIR;
    Object.assign(this.env, { CCDESK_DISCOVER: this.root, PATH: `${this.dir}/bin:/usr/bin:/bin` });
    this.announce("");
  }

  /** What the systemd user manager holds. */
  announce(variables: string) {
    writeProgram(this, "bin/systemctl", `cat ${this.write("announced", variables)}`);
  }

  show(display: string) {
    const socket = `/tmp/.X11-unix/X${display.slice(1)}`;
    Deno.symlinkSync(socket, this.root + socket);
  }

  listen(path: string) {
    this.cleanUp.use(Deno.listen({ transport: "unix", path }));
  }

  cookie(path: string, display: string, cookie = COOKIE) {
    Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
    return this.witness(["xauth", "-f", path, "add", display, ".", cookie]);
  }

  search(uid = Deno.uid()) {
    return searchDesktops({ root: this.root, uid, env: this.env, signal: NEVER_ABORTED });
  }
}

/** An X server alone. The server takes any cookie of its file, whatever display that names. */
async function startServer(machine: Machine, { size = "640x480", withCookie = false } = {}) {
  const file = `${machine.dir}/server-cookie`;
  if (withCookie) await machine.cookie(file, ":1");
  const xvfbArgs = withCookie ? ["-auth", file] : [];
  const desktop = machine.cleanUp.use(await prepared(new Desktop(), (each) => each.startServer({ size, xvfbArgs })));
  machine.show(desktop.env.DISPLAY);
  return desktop.env.DISPLAY;
}

async function widthSeen(machine: Machine, env = {}) {
  return (await machine.json(["screenshot", "shot.png"], { env })).width;
}

Deno.test("under cron and a bare MCP client, the one desktop is found with its bus", async () => {
  await using machine = new Machine();
  await using desktop = await startDesktop();
  const form = await startForm(desktop);
  machine.show(desktop.env.DISPLAY);
  Deno.symlinkSync(`${desktop.dir}/run/bus`, `${machine.runtime}/bus`);

  const kept = ["HOME", "PATH", "DENO_DIR", "CCDESK_DISCOVER", "CCDESK_RUNTIME_DIR"];
  const cron = ["env", "-i", ...kept.map((name) => `${name}=${machine.env[name]}`), CCDESK];
  await machine.witness([...cron, "screenshot", "cron.png"]);
  assertEquals(await machine.witness(["identify", "-format", "%wx%h", "cron.png"]), "1280x800");
  await machine.witness([...cron, "click", ...form.middleOf("Name").map(String)]);
  await machine.witness([...cron, "type", "Zoë"]);
  await becomes(() => form.state().name, "Zoë");

  const mcp = await startMcp(machine);
  assertStringIncludes(await mcp.ok("list_windows"), '"Form"');
  assertStringIncludes(await mcp.ok("doctor"), "ok   accessibility: on");
});

Deno.test("the cookie that works is chosen over stale ones, also when only DISPLAY is passed on", async () => {
  await using machine = new Machine();
  const display = await startServer(machine, { withCookie: true });
  assertStringIncludes((await machine.fails(9, ["screenshot"])).message, "wants a cookie");
  await machine.cookie(`${machine.env.HOME}/.Xauthority`, display, "11".repeat(16));
  await machine.cookie(`${machine.runtime}/gdm/Xauthority`, display, "22".repeat(16));
  await machine.cookie(`${machine.runtime}/xauth_new`, display);
  assertEquals([await widthSeen(machine), await widthSeen(machine, { DISPLAY: display })], [640, 640]);
});

Deno.test("systemd's variables are taken for a live display only, and no others than a desktop's", async () => {
  await using machine = new Machine();
  const display = await startServer(machine, { withCookie: true });
  const file = `${machine.dir}/it's here/cookie`;
  await machine.cookie(file, display);
  const stale = `WAYLAND_DISPLAY=wayland-0\nTOKEN=secret\nXDG_CURRENT_DESKTOP=XFCE\n`;
  machine.announce(`${stale}DISPLAY=${display}\nXAUTHORITY=$'${file.replace("'", "\\'")}'\n`);
  const expected = { XDG_RUNTIME_DIR: machine.runtime, XDG_CURRENT_DESKTOP: "XFCE" };
  assertEquals(await machine.search(), [{ ...expected, DISPLAY: display, XAUTHORITY: file }]);
  machine.announce(`${stale}DISPLAY=:1\n`);
  assertEquals(await machine.search(), [{ DISPLAY: display }]);
});

Deno.test("two desktops are exit 9 with both options, and DISPLAY chooses", async () => {
  await using machine = new Machine();
  const displays = [await startServer(machine), await startServer(machine, { size: "320x240" })];
  const { hint } = await machine.fails(9, ["click", 1, 1]);
  for (const display of displays) assertStringIncludes(hint, `DISPLAY=${display}`);
  assertEquals(await widthSeen(machine, { DISPLAY: displays[1] }), 320);
});

Deno.test("a private screen and a dead socket are never taken for the desktop, nor counted beside it", async () => {
  await using machine = new Machine();
  machine.cleanUp.defer(async () => void await machine.run(["screen", "stop", "work"]));
  machine.show((await machine.json(["screen", "start", "work"])).display);
  const dead = `${machine.root}/tmp/.X11-unix/X1999`;
  await machine.witness(["/usr/bin/python3", "-c", `import socket; socket.socket(socket.AF_UNIX).bind("${dead}")`]);
  assertStringIncludes((await machine.fails(9, ["screenshot"])).message, "no desktop of yours was found");
  await startServer(machine);
  assertEquals(await widthSeen(machine), 640);
  await machine.fails(9, ["screenshot"], { env: { CCDESK_DISCOVER: "0" } });
  await machine.fails(1, ["screenshot"], { env: { CCDESK_DISCOVER: "never" } });
});

Deno.test("another user's display is not found, though it lets anyone in", async () => {
  await using machine = new Machine();
  await machine.cookie(`${machine.env.HOME}/.Xauthority`, await startServer(machine));
  assertEquals([(await machine.search()).length, await machine.search(Deno.uid() + 1)], [1, []]);
});

Deno.test("a compositor and its Xwayland are one desktop, and a separate X server is another", async () => {
  await using machine = new Machine();
  machine.listen(`${machine.runtime}/wayland-0`);
  Deno.copyFileSync("/bin/sleep", `${machine.dir}/bin/gnome-shell`);
  const { pid } = machine.spawn([`${machine.dir}/bin/gnome-shell`, "600"]);
  await eventually(async () => await machine.witness(["ps", "-o", "comm=", "-p", String(pid)]) === "gnome-shell");
  for (const number of [1997, 1998]) {
    machine.listen(`${machine.root}/tmp/.X11-unix/X${number}`);
    machine.write(`root/tmp/.X${number}-lock`, `${String(pid).padStart(10)}\n`);
  }
  const cookies = `${machine.runtime}/.mutter-Xwaylandauth.AB12`;
  await machine.cookie(cookies, ":1997");
  assertEquals(await machine.search(), [{
    XDG_RUNTIME_DIR: machine.runtime,
    XDG_CURRENT_DESKTOP: "GNOME",
    WAYLAND_DISPLAY: "wayland-0",
    DISPLAY: ":1997",
    XAUTHORITY: cookies,
  }]);
  const display = await startServer(machine);
  assertEquals((await machine.fails(9, ["windows"])).desktops, ["WAYLAND_DISPLAY=wayland-0", `DISPLAY=${display}`]);
});

Deno.test("sway's control socket is found without systemd", async () => {
  await using machine = new Machine();
  for (const name of ["wayland-1", "sway-ipc.0.7.sock"]) machine.listen(`${machine.runtime}/${name}`);
  assertEquals(await machine.search(), [
    {
      XDG_RUNTIME_DIR: machine.runtime,
      WAYLAND_DISPLAY: "wayland-1",
      SWAYSOCK: `${machine.runtime}/sway-ipc.0.7.sock`,
    },
  ]);
});

Deno.test("under xvfb-run in a Wayland session, its display is the one that is used", async () => {
  await using machine = new Machine();
  const DISPLAY = await startServer(machine);
  const XAUTHORITY = `${machine.dir}/xvfb-run.Ab12Cd/Xauthority`;
  assertEquals(await widthSeen(machine, { DISPLAY, XAUTHORITY, WAYLAND_DISPLAY: "wayland-0" }), 640);
});
