// Which window input would reach, and the events that waits follow.
import { assert, assertEquals } from "@std/assert";
import { destroyWindow, placeWindow, POINTER_ROOT, setInputFocus } from "../../../backends/display/x11/requests.ts";
import { Body, query, request } from "../../../backends/display/x11/wire.ts";
import { type Box, centre } from "../../../backends/geometry.ts";
import { NEVER_ABORTED as signal } from "../../../backends/os/wait.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { bareClient, openBackend, startPad, startX, startXterm, trueBox } from "./rig.ts";

const LEFT = { x: 100, y: 100, width: 300, height: 200 };
const RIGHT = { ...LEFT, x: 600 };

for (const wm of ["openbox", "bspwm", "i3"] as const) {
  Deno.test(`with ${wm}, a point finds the window or frame under it, and nothing has the focus at first`, async () => {
    await using desktop = await startX({ wm });
    const { windows } = await openBackend(desktop);
    assertEquals(await windows.focused(signal), null);
    const client = await bareClient(desktop);
    const ids = [await client.open("A", LEFT), await client.open("B", RIGHT)];
    await becomes(async () => (await windows.focused(signal))?.id, ids[1]);
    for (const id of ids) {
      const box = await trueBox(desktop, id);
      for (const point of [centre(box), { x: box.x + 20, y: box.y - 1 }]) {
        assertEquals((await windows.at(point, signal))?.id, id);
      }
    }
    assertEquals((await windows.stack(signal)).map(({ id }) => id).sort(), ids);
  });
}

Deno.test("with no window manager, keys go to the window under the pointer", async () => {
  await using desktop = await startX({ wm: "none" });
  const [{ windows }, client] = [await openBackend(desktop), await bareClient(desktop)];
  const ids = [await client.open("A", LEFT), await client.open("B", RIGHT)];
  for (const [x, expected] of [[150, ids[0]], [650, ids[1]], [500, undefined]] as const) {
    await desktop.witness(["xdotool", "mousemove", String(x), "150"]);
    for (const focus of [POINTER_ROOT, client.x11.root]) {
      await client.x11.run([setInputFocus(focus)], signal);
      assertEquals((await windows.focused(signal))?.id, expected);
    }
  }
  await client.x11.run([setInputFocus(0)], signal);
  assertEquals(await windows.focused(signal), null);
  assertEquals(await windows.at({ x: 150 + 65536, y: 150 }, signal), null);
});

Deno.test("an overlay that takes no input is looked through, and one that does is not", async () => {
  await using desktop = await startX({ wm: "none" });
  const { windows } = await openBackend(desktop);
  const below = await (await bareClient(desktop)).open("Below", LEFT);
  const { x11, open } = await bareClient(desktop);
  const overlay = await open("Overlay", { x: 0, y: 0, width: 1280, height: 800 }, { isPopup: true });
  assertEquals((await windows.at(centre(LEFT), signal))?.id, overlay);
  const { opcode } = await x11.requireExtension("SHAPE", "This test", signal);
  await x11.run([request("ShapeRectangles", opcode, 1, new Body().u8(0, 2, 0, 0).u32(Number(overlay), 0))], signal);
  assertEquals((await windows.at(centre(LEFT), signal))?.id, below);
  assertEquals((await windows.list(signal)).map(({ id }) => id), [below]);
  assertEquals((await windows.stack(signal)).map(({ id, owner }) => [id, owner]), [[overlay, null], [below, null]]);
});

Deno.test("a launcher that grabs the keyboard gets the keys, so typing into the focused window is refused", async () => {
  await using desktop = await startX();
  const pad = await startPad(desktop);
  const [{ windows }, { x11, open }] = [await openBackend(desktop), await bareClient(desktop)];
  const launcher = await open("Launcher", { x: 0, y: 0, width: 1280, height: 20 }, { isPopup: true });
  assertEquals((await windows.focused(signal))?.id, pad.id);
  const grab = query("GrabKeyboard", 31, 0, new Body().u32(Number(launcher), 0).u8(1, 1), (reply) => reply.u8(1));
  assertEquals(await x11.ask(grab, signal), 0);
  assertEquals((await windows.focused(signal))?.id, launcher);
  await desktop.fails(3, ["type", "lost", "--window", "Pad"]);
  await x11.run([destroyWindow(Number(launcher))], signal);
  await desktop.ok(["type", "kept", "--window", "Pad"]);
  await becomes(() => pad.state().text, "kept");
});

