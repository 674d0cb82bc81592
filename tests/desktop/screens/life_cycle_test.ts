import { assert, assertEquals, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { becomes, CCDESK, eventually, kill } from "../../support/sandbox.ts";
import {
  executable,
  isAlive,
  leftovers,
  onScreen,
  pathWithout,
  pidOf,
  pidsIn,
  screenProcesses,
  screensSandbox,
  strays,
} from "./support.ts";

function lockHolder(display) {
  try {
    return Number(Deno.readTextFileSync(`/tmp/.X${display.slice(1)}-lock`));
  } catch {
    return undefined;
  }
}

Deno.test("a started screen is ready, needs its cookie, and idles without Deno", async () => {
  await using box = screensSandbox();
  const screen = await box.json(["screen", "start", "work", "--size", "900x700", "--workspaces", "3"]);
  assertEquals([screen.name, screen.size], ["work", { width: 900, height: 700 }]);
  assert(Number(screen.display.slice(1)) >= 100);
  const facts = await onScreen(box, "work", "xdpyinfo; xprop -root _NET_NUMBER_OF_DESKTOPS");
  assertMatch(facts, /900x700 pixels/);
  assertMatch(facts, /^\s+GLX$/m);
  assertMatch(facts, /_NET_NUMBER_OF_DESKTOPS\(CARDINAL\) = 3/);
  assertNotEquals((await box.exec(["xdpyinfo", "-display", screen.display])).code, 0);
  await becomes(
    () => new Set(screenProcesses(box).map(({ name }) => name)),
    new Set(["sh", "Xvfb", "dbus-daemon", "openbox"]),
  );

  const server = pidOf(box, "Xvfb");
  const sockets = [...Deno.readDirSync(`/proc/${server}/fd`)].map(({ name }) =>
    Deno.readLinkSync(`/proc/${server}/fd/${name}`)
  );
  const tcpInodes = Deno.readTextFileSync("/proc/net/tcp").split("\n").map((line) => line.trim().split(/\s+/)[9]);
  assertEquals(sockets.filter((socket) => tcpInodes.some((inode) => socket === `socket:[${inode}]`)), []);
  assertEquals(lockHolder(screen.display), server);
  await becomes(async () => Number(await box.witness(["ps", "-o", "ni=", "-p", String(server)])) >= 5, true);
});

Deno.test("starting again succeeds, other options are refused, and restart takes them", async () => {
  await using box = screensSandbox();
  await box.ok(["screen", "start", "work", "--size", "640x480", "--no-gl"]);
  const server = pidOf(box, "Xvfb");
  assertStringIncludes(await box.ok(["screen", "start", "work"]), "Already running");
  assertEquals(
    (await box.json(["screen", "start", "work", "--size", "640X480", "--wm", "openbox"])).already_running,
    true,
  );
  assertStringIncludes((await box.fails(1, ["screen", "start", "work", "--size", "800x600"])).message, "640x480");
  await box.fails(1, ["screen", "start", "work", "--gl"]);
  await box.fails(9, ["screen", "restart", "work", "--wm", "no-such-wm"]);
  await box.fails(10, ["--read-only", "screen", "stop", "work"]);
  assertEquals(pidOf(box, "Xvfb"), server);

  await box.ok(["screen", "restart", "work", "--size", "800x600"]);
  assert(!isAlive(server));
  const facts = await onScreen(box, "work", "xdpyinfo");
  assertMatch(facts, /800x600 pixels/);
  assert(!/^\s+GLX$/m.test(facts));
});

Deno.test("stop ends children that hid, and nothing of another screen", async () => {
  await using box = screensSandbox();
  await using other = screensSandbox();
  const [{ display }] = await Promise.all(
    [box, other].map((each) => each.json(["screen", "start", "work", "--no-gl"])),
  );
  const server = pidOf(box, "Xvfb");
  await box.ok(["--screen", "work", "shell", strays(`${box.dir}/pids`)]);
  assertEquals(pidsIn(`${box.dir}/pids`).filter(isAlive).length, 4);
  await box.ok(["screen", "stop", "work"]);
  assertEquals(pidsIn(`${box.dir}/pids`).filter(isAlive), []);
  await becomes(() => leftovers(box), []);
  assertNotEquals(lockHolder(display), server);
  await onScreen(other, "work", "xdpyinfo");
  await box.fails(14, ["screen", "stop", "work"]);
  await box.fails(14, ["--screen", "work", "windows"]);
});

Deno.test("a crashed screen is exit 14, takes its apps along, and does not block a start", async () => {
  await using box = screensSandbox();
  for (const victim of ["Xvfb", "dbus-daemon"]) {
    const { display } = await box.json(["screen", "start", "work", "--no-gl"]);
    const { pid } = await box.json(["--screen", "work", "launch", "--no-wait", "--", "sleep", "600"]);
    const server = pidOf(box, "Xvfb");
    kill(pidOf(box, victim));
    await becomes(() => screenProcesses(box), []);
    assert(!isAlive(pid));
    assertNotEquals(lockHolder(display), server);
    assertStringIncludes((await box.fails(14, ["--screen", "work", "windows"])).message, "crashed");
    assertEquals((await box.json(["screen", "list"])).screens.map(({ state }) => state), ["crashed"]);
  }
});

Deno.test("after every process was killed, a lock that names a live stranger blocks nothing and harms nobody", async () => {
  await using box = screensSandbox();
  const { display } = await box.json(["screen", "start", "work", "--no-gl"]);
  const processes = screenProcesses(box);
  for (const signal of ["SIGSTOP", "SIGKILL"] as const) processes.forEach(({ pid }) => kill(pid, signal));
  await becomes(() => screenProcesses(box), []);
  const stranger = box.spawn(["sleep", "600"]);
  const lock = `/tmp/.X${display.slice(1)}-lock`;
  Deno.writeTextFileSync(lock, `${String(stranger.pid).padStart(10)}\n`);
  box.cleanUp.defer(() => [`/tmp/.X11-unix/X${display.slice(1)}`, lock].forEach((path) => Deno.removeSync(path)));
  box.write("run/ccdesk/screens/torn.json", '{"format":1,"na');

  for (const name of ["work", "torn"]) {
    await box.ok(["screen", "start", name, "--no-gl"]);
    await onScreen(box, name, "xdpyinfo");
    await box.ok(["screen", "stop", name]);
  }
  assert(isAlive(stranger.pid));
  assertEquals(lockHolder(display), stranger.pid);
  await becomes(() => leftovers(box), []);
});

Deno.test("starts at the same moment give each name one screen and each screen its own display", async () => {
  await using box = screensSandbox();
  const names = ["a", "a", "a", "b", "c", "d"];
  const screens = await Promise.all(names.map((name) => box.json(["screen", "start", name, "--no-gl"])));
  assertEquals(new Set(screens.map(({ display }) => display)).size, 4);
  assertEquals(screens.filter((screen) => screen.already_running).length, 2);
  assertEquals(screenProcesses(box).filter(({ name }) => name === "Xvfb").length, 4);
  await box.ok(["screen", "stop", "--all"]);
  await becomes(() => leftovers(box), []);
});

Deno.test("a server that loses its display to another is started on the next", async () => {
  await using box = screensSandbox();
  const first = `${box.dir}/first`;
  executable(
    box,
    "bin/Xvfb",
    `[ -e ${first} ] && exec /usr/bin/Xvfb "$@"
    echo "$1" >${first}; echo "Cannot establish any listening sockets" >&2; exit 1`,
  );
  const { display } = await box.json(["screen", "start", "work", "--no-gl"], {
    env: { PATH: `${box.dir}/bin:/usr/bin` },
  });
  assertNotEquals(display, Deno.readTextFileSync(first).trim());
  await onScreen(box, "work", "xdpyinfo");
});

Deno.test("a screen in the foreground goes with its process, however that ends", async () => {
  await using box = screensSandbox();
  for (const [ending, code] of [["SIGTERM", 143], ["SIGKILL", 137], ["stop", 0]] as const) {
    const owner = box.start(["screen", "start", "work", "--foreground", "--no-gl"]);
    await eventually(() => box.ok(["screen", "env", "work"]));
    if (ending === "stop") await box.ok(["screen", "stop", "work"]);
    else owner.kill(ending);
    assertEquals((await owner.done).code, code);
    await becomes(() => leftovers(box), []);
  }
});

Deno.test("a screen and its apps do not hold on to a lock of the script that started them", async () => {
  await using box = screensSandbox();
  const script = `exec 3>three 9>nine; flock 3; flock 9
    ${CCDESK} screen start work --no-gl && ${CCDESK} --screen work launch -- xterm -e cat`;
  await box.witness(["sh", "-c", script]);
  await box.witness(["flock", "-n", "three", "flock", "-n", "nine", "true"]);
});

Deno.test("a start that cannot work says why and leaves nothing", async () => {
  await using box = screensSandbox();
  const start = ["screen", "start", "work"];
  assertMatch((await box.fails(9, start, { env: { PATH: pathWithout(box, "Xvfb") } })).hint, /xvfb/i);
  for (const program of ["Xvfb", "dbus-daemon", "openbox"]) {
    executable(box, `${program}/${program}`, `echo "${program} is broken" >&2; exit 1`);
    const { message } = await box.fails(9, start, { env: { PATH: `${box.dir}/${program}:/usr/bin` } });
    assertStringIncludes(message, `${program} is broken`);
    await becomes(() => leftovers(box), []);
  }
  for (const bad of [["../x"], ["w", "--size", "16385x10"], ["w", "--size", "0x0"], ["w", "--memory", "4"], []]) {
    await box.fails(1, ["screen", "start", ...bad]);
  }
});

Deno.test("another window manager stands in for a missing openbox, or none runs", async () => {
  await using box = screensSandbox();
  const env = { PATH: pathWithout(box, "openbox", "xfwm4", "icewm", "fluxbox", "marco", "metacity", "jwm", "i3") };
  const spare = await box.json(["screen", "start", "spare", "--no-gl", "--workspaces", "2"], { env });
  assertStringIncludes(spare.notes[0], "bspwm");
  assertMatch(await onScreen(box, "spare", "wmctrl -m; xprop -root _NET_NUMBER_OF_DESKTOPS"), /bspwm.* = 2$/s);
  await box.ok(["screen", "start", "bare", "--no-gl", "--wm", "none"]);
  assertMatch(await onScreen(box, "bare", "xprop -root _NET_SUPPORTING_WM_CHECK"), /no such atom|not found/);
  assertEquals(
    (await box.json(["--screen", "bare", "launch", "--", "xterm", "-T", "Bare", "-e", "cat"])).window.title,
    "Bare",
  );
});

Deno.test("a runtime folder too long or odd for a socket still gives a working screen", async () => {
  await using box = screensSandbox();
  box.env.CCDESK_RUNTIME_DIR = `${box.dir}/it's a <long> & ${"odd".repeat(30)} folder`;
  box.env.CCDESK_STATE_DIR = `${box.dir}/$(touch injected) 'state'`;
  await box.ok(["screen", "start", "work", "--no-gl"]);
  const folder = await onScreen(box, "work", 'xdpyinfo >/dev/null && notify-send Hello && echo "$XDG_RUNTIME_DIR"');
  assertEquals(await onScreen(box, "work", 'echo "$CCDESK_STATE_DIR"'), box.env.CCDESK_STATE_DIR);
  await box.ok(["screen", "stop", "work"]);
  assertNotEquals((await box.exec(["ls", "-d", folder])).code, 0);
  assertNotEquals((await box.exec(["ls", "injected"])).code, 0);
});
