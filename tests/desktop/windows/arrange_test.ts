import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { bareClient, focusedId, isViewable, startPad, startX, startXterm, trueBox, xprop } from "./rig.ts";

const SMALL = { x: 0, y: 0, width: 300, height: 200 };
const SCREEN = { x: 0, y: 0, width: 1280, height: 800 };
const PLACE = { x: 150, y: 120, width: 400, height: 260 };
const TO_PLACE = Object.entries(PLACE).flatMap(([name, value]) => [`--${name}`, value]);

for (const wm of ["openbox", "bspwm", "i3", "none"] as const) {
  Deno.test(`with ${wm}, a window is listed, activated, moved, closed and killed`, async () => {
    await using desktop = await startX({ wm });
    const [first, second] = [await startXterm(desktop, "First"), await startXterm(desktop, "Second")];
    if (wm === "i3") await desktop.witness(["i3-msg", `[id=${first.id}] floating enable`]);

    await desktop.ok(["activate", "Second"]);
    assertEquals(await focusedId(desktop), second.id);
    assertEquals((await desktop.json(["activate", "first"])).activated.id, first.id);
    assertEquals(await focusedId(desktop), first.id);

    const { windows } = await desktop.json(["windows"]);
    assertEquals(windows.length, 2);
    for (const { id, process } of [first, second]) {
      const row = windows.find((each) => each.id === id);
      assertEquals([row.pid, row.class, row.active], [process.pid, "XTerm", id === first.id]);
      assertEquals([row.geometry, row.workspace], [await trueBox(desktop, id), wm === "none" ? null : 1]);
    }

    const size = { width: 4 + 6 * 60, height: 4 + 13 * 20 };
    const move = ["window", "move", "First", "--x", 210, "--y", 130, "--width", size.width, "--height", size.height];
    const moved = await desktop.json(move);
    assertEquals(await trueBox(desktop, first.id), { x: 210, y: 130, ...size });
    assertEquals([moved.after.geometry, moved.changed, moved.on_show], [{ x: 210, y: 130, ...size }, true, true]);
    assertEquals((await desktop.json(move)).changed, false);
    assertEquals((await desktop.json(["windows"])).windows[0].id, first.id);

    assertEquals((await desktop.json(["window", "close", "First"])).after, null);
    await desktop.ok(["window", "kill", "Second"]);
    assertEquals([await isViewable(desktop, first.id), await isViewable(desktop, second.id)], [false, false]);
    await Promise.all([first.process.status, second.process.status]);
    await desktop.fails(8, ["activate", first.id]);
  });
}

Deno.test("openbox maximizes, minimizes, goes fullscreen and restores", async () => {
  await using desktop = await startX();
  const id = await (await bareClient(desktop)).open("Bare", SMALL);
  await desktop.ok(["window", "move", id, ...TO_PLACE]);
  const flags = { maximize: /MAXIMIZED_VERT/, minimize: /HIDDEN/, fullscreen: /FULLSCREEN/ };
  for (const [action, flag] of Object.entries(flags)) {
    const done = await desktop.json(["window", action, id]);
    assertMatch(await xprop(desktop, id, "_NET_WM_STATE"), flag);
    assertEquals([done.changed, done.on_show, done.before.geometry], [true, action !== "minimize", PLACE]);
    assertEquals(await isViewable(desktop, id), done.on_show);
    if (done.on_show) assertEquals(done.after.geometry, await trueBox(desktop, id));
    assertEquals((await desktop.json(["window", action, id])).changed, false);
    assertEquals((await desktop.json(["window", "restore", id])).after.geometry, PLACE);
    assertEquals([await trueBox(desktop, id), await xprop(desktop, id, "_NET_WM_STATE")], [PLACE, ""]);
  }
  await desktop.ok(["window", "maximize", id]);
  await desktop.ok(["window", "minimize", id]);
  await desktop.ok(["window", "restore", id]);
  assertEquals(await trueBox(desktop, id), PLACE);
  await desktop.ok(["window", "maximize", id]);
  await desktop.ok(["window", "move", id, "--x", 40]);
  assertEquals(await trueBox(desktop, id), { ...PLACE, x: 40 });
});

Deno.test("bspwm floats a moved window, hides a minimized one, maximizes as fullscreen, and restore undoes each", async () => {
  await using desktop = await startX({ wm: "bspwm" });
  const id = await (await bareClient(desktop)).open("Bare", SMALL);
  const node = async () => JSON.parse(await desktop.witness(["bspc", "query", "-T", "-n", id]));
  const tile = await trueBox(desktop, id);
  const expected = [
    [["move", ...TO_PLACE], "floating", false, PLACE],
    [["maximize"], "fullscreen", false, SCREEN],
    [["minimize"], "tiled", true, tile],
  ] as const;
  for (const [[action, ...args], state, hidden, box] of expected) {
    assertEquals((await desktop.json(["window", action, id, ...args])).on_show, !hidden);
    assertEquals([(await node()).client.state, (await node()).hidden, await trueBox(desktop, id)], [
      state,
      hidden,
      box,
    ]);
    assertEquals((await desktop.json(["window", "restore", id])).changed, true);
    assertEquals([(await node()).client.state, (await node()).hidden, await trueBox(desktop, id)], [
      "tiled",
      false,
      tile,
    ]);
  }
  await desktop.witness(["bspc", "node", id, "-t", "floating", "-g", "hidden=on"]);
  await desktop.ok(["activate", id]);
  assertEquals(await focusedId(desktop), id);
  assertEquals((await desktop.json(["window", "restore", id])).changed, false);
  assertEquals((await node()).client.state, "floating");
});

