import { assert, assertEquals, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { startDesktop, startScreen } from "../../support/desktop.ts";
import { becomes, CCDESK, eventually, PYTHON } from "../../support/sandbox.ts";
import { environmentOf, executable, screenProcesses, screensSandbox } from "./support.ts";

/** A socket that counts who connects to it. */
function tripwire(box, path: string, touched: string[]) {
  Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
  const listener = box.cleanUp.use(Deno.listen({ transport: "unix", path }));
  (async () => {
    for await (const connection of listener) touched.push(path), connection.close();
  })().catch(() => {});
  return path;
}

Deno.test("nothing on a screen reaches the desktop beside it, and a single-instance app starts afresh", async () => {
  await using real = await startDesktop();
  real.cleanUp.defer(async () => void await real.run(["screen", "stop", "--all"]));
  const mousepad = real.spawn(["mousepad"]);
  const listing = await eventually(async () => (await real.witness(["wmctrl", "-lp"])) || undefined);
  const touched: string[] = [];
  const wire = (name: string) => tripwire(real, `${real.dir}/run/${name}`, touched);
  const session = {
    WAYLAND_DISPLAY: wire("wayland-0"),
    SSH_AUTH_SOCK: wire("ssh"),
    GPG_AGENT_INFO: wire("gpg"),
    TMUX: wire("tmux"),
    IBUS_ADDRESS: `unix:path=${wire("ibus")}`,
    SESSION_MANAGER: `local/host:${wire("ice")}`,
    XMODIFIERS: "@im=ibus",
    GTK_IM_MODULE: "ibus",
    XDG_CONFIG_HOME: `${real.dir}/home/.config`,
  };
  const others = { PULSE_SERVER: `unix:${wire("pulse/native")}`, GDK_BACKEND: "wayland", KEPT: "a 'b' $c" };
  const options = { env: { ...session, ...others }, cwd: `${real.dir}/home` };
  const busCall = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"];
  const lastClient = async () => Number((await real.witness(busCall)).match(/destination=:1\.(\d+)/)[1]);
  const rootProperties = await real.witness(["xprop", "-root"]);
  const xClients = () => real.witness(["sh", "-c", `ls /proc/${real.server.pid}/fd | wc -l`]);
  const [clientBefore, xClientsBefore] = [await lastClient(), await xClients()];

  await real.ok(["screen", "start", "work", "--no-gl"], options);
  const { window, reused } = await real.json(["--screen", "work", "launch", "--", "mousepad"], options);
  await real.ok(["--screen", "work", "shell", "notify-send Hello"], options);

  assert(!reused);
  assertNotEquals(window.pid, mousepad.pid);
  const env = environmentOf(window.pid);
  assertEquals(Object.keys(session).filter((name) => name in env), []);
  assertEquals([env.KEPT, env.GDK_BACKEND, env.HOME], [others.KEPT, "x11", `${real.dir}/data/screens/work/home`]);
  assertEquals(Deno.readLinkSync(`/proc/${window.pid}/cwd`), options.cwd);
  for (const { pid } of screenProcesses(real)) assertNotEquals(environmentOf(pid).DISPLAY, real.env.DISPLAY);
  assertEquals(touched, []);
  assertEquals(await lastClient(), clientBefore + 1);
  await becomes(xClients, xClientsBefore);
  assertEquals(await real.witness(["wmctrl", "-lp"]), listing);
  assertEquals(await real.witness(["xprop", "-root"]), rootProperties);
});

Deno.test("a named screen keeps its HOME, and shares or passes only what was asked", async () => {
  await using box = screensSandbox();
  const shell = async (line: string, env = {}) =>
    (await box.json(["--screen", "work", "shell", line], { env })).output.trim();
  await box.ok(["screen", "start", "work", "--no-gl"]);
  await shell("echo kept >~/note");
  assertEquals(Number(await shell("nice")), Math.min(19, Number(await box.witness(["nice"])) + 5));
  assertStringIncludes(await shell(`${CCDESK} screen list`), "work on :");
  await box.ok(["screen", "restart", "work"]);
  assertEquals(await shell("cat ~/note"), "kept");

  await box.ok(["screen", "restart", "work", "--share-home", "--pass-env", "SSH_AUTH_SOCK"], {
    env: { SSH_AUTH_SOCK: "/a" },
  });
  assertEquals(await shell("echo $HOME $SSH_AUTH_SOCK"), `${box.env.HOME} /a`);
  assertEquals(await shell("echo $SSH_AUTH_SOCK $TMUX", { SSH_AUTH_SOCK: "/b", TMUX: "/c" }), "/b");
  for (const name of ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"]) {
    assertStringIncludes((await box.fails(1, ["screen", "start", "other", "--pass-env", name])).message, name);
    await box.fails(1, ["--screen", "work", "launch", "--no-wait", "--env", `${name}=`, "--", "true"]);
  }
});

Deno.test("notifications go to a log, and what took them does not stay", async () => {
  await using screen = await startScreen("--no-gl");
  const logged = () =>
    Deno.readTextFileSync(`${screen.dir}/state/screens/test/logs/notifications.log`).trim().split("\n")
      .map((line) => JSON.parse(line)).map(({ app, title, body }) => [app, title, body]);
  await screen.witness(["notify-send", "--app-name=Mail", "--wait", "Zoë", 'two\n"lines"']);
  await becomes(() => screenProcesses(screen).filter(({ name }) => /deno|ccdesk/.test(name)), []);
  await screen.witness(["notify-send", "--app-name=Mail", "Again"]);
  assertEquals(logged(), [["Mail", "Zoë", 'two\n"lines"'], ["Mail", "Again", ""]]);
});

Deno.test("Qt, and apps that ask the session bus, find the accessibility bus", async () => {
  await using screen = await startScreen("--no-gl");
  const qt =
    "from PyQt5.QtWidgets import *; app = QApplication(['quiet']); button = QPushButton('Go'); button.show(); app.exec()";
  await screen.ok(["launch", "--", PYTHON, "-c", qt]);
  const names = `import gi; gi.require_version("Atspi", "2.0"); from gi.repository import Atspi
desktop = Atspi.get_desktop(0); print(desktop.get_child_at_index(0).get_child_at_index(0).get_name())`;
  await becomes(() => screen.witness([PYTHON, "-c", names]), "Go");
  const ask = ["dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"];
  assertStringIncludes(
    await screen.witness([...ask, "org.a11y.Bus.GetAddress"]),
    screen.appEnv.DBUS_SESSION_BUS_ADDRESS,
  );
  const isEnabled = ["org.freedesktop.DBus.Properties.Get", "string:org.a11y.Status", "string:IsEnabled"];
  assertMatch(await screen.witness([...ask, ...isEnabled]), /boolean true/);
});

Deno.test("where a stand-in systemd answers, helpers and apps join one capped slice that goes with the screen", async () => {
  await using box = screensSandbox();
  assertMatch((await box.json(["screen", "start", "plain", "--no-gl", "--memory", "1g"])).notes[0], /not capped/);
  box.write("run/systemd/private", "");
  executable(box, "bin/systemctl", `echo "$*" >>${box.dir}/calls`);
  executable(
    box,
    "bin/systemd-run",
    `[ "$XDG_RUNTIME_DIR" = ${box.dir}/run ] || exit 1
    while [ "$1" != -- ]; do case $1 in --slice=*) export SLICE=\${1#*=} ;; --expand*) exit 1 ;; esac; shift; done
    shift; exec "$@"`,
  );
  box.env.PATH = `${box.dir}/bin:${box.env.PATH}`;
  assertEquals((await box.json(["screen", "start", "work", "--no-gl", "--memory", "1g"])).memory, "1G");
  await box.ok(["screen", "stop", "plain"]);
  const { pid } = await box.json(["--screen", "work", "launch", "--", "xterm", "-e", "cat"]);
  const calls = () => Deno.readTextFileSync(`${box.dir}/calls`);
  // A start that loses its display number to another test's begins again, with another slice.
  const [, slice] = [...calls().matchAll(/set-property --runtime (\S+) MemoryMax=1G/g)].at(-1);
  await becomes(
    () => new Set(screenProcesses(box).map((process) => environmentOf(process.pid).SLICE)),
    new Set([slice]),
  );
  assertMatch(environmentOf(pid).DBUS_SESSION_BUS_ADDRESS, /ccdesk\/screens\/\d+\/bus$/);
  await box.ok(["screen", "stop", "work"]);
  assertStringIncludes(calls(), `stop ${slice}`);
});
