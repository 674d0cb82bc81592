// Reaching an X server, losing it, and reading its pixels.
import { assertEquals, assertMatch, assertRejects, assertStrictEquals, assertStringIncludes } from "@std/assert";
import { DeskError } from "../../../backends/errors.ts";
import { NEVER_ABORTED as signal } from "../../../backends/os/wait.ts";
import { Desktops } from "../../../safety/desktop/desktops.ts";
import { Desktop } from "../../support/desktop.ts";
import { eventually, kill } from "../../support/sandbox.ts";
import { useEnvironment } from "../../support/stand_in.ts";
import { openBackend, startX } from "./rig.ts";

const COOKIE = "0123456789abcdef0123456789abcdef";
const SIZE = { width: 1280, height: 800 };

Deno.test("a cookie is sent where one is needed, and a refusal names the file", async () => {
  await using desktop = new Desktop();
  const [right, wrong] = [desktop.write("right", ""), desktop.write("wrong", "")];
  await desktop.witness(["xauth", "-f", right, "add", ":0", ".", COOKIE]);
  await desktop.startServer({ xvfbArgs: ["-auth", right] });
  await desktop.witness(["xauth", "-f", right, "add", desktop.env.DISPLAY, ".", COOKIE]);
  await desktop.witness(["xauth", "-f", wrong, "add", desktop.env.DISPLAY, ".", "f".repeat(32)]);

  assertEquals((await desktop.json(["monitors"], { env: { XAUTHORITY: right } })).screen, SIZE);
  assertStringIncludes(
    (await desktop.fails(9, ["monitors"], { env: { XAUTHORITY: wrong } })).message,
    `cookie in ${wrong} was refused`,
  );
  assertStringIncludes((await desktop.fails(9, ["monitors"])).message, "home/.Xauthority does not exist");
  Deno.copyFileSync(right, `${desktop.env.HOME}/.Xauthority`);
  await desktop.ok(["monitors"]);
});

Deno.test("a server that needs no cookie is reached with no cookie file, by its abstract socket, and through a port", async () => {
  await using desktop = await startX({ wm: "none", xvfbArgs: ["-screen", "1", "640x480x24"] });
  const { DISPLAY } = desktop.env;
  const screenOf = async (DISPLAY: string) => (await desktop.json(["monitors"], { env: { DISPLAY } })).screen;
  assertEquals(await screenOf(DISPLAY), SIZE);
  assertEquals(await screenOf(`${DISPLAY}.1`), { width: 640, height: 480 });
  assertStringIncludes(
    (await desktop.fails(9, ["monitors"], { env: { DISPLAY: `${DISPLAY}.2` } })).message,
    "2 screens",
  );

  // As ssh -X forwards it.
  const path = `/tmp/.X11-unix/X${DISPLAY.slice(1)}`;
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const forwarded = listener.accept().then(async (near) => {
    const far = await Deno.connect({ transport: "unix", path });
    await Promise.allSettled([near.readable.pipeTo(far.writable), far.readable.pipeTo(near.writable)]);
  });
  assertEquals(await screenOf(`localhost:${listener.addr.port - 6000}.0`), SIZE);
  await forwarded;

  Deno.removeSync(path);
  assertEquals(await screenOf(DISPLAY), SIZE);
});

Deno.test("a server that dies in the middle of a call, or has died, is exit 9", async () => {
  await using desktop = await startX({ wm: "none" });
  const waiting = desktop.start(["activate", "Never", "--timeout", 60]);
  await eventually(async () =>
    (await desktop.witness(["xwininfo", "-root", "-events"])).includes("SubstructureNotify")
  );
  await desktop.server.stop();
  const { code, stderr } = await waiting.done;
  assertEquals(code, 9);
  assertMatch(stderr, /Lost the connection/);
  assertStringIncludes((await desktop.fails(9, ["windows"])).message, desktop.env.DISPLAY);
});

Deno.test("a frozen server is exit 7, at the start or later, and serves again when it wakes", async () => {
  await using desktop = await startX({ wm: "none" });
  const { display } = await openBackend(desktop);
  kill(desktop.server.pid, "SIGSTOP");
  const [error] = await Promise.all([
    assertRejects(() => display.size(signal), DeskError),
    desktop.fails(7, ["windows"]),
  ]);
  assertEquals(error.code, 7);
  kill(desktop.server.pid, "SIGCONT");
  assertEquals(await eventually(() => display.size(signal)), SIZE);
});

for (const depth of [16, 24, 30]) {
  Deno.test(`depth ${depth} gives the right colours`, async () => {
    await using desktop = await startX({ wm: "none", depth, size: "320x200", xvfbArgs: ["-extension", "GLX"] });
    const capture = await (await openBackend(desktop)).display.capabilities.capture!();
    // Each level is one that five bits hold exactly, in green six.
    for (const colour of ["ff0000", "00ff00", "0000ff", "ffffff", "8441c5"]) {
      await desktop.witness(["xsetroot", "-solid", `rgb:${colour.match(/../g)!.join("/")}`]);
      const { bgrx } = await capture.grab({ x: 7, y: 5, width: 3, height: 3 }, signal);
      const pixels = Array.from(
        { length: bgrx.length / 4 },
        (_, at) => bgrx.slice(4 * at, 4 * at + 3).reverse().toHex(),
      );
      assertEquals(pixels, Array(9).fill(colour));
    }
  });
}

Deno.test("calls that connect at once share one connection", async () => {
  await using _desktop = useEnvironment(await startX({ wm: "none" }));
  await using desktops = new Desktops(undefined);
  const [first, second] = await Promise.all([desktops.connect(null, signal), desktops.connect(null, signal)]);
  assertStrictEquals(first, second);
  assertEquals(await first.display.size(signal), SIZE);
});