Deno.test("what i3 or a bare server cannot do is exit 17 with the real box", async () => {
  for (
    const [wm, actions] of [["i3", [["minimize"], ["maximize"], ["move", ...TO_PLACE]]], ["none", [[
      "maximize",
    ]]]] as const
  ) {
    await using desktop = await startX({ wm });
    const id = await (await bareClient(desktop)).open("Bare", SMALL);
    const box = await trueBox(desktop, id);
    for (const [action, ...args] of actions) {
      const { after, changed } = await desktop.fails(17, ["window", action, id, ...args]);
      assertEquals([after.geometry, await trueBox(desktop, id), changed], [box, box, false], `${wm} ${action}`);
    }
    if (wm === "none") continue;
    await desktop.ok(["window", "fullscreen", id]);
    assertEquals(await trueBox(desktop, id), SCREEN);
    await desktop.ok(["window", "restore", id]);
    assertEquals(await trueBox(desktop, id), box);
  }
});

Deno.test("a window of fixed size is not changed, and one that asks before closing stays open", async () => {
  await using desktop = await startX();
  const { id, process } = await startPad(desktop, "--fixed", "--asks");
  const refused = await desktop.fails(17, ["window", "resize", "Pad", "--width", 800, "--height", 600]);
  assertMatch(refused.message, /not changed.* 300x200/);
  assertEquals([refused.after.geometry, refused.changed], [await trueBox(desktop, id), false]);

  assertStringIncludes((await desktop.fails(17, ["window", "close", "Pad"])).message, '"Unsaved"');
  await startXterm(desktop, "Other");
  const { dialog } = await desktop.json(["activate", "Pad"]);
  assertEquals([dialog.title, dialog.id], ["Unsaved", await focusedId(desktop)]);
  assertEquals((await desktop.json(["windows", "Unsaved"])).windows[0].owner, id);
  assert(!process.hasEnded());
});

Deno.test("a terminal's nearest size counts as met", async () => {
  await using desktop = await startX();
  const { id } = await startXterm(desktop, "Terminal");
  const resize = ["window", "resize", id, "--width", 500, "--height", 300];
  assertEquals((await desktop.json(resize)).after.geometry, await trueBox(desktop, id));
  assertEquals((await trueBox(desktop, id)).width, 496);
  assertEquals((await desktop.json(resize)).changed, false);
});

Deno.test("a shadow is left out of the box, and of the coordinates that move takes", async () => {
  await using desktop = await startX();
  const { id } = await startPad(desktop, "--header-bar");
  await desktop.witness([
    "xprop",
    "-id",
    id,
    "-f",
    "_GTK_FRAME_EXTENTS",
    "32c",
    "-set",
    "_GTK_FRAME_EXTENTS",
    "26,26,24,28",
  ]);
  await desktop.ok(["window", "move", id, ...TO_PLACE]);
  assertEquals(await trueBox(desktop, id), { x: 150 - 26, y: 120 - 24, width: 400 + 52, height: 260 + 52 });
  assertEquals((await desktop.json(["windows"])).windows[0].geometry, PLACE);
  const { width, height } = await desktop.json(["screenshot", "pad.png", "--window", id]);
  assertEquals([width, height], [PLACE.width, PLACE.height]);
});

Deno.test("a frozen window manager is exit 7, and once it is killed windows are still found and moved", async () => {
  await using desktop = await startX();
  const id = await (await bareClient(desktop)).open("Bare", SMALL);
  kill(desktop.windowManager!.pid, "SIGSTOP");
  assertStringIncludes((await desktop.fails(7, ["window", "maximize", id])).message, "window manager");
  kill(desktop.windowManager!.pid);
  await eventually(async () =>
    /Parent window id.*root/.test(await desktop.witness(["xwininfo", "-id", id, "-children"]))
  );
  await desktop.ok(["window", "move", "Bare", ...TO_PLACE]);
  await becomes(() => trueBox(desktop, id), PLACE);
  assertEquals((await desktop.json(["windows"])).current_workspace, null);
});

Deno.test("a request with wrong arguments, or in read-only mode, changes nothing", async () => {
  await using desktop = await startX({ wm: "none" });
  const id = await (await bareClient(desktop)).open("Bare", SMALL);
  for (const args of [["move"], ["resize", "--x", 5], ["resize", "--width", 0], ["send"], ["kill", "--x", 5]]) {
    await desktop.fails(1, ["window", args[0], id, ...args.slice(1)]);
  }
  await desktop.fails(1, ["window", "kill", ""]);
  await desktop.fails(9, ["window", "send", id, "--workspace", 2]);
  await desktop.fails(10, ["--read-only", "window", "move", id, "--x", 5]);
  assertEquals(await trueBox(desktop, id), SMALL);
});
