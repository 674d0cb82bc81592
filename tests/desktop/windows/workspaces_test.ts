import { assertEquals, assertMatch } from "@std/assert";
import { bareClient, focusedId, isViewable, startX, trueBox, xprop } from "./rig.ts";

const BOX = { x: 0, y: 0, width: 300, height: 200 };

for (const wm of ["openbox", "bspwm", "i3"] as const) {
  Deno.test(`with ${wm}, a window is sent to another workspace, which is viewed, and activating goes there`, async () => {
    await using desktop = await startX({ wm });
    const client = await bareClient(desktop);
    const [stays, goes] = [await client.open("Stays", BOX), await client.open("Goes", BOX)];
    if (wm === "bspwm") await desktop.witness(["bspc", "monitor", "-a", "Second"]);
    // An empty workspace does not exist there.
    if (wm === "i3") await desktop.witness(["i3-msg", `[id=${await client.open("Keeps", BOX)}] move workspace 2`]);

    const sent = await desktop.json(["window", "send", "Goes", "--workspace", 2]);
    assertEquals([sent.after.workspace, sent.on_show, sent.after.states], [2, false, []]);
    assertEquals([await xprop(desktop, goes, "_NET_WM_DESKTOP"), await isViewable(desktop, goes)], ["1", false]);
    const { workspaces } = await desktop.json(["workspace", "list"]);
    assertEquals(workspaces.slice(0, 2).map(({ current, windows }) => [current, windows]), [[true, 1], [
      false,
      wm === "i3" ? 2 : 1,
    ]]);

    assertEquals((await desktop.json(["workspace", "view", 2])).changed, true);
    assertEquals([await isViewable(desktop, stays), await isViewable(desktop, goes)], [false, true]);
    await desktop.ok(["activate", "Stays"]);
    assertEquals([await xprop(desktop, "root", "_NET_CURRENT_DESKTOP"), await focusedId(desktop)], ["0", stays]);
    await desktop.fails(6, ["workspace", "view", 9]);

    await (wm === "openbox" ? desktop.ok(["workspace", "count", 9]) : desktop.fails(17, ["workspace", "count", 9]));
    assertEquals(await xprop(desktop, "root", "_NET_NUMBER_OF_DESKTOPS"), wm === "openbox" ? "9" : "2");
  });
}

Deno.test("tiling fills the screen with the frames, and a second time moves nothing", async () => {
  await using desktop = await startX({ size: "1200x800" });
  const client = await bareClient(desktop);
  const ids = [await client.open("A", BOX), await client.open("B", BOX), await client.open("C", BOX)];
  await desktop.ok(["window", "maximize", "B"]);
  const frames = async () => {
    const boxes = await Promise.all(ids.map(async (id) => {
      const parent = (await desktop.witness(["xwininfo", "-id", id, "-children"])).match(/Parent window id: (\w+)/)![1];
      return Object.values(await trueBox(desktop, parent)).join(" ");
    }));
    return boxes.sort();
  };
  const expected = {
    columns: ["0 0 400 800", "400 0 400 800", "800 0 400 800"],
    rows: ["0 0 1200 267", "0 267 1200 266", "0 533 1200 267"],
    grid: ["0 0 600 400", "0 400 1200 400", "600 0 600 400"],
  };
  for (const [layout, boxes] of Object.entries(expected)) {
    await desktop.ok(["workspace", "tile", layout]);
    assertEquals(await frames(), boxes);
  }
  assertEquals((await desktop.json(["workspace", "tile", "grid"])).changed, false);
  for (const args of [["tile"], ["view", 0], ["count", "many"]]) await desktop.fails(1, ["workspace", ...args]);
});

Deno.test("two monitors are listed with the whole screen's size, and each keeps its windows when tiled", async () => {
  await using desktop = await startX({ wm: "none", size: "2560x800" });
  await desktop.witness(["xrandr", "--setmonitor", "L", "1280/340x800/210+0+0", "screen"]);
  await desktop.witness(["xrandr", "--setmonitor", "R", "1280/340x800/210+1280+0", "none"]);
  const [left, right] = [0, 1280].map((x) => ({ x, y: 0, width: 1280, height: 800 }));
  assertEquals(await desktop.json(["monitors"]), {
    monitors: [{ name: "L", ...left, scale: 1 }, { name: "R", ...right, scale: 1 }],
    screen: { width: 2560, height: 800 },
  });
  const client = await bareClient(desktop);
  const ids = [await client.open("A", BOX), await client.open("B", { ...BOX, x: 2000 })];
  await desktop.ok(["workspace", "tile", "rows"]);
  assertEquals([await trueBox(desktop, ids[0]), await trueBox(desktop, ids[1])], [left, right]);
  assertEquals((await desktop.json(["click", 2000, 400])).window.id, ids[1]);
  assertMatch(await desktop.witness(["xdotool", "getmouselocation"]), /^x:2000 y:400 /);
});

Deno.test("without RandR the screen is one monitor, and without a window manager there are no workspaces", async () => {
  await using desktop = await startX({ wm: "none", xvfbArgs: ["-extension", "RANDR"] });
  assertEquals((await desktop.json(["monitors"])).monitors, [{
    name: "screen",
    x: 0,
    y: 0,
    width: 1280,
    height: 800,
    scale: 1,
  }]);
  await desktop.fails(9, ["workspace", "list"]);
});
