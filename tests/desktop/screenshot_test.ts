import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { centre } from "../../backends/geometry.ts";
import { BLUE, GREEN, GREY, readPicture, RED, startBoard, startTerminal } from "../fixtures/pictures.ts";
import { startDesktop, startScreen } from "../support/desktop.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually, PYTHON, type Sandbox } from "../support/sandbox.ts";

async function shoot(sandbox: Sandbox, ...args: (string | number)[]) {
  const result = await sandbox.json(["screenshot", "out.png", ...args]);
  return { ...result, picture: readPicture(`${sandbox.dir}/out.png`) };
}

Deno.test("a point in a shrunken picture is hit with no arithmetic, until its window moves", async () => {
  await using desktop = await startDesktop({ size: "2560x1440" });
  const board = await startBoard(desktop, 2300, 1280);
  const mcp = await startMcp(desktop);
  const { text, picture, target } = await eventually(async () => {
    const { text, images } = await mcp.call("screenshot");
    const picture = readPicture(images[0]);
    return { text, picture, target: centre(picture.boxOf(RED)!) };
  });
  assertEquals([picture.width, picture.height], [1456, 819]);
  const shot = /shot="(\w+)"/.exec(text)![1];

  await mcp.fails(1, "click", target);
  await mcp.fails(2, "click", { x: 1456, y: 10, shot });
  await mcp.fails(8, "click", { ...target, shot: "s000000" });
  await mcp.ok("click", { ...target, shot });
  await becomes(() => board.state().hits, 1);

  const zoom = await mcp.call("screenshot", { region: `${target.x - 20},${target.y - 20},40,40`, shot, scale: 4 });
  assertEquals(readPicture(zoom.images[0]).boxOf(RED)?.width, 48);

  await desktop.witness(["xdotool", "search", "--name", "^Board$", "windowmove", "--sync", "%1", "2297", "1280"]);
  assertStringIncludes(await mcp.fails(8, "click", { ...target, shot }), "moved");
  assertEquals(board.state().hits, 1);
  await mcp.fails(1, "screenshot", { path: `${desktop.dir}/written.png` });
});

Deno.test("a window's picture holds its open drop-down, whose last item can be clicked", async () => {
  await using desktop = await startDesktop();
  const board = await startBoard(desktop, 300, 100);
  await desktop.ok(["click", 380, 195]);
  await desktop.ok(["wait-change"]);
  const { picture, shot, origin, covered_by } = await shoot(desktop, "--window", "Board");
  const menu = picture.boxOf(GREEN);
  assert(menu.height >= 400, `The menu is ${menu.height} px high`);
  assertEquals([origin, covered_by, picture.at(199, picture.height - 1)], [{ x: 300, y: 100 }, [], GREY]);
  await desktop.ok(["click", menu.x + 100, menu.y + menu.height - 12, "--shot", shot, "--window", "Board"]);
  await becomes(() => board.state().choice, "Item 20");
});

Deno.test("a window's picture never shows another window's pixels", async () => {
  await using screen = await startScreen();
  const red = await startTerminal(screen, "Red", "-bg", "red", "-geometry", "40x10+50+50");
  const blue = await startTerminal(screen, "Blue", "-bg", "blue", "-geometry", "60x20+150+100");

  const covered = await shoot(screen, "--window", "Red");
  assertEquals([covered.picture.at(30, 30), covered.picture.at(200, 110)], [RED, GREY]);
  assertEquals([covered.picture.boxOf(BLUE), covered.covered_by[0].title], [null, "Blue"]);
  assertStringIncludes(await screen.ok(["screenshot", "--window", "Red"]), 'Covered by "Blue"');

  await screen.witness(["xdotool", "windowmove", "--sync", blue.id, "20", "20"]);
  assertStringIncludes((await screen.fails(8, ["click", 30, 30, "--shot", covered.shot])).message, '"Blue"');
  assertStringIncludes((await screen.fails(9, ["screenshot", "--window", "Red"])).message, 'covered by "Blue"');

  await screen.ok(["workspace", "count", 2]);
  await screen.witness(["xdotool", "set_desktop_for_window", red.id, "1"]);
  await eventually(async () => /workspace 2/.test((await screen.fails(9, ["screenshot", "--window", "Red"])).message));
  const away = await shoot(screen, "--workspace", 2);
  assertEquals([away.picture.at(100, 120), away.picture.boxOf(BLUE)], [RED, null]);
  assertEquals(await screen.witness(["xdotool", "get_desktop"]), "0");
  await screen.fails(9, ["screenshot", "--workspace", 2, "--window", "Blue"]);
  assertEquals(await screen.witness(["xdotool", "get_desktop"]), "0");
  await screen.fails(6, ["screenshot", "--workspace", 9]);

  // It waits for the workspace to be painted, which leaves the time to interrupt it.
  const interrupted = screen.start(["screenshot", "--workspace", 2]);
  await screen.witness(["sh", "-c", `until [ $(xdotool get_desktop) = 1 ]; do :; done; kill -INT ${interrupted.pid}`]);
  await interrupted.done;
  assertEquals(await screen.witness(["xdotool", "get_desktop"]), "0");

  await screen.witness(["xdotool", "windowminimize", "--sync", blue.id]);
  assertStringIncludes((await screen.fails(9, ["screenshot", "--window", "Blue"])).message, "minimized");
});