Deno.test("an open drop-down is its window's, and swallows a click meant for another app", async () => {
  await using desktop = await startX();
  const other = await startXterm(desktop, "Other", "-geometry", "20x5+10+10");
  const pad = await startPad(desktop);
  const { windows } = await openBackend(desktop);
  await desktop.ok(["window", "move", "Pad", "--x", 600, "--y", 40]);
  await becomes(() => pad.state().body.y, 40);
  await desktop.ok(["click", ...Object.values(centre(pad.state().combo))]);
  const item = centre(await eventually(() => pad.state().last_item));
  const popup = await eventually(async () => (await windows.stack(signal)).find(({ kind }) => kind === "popup"));
  assertEquals([popup.owner, (await windows.focused(signal))?.id], [pad.id, pad.id]);
  assertEquals((await windows.at(item, signal))?.id, popup.id);
  assertEquals((await windows.at(centre(await trueBox(desktop, other.id)), signal))?.id, popup.id);
  await desktop.ok(["click", item.x, item.y, "--window", "Pad"]);
  await becomes(() => pad.state().choice, "Item 20");
});

Deno.test("an app has caught up only when it has answered", async () => {
  await using desktop = await startX();
  const [pad, terminal] = [await startPad(desktop), await startXterm(desktop, "Mute")];
  const { windows } = await openBackend(desktop);
  assertEquals(await windows.caughtUp(pad.id, 20_000, signal), true);
  assertEquals(await windows.caughtUp(terminal.id, 20_000, signal), false);
  kill(pad.process.pid, "SIGSTOP");
  assertEquals(await windows.caughtUp(pad.id, 200, signal), false);
});

Deno.test("a watch hears of a window that opens, is renamed, moves and closes, and of nothing after its end", async () => {
  await using desktop = await startX({ wm: "none" });
  const [{ windows }, { x11, open, setText }] = [await openBackend(desktop), await bareClient(desktop)];
  let events = 0;
  const watch = await windows.watch(() => events++, signal);
  const hears = async (change: () => Promise<unknown>) => {
    await windows.list(signal);
    const before = events;
    await change();
    await windows.list(signal);
    return events > before;
  };
  let window = 0;
  assert(await hears(async () => window = Number(await open("New", LEFT))));
  assert(await hears(() => setText(window, "WM_NAME", "STRING", Uint8Array.of(65))));
  assert(!await hears(() => setText(window, "_NET_WM_USER_TIME", "STRING", Uint8Array.of(65))));
  assert(await hears(() => x11.run([placeWindow(window, RIGHT)], signal)));
  assert(await hears(() => x11.run([destroyWindow(window)], signal)));
  watch[Symbol.dispose]();
  assert(!await hears(() => open("Unheard", LEFT)));
});

Deno.test("damage is what was drawn on since the watch began", async () => {
  await using desktop = await startX({ wm: "none" });
  const [{ display }, client] = [await openBackend(desktop), await bareClient(desktop)];
  const boxes: Box[] = [];
  using _watch = await (await display.capabilities.damage!()).watch((box) => boxes.push(box), signal);
  await client.open("Drawn", LEFT);
  await becomes(() => boxes, [LEFT]);
});

Deno.test("looking never fails while windows come and go", async () => {
  await using desktop = await startX();
  const [{ windows }, { x11, open }] = [await openBackend(desktop), await bareClient(desktop)];
  const stays = await open("Stays", LEFT);
  for (let round = 0; round < 100; round++) {
    const window = x11.newId();
    x11.send(request("CreateWindow", 1, 0, new Body().u32(window, x11.root).u16(0, 0, 1280, 800, 0, 1).u32(0, 0)));
    x11.send(request("MapWindow", 8, 0, new Body().u32(window)));
    setTimeout(() => x11.send(destroyWindow(window)), round % 7);
    const [list] = await Promise.all([
      windows.list(signal),
      windows.focused(signal),
      windows.at({ x: 640, y: 400 }, signal),
    ]);
    assertEquals(list.filter(({ id }) => id === stays).length, 1);
  }
  await becomes(async () => (await windows.list(signal)).map(({ id }) => id), [stays]);
});
