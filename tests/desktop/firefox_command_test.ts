import { assertEquals, assertStringIncludes } from "@std/assert";
import { type Desktop, startDesktop } from "../support/desktop.ts";
import { becomes, CCDESK, eventually, FIXTURES } from "../support/sandbox.ts";

const REMOTE = "--marionette --remote-debugging-port";

async function desktopWithFirefox() {
  const desktop = await startDesktop();
  Deno.mkdirSync(`${desktop.dir}/bin`);
  Deno.symlinkSync(`${FIXTURES}/firefox.sh`, `${desktop.dir}/bin/firefox`);
  desktop.env.PATH = `${desktop.dir}/bin:${desktop.env.PATH}`;
  return desktop;
}

async function flagsOfWindows(desktop: Desktop) {
  return (await desktop.witness(["wmctrl", "-l"])).match(/(?<=Firefox \[).*(?=\])/g) ?? [];
}

async function doctorOnFirefox(desktop: Desktop) {
  return (await desktop.json(["doctor"])).checks.find(({ name }) => name === "firefox");
}

Deno.test("a running Firefox is never quit; once its user has, it starts with remote control and a warning", async () => {
  await using desktop = await desktopWithFirefox();
  const mine = desktop.spawn(["firefox"]);
  await becomes(() => flagsOfWindows(desktop), [""]);
  assertStringIncludes((await desktop.fails(9, ["firefox"])).hint, "Quit Firefox yourself");
  await desktop.fails(10, ["firefox", "--agent", "a"]);
  assertEquals([mine.hasEnded(), (await doctorOnFirefox(desktop)).ok], [false, true]);

  const waiting = desktop.start(["firefox", "--timeout", "60"]);
  await mine.stop();
  const { code, stderr } = await waiting.done;
  assertEquals([code, await flagsOfWindows(desktop)], [0, [REMOTE]]);
  assertStringIncludes(stderr, "any program on this machine can drive it");
  assertStringIncludes((await doctorOnFirefox(desktop)).fix, "any program on this machine can drive it");
  assertEquals((await desktop.json(["firefox"])).started, false);
});

Deno.test("--off waits for the user to quit, then starts Firefox as usual", async () => {
  await using desktop = await desktopWithFirefox();
  assertEquals((await desktop.json(["firefox", "--off"])).started, false);
  const mine = desktop.spawn(["firefox", ...REMOTE.split(" ")]);
  await becomes(() => flagsOfWindows(desktop), [REMOTE]);
  const waiting = desktop.spawn([CCDESK, "firefox", "--off", "--timeout", "60"]);
  await eventually(() => waiting.errors().includes("Please quit Firefox"));
  assertEquals(mine.hasEnded(), false);
  await mine.stop();
  assertEquals([(await waiting.status).code, await flagsOfWindows(desktop)], [0, [""]]);
});

Deno.test("a lock left by a crash, whose pid is now another program's, is no running Firefox", async () => {
  await using desktop = await desktopWithFirefox();
  Deno.mkdirSync(`${desktop.env.HOME}/.mozilla/firefox/b`, { recursive: true });
  Deno.symlinkSync(`127.0.0.1:+${desktop.server.pid}`, `${desktop.env.HOME}/.mozilla/firefox/b/lock`);
  await desktop.ok(["firefox"]);
  assertEquals(await flagsOfWindows(desktop), [REMOTE]);
});