Deno.test("regions, monitors, scales, shadows and destinations", async () => {
  await using desktop = await startDesktop({ size: "1600x600" });
  await startBoard(desktop, 900, 100);
  const targetIn = async (...args: (string | number)[]) => (await shoot(desktop, ...args)).picture.boxOf(RED);
  await becomes(targetIn, { x: 1000, y: 120, width: 12, height: 12 });
  assertEquals(await targetIn("--region", "990,110,40,40", "--scale", 4), { x: 40, y: 40, width: 48, height: 48 });
  assertEquals(await targetIn("--scale", 0.5), { x: 500, y: 60, width: 6, height: 6 });
  assertEquals((await targetIn("--window", "Board", "--relative", "--region", "50%,0,50%,100%")).x, 0);

  await desktop.witness(["xrandr", "--setmonitor", "L", "800/200x600/150+0+0", "none"]);
  await desktop.witness(["xrandr", "--setmonitor", "R", "800/200x600/150+800+0", "none"]);
  const right = await shoot(desktop, "--monitor", "r");
  assertEquals([right.origin.x, right.width, right.approx_tokens, right.picture.boxOf(RED).x], [
    800,
    800,
    29 * 22,
    200,
  ]);
  const clipped = await shoot(desktop, "--region", "1590,-5,100,20");
  assertEquals([clipped.origin, clipped.width, clipped.height], [{ x: 1590, y: 0 }, 10, 15]);

  const shadow = ["-f", "_GTK_FRAME_EXTENTS", "32c", "-set", "_GTK_FRAME_EXTENTS", "26,26,14,28"];
  await desktop.witness(["xprop", "-name", "Board", ...shadow]);
  const bare = await shoot(desktop, "--window", "Board");
  assertEquals([bare.width, bare.height, bare.picture.boxOf(RED).x], [148, 78, 74]);

  assertEquals(readPicture((await desktop.run(["screenshot", "-"])).bytes).width, 1600);
  const { path } = await desktop.json(["screenshot"]);
  assertEquals([readPicture(path).width, Deno.statSync(path).mode! & 0o777], [1600, 0o600]);
  Deno.symlinkSync(desktop.write("real.png", ""), `${desktop.dir}/link.png`);
  await desktop.ok(["screenshot", "link.png"]);
  assertEquals(readPicture(`${desktop.dir}/real.png`).width, 1600);

  const refusals: [number, RegExp, ...string[]][] = [
    [2, /outside the screen/, "--region", "1600,0,10,10"],
    [1, /above 0/, "--region", "0,0,0,10"],
    [1, /0.01 to 4/, "--scale", "5"],
    [1, /PNG/, "out.jpg"],
    [1, /Cannot write/, "missing/out.png"],
    [1, /Cannot write/, "home"],
    [1, /stdout/, "-"],
    [1, /not a picture's id/, "--region", "0,0,5,5", "--shot", "../seat"],
    [6, /no monitor/, "--monitor", "7"],
    [9, /disturb/, "--workspace", "2"],
  ];
  for (const [code, message, ...args] of refusals) {
    assertMatch((await desktop.fails(code, ["screenshot", ...args])).message, message);
  }
});

Deno.test("a screen of noise still fits what a client takes", async () => {
  await using desktop = await startDesktop({ size: "1600x900", wm: "none" });
  const noise = `
import gi, random
gi.require_version("Gtk", "3.0")
from gi.repository import GdkPixbuf, GLib, Gtk
random.seed(1)
data = GLib.Bytes(random.randbytes(1600 * 900 * 3))
window = Gtk.Window(child=Gtk.Image(pixbuf=GdkPixbuf.Pixbuf.new_from_bytes(data, 0, False, 8, 1600, 900, 4800)))
window.show_all()
Gtk.main()`;
  desktop.spawn([PYTHON, "-c", noise]);
  await eventually(async () => (await desktop.run(["screenshot", "-"])).bytes.length > 4_000_000);
  const { images: [png], text } = await (await startMcp(desktop)).call("screenshot");
  assert(png.toBase64().length < 1_000_000, `${png.length} bytes`);
  const { width, height } = readPicture(png);
  assertStringIncludes(text, `${width}x${height}`);
});
