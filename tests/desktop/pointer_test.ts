import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { connectX11 } from "../../backends/display/x11/connect.ts";
import { createIdle } from "../../backends/display/x11/input/idle.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { assertNothingHeld, inputState } from "../fixtures/keyboard.ts";
import { openEventPad } from "../fixtures/pads.ts";
import { playPerson } from "../fixtures/person.ts";
import { type Desktop, startDesktop } from "../support/desktop.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually, PYTHON } from "../support/sandbox.ts";

function press({ type, held, button, x, y }: { type: string; held: string[]; button: number; x: number; y: number }) {
  return type === "button-press" && `${[...held, button].join("+")} at ${x},${y}`;
}

async function pointerOf(desktop: Desktop) {
  return (await desktop.witness(["xdotool", "getmouselocation"])).match(/x:(\d+) y:(\d+)/)!.slice(1).map(Number);
}

Deno.test("clicks and the wheel land where they were aimed", async (test) => {
  await using desktop = await startDesktop();
  const pad = await openEventPad(desktop);

  await test.step("each button, with modifiers", async () => {
    const { clicked, window } = await desktop.json(["click", pad.x + 10, pad.y + 20]);
    assertEquals([clicked, window.id], [{ x: pad.x + 10, y: pad.y + 20 }, pad.id]);
    for (const button of ["middle", "right", "back", "forward"]) await desktop.ok(["click", "--button", button]);
    await desktop.ok(["click", "--hold", "ctrl+shift"]);
    await pad.gets(press, ["1", "2", "3", "8", "9", "ctrl+shift+1"].map((how) => `${how} at 10,20`));
    await assertNothingHeld(desktop);
  });

  await test.step("double and triple clicks", async () => {
    const multiple = ({ type }: { type: string }) =>
      /^(2|3|double|triple)/.test(type) && type[0].replace("d", "2").replace("t", "3");
    await desktop.ok(["click", 100, 100, "--relative", "--count", 2]);
    await pad.gets(multiple, ["2"]);
    await desktop.ok(["click", 200, 100, "--relative", "--count", 3]);
    await pad.gets(multiple, ["2", "3"]);
  });

  await test.step("percentages of the window and of the screen", async () => {
    await desktop.ok(["click", "50%", "100%", "--relative", "--window", "Event pad"]);
    await pad.gets(press, ["1 at 300,299"]);
    await desktop.ok(["move", "100%", "12.5%"]);
    assertEquals(await pointerOf(desktop), [1279, 100]);
    await desktop.ok(["move", 3, 4, "--relative"]);
    const { x, y, window } = await desktop.json(["pointer"]);
    assertEquals([x, y, window.id], [pad.x + 3, pad.y + 4, pad.id]);
  });

  await test.step("the wheel, in all four directions", async () => {
    await desktop.ok(["scroll", pad.x + 9, pad.y + 9, "--dy", 23, "--dx", -2]);
    await desktop.ok(["scroll", "--dy", -1, "--dx", 1, "--hold", "ctrl"]);
    const expected = [...Array(23).fill("down"), "left", "left", "ctrl+up", "ctrl+right"];
    await pad.gets(({ type, held, direction }) => type === "scroll" && [...held, direction].join("+"), expected);
  });

  await test.step("a left-handed mouse with a reversed wheel", async () => {
    await desktop.witness(["xmodmap", "-e", "pointer = 3 2 1 5 4"]);
    await desktop.ok(["click", 30, 30, "--relative"]);
    await desktop.ok(["scroll", "--dy", 1]);
    await pad.gets((event) => press(event) || event.direction, ["1 at 30,30", "down"]);
    await desktop.witness(["xmodmap", "-e", "pointer = default"]);
  });

  await test.step("a bad point sends nothing", async () => {
    for (const [x, y] of [[1280, 5], [-1, 5], ["101%", 5], [65536 + pad.x + 5, pad.y + 5]]) {
      await desktop.fails(2, ["click", x, y]);
    }
    await desktop.fails(2, ["click", 600, 5, "--relative"]);
    await desktop.fails(2, ["drag", pad.x + 5, pad.y + 5, 5, 800]);
    for (const args of [["click", 5], ["click", "", ""], ["click", 5, 5, "--hold", "a"], ["scroll", 5, 5]]) {
      await desktop.fails(1, args);
    }
    await desktop.ok(["click", 1, 2, "--relative"]);
    await pad.gets(press, ["1 at 1,2"]);
  });

  await test.step("no click goes out while a person holds a button", async () => {
    await using person = await playPerson(desktop.env);
    await person.buttonDown(3);
    await desktop.fails(12, ["click", 50, 50, "--relative"]);
    await person.buttonUp(3);
    await pad.gets(press, ["3 at 1,2"]);
  });

  await test.step("the pointer is there already", async () => {
    for (const command of ["move", "move", "click", "click"]) await desktop.ok([command, 5, 5, "--timeout", "5s"]);
    assertEquals(await pointerOf(desktop), [5, 5]);
  });
});

Deno.test("a point is refused when its window moves while ccdesk waits to send it", async () => {
  await using desktop = await startDesktop();
  const pad = await openEventPad(desktop);
  await using person = await playPerson(desktop.env);
  // The held key puts a second between placing the point and sending the click.
  await person.keyDown("F13");
  let refusal: { message: string } | undefined;
  const clicking = desktop.fails(8, ["click", 100, 100, "--relative"]);
  clicking.then((error) => refusal = error, (error) => refusal = error);
  for (let x = 0; !refusal; x++) {
    await desktop.witness(["xdotool", "windowmove", pad.id, String(x), "50", "sleep", "0.1"]);
  }
  assertStringIncludes((await clicking).message, "moved");
  await desktop.ok(["click", 1, 2, "--relative"]);
  await pad.gets(press, ["1 at 1,2"]);
});

Deno.test("GTK takes a drag as drag-and-drop", async (test) => {
  await using desktop = await startDesktop();
  const first = await openEventPad(desktop, "First");
  await desktop.witness(["xdotool", "windowmove", first.id, "0", "0"]);
  const second = await openEventPad(desktop, "Second");
  await desktop.witness(["xdotool", "windowmove", "--sync", second.id, "650", "400"]);
  const drop = ({ type, text }: { type: string; text: string }) => type === "drop" && text;
  const [source, near, far] = [[500, 95], [500, 245], [1150, 645]];

  await test.step("within a window, and into another app's", async () => {
    await desktop.ok(["drag", ...source, ...near, "--duration-ms", 0]);
    await first.gets(drop, ["parcel"]);
    await desktop.ok(["drag", ...source, ...far]);
    await second.gets(drop, ["parcel"]);
    await assertNothingHeld(desktop);
  });

  await test.step("an interrupted drag drops nothing on what it was passing", async () => {
    await first.gets(drop, []);
    const dragging = desktop.start(["drag", 500, 150, 500, 660, "--duration-ms", 20_000, "--hold", "ctrl"]);
    await eventually(() => first.events().some(({ type }) => type === "drag-over"));
    dragging.kill("SIGINT");
    assertEquals((await dragging.done).code, 130);
    await eventually(() => first.events().some(({ type }) => type === "drag-end"));
    await first.gets(drop, []);
    await assertNothingHeld(desktop);
  });

  await test.step("the call after a kill lets go of the button", async () => {
    const dragging = desktop.start(["drag", 50, 50, 300, 200, "--duration-ms", 20_000]);
    await eventually(async () => (await inputState(desktop)).buttons !== 0);
    dragging.kill("SIGKILL");
    await dragging.done;
    await desktop.ok(["move", 60, 60]);
    await assertNothingHeld(desktop);
  });
});

const RED_TARGET = `
import gi
gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk
window = Gtk.Window(type=Gtk.WindowType.POPUP, default_width=12, default_height=12, events=Gdk.EventMask.BUTTON_PRESS_MASK)
window.override_background_color(0, Gdk.RGBA(1, 0, 0, 1))
window.connect("button-press-event", lambda _, event: event.type == Gdk.EventType.BUTTON_PRESS and print("hit", flush=True))
window.move(2400, 1300)
window.show()
Gtk.main()`;

Deno.test("a point in a shrunken picture of two monitors needs no arithmetic", async () => {
  await using desktop = await startDesktop({ size: "2560x1440" });
  await desktop.witness(["xrandr", "--setmonitor", "L", "1280/340x1440/380+0+0", "none"]);
  await desktop.witness(["xrandr", "--setmonitor", "R", "1280/340x1440/380+1280+0", "none"]);
  const target = desktop.spawn([PYTHON, "-c", RED_TARGET]);
  const mcp = await startMcp(desktop);
  const { shot, x, y } = await eventually(async () => {
    const { text, images } = await mcp.call("screenshot");
    const { data, width, channels } = decode(images[0]);
    const red = [...Array(data.length / channels).keys()]
      .filter((pixel) => data[pixel * channels] > 200 && data[pixel * channels + 1] < 50);
    assert(width < 2560 && red.length > 0);
    const [first, last] = [red[0], red.at(-1)!];
    const [x, y] = [(first % width + last % width) / 2, (Math.floor(first / width) + Math.floor(last / width)) / 2];
    return { shot: text.match(/shot="(\w+)"/)![1], x: Math.round(x), y: Math.round(y) };
  });

  assertStringIncludes(await mcp.fails(1, "click", { x, y }), "shot");
  await mcp.fails(2, "click", { x: 2405, y: 1305, shot });
  assertStringIncludes(await mcp.ok("click", { x, y, shot }), "240");
  await becomes(target.output, "hit\n");
  await mcp.ok("click", { x: 2405, y: 1305, shot: "screen" });
  await becomes(target.output, "hit\nhit\n");
});

Deno.test("a person's input ends their idle time, and ccdesk's own does not", async () => {
  await using desktop = await startDesktop({ wm: "none" });
  await using person = await playPerson(desktop.env);
  await using x11 = await connectX11(desktop.env, NEVER_ABORTED);
  const idleMs = () => createIdle(x11).personIdleMs(NEVER_ABORTED);
  for (const act of [() => person.tap(), () => person.moveTo(70, 80), person.nudge]) {
    await eventually(async () => await idleMs() > 100);
    const started = performance.now();
    await act();
    assert(await idleMs() <= performance.now() - started + 5);
  }
  assertEquals(await pointerOf(desktop), [70, 80]);
  const quietSince = performance.now();
  await desktop.ok(["click", 5, 5]);
  await desktop.ok(["type", "aé"]);
  const quietMs = performance.now() - quietSince;
  assert(await idleMs() >= quietMs - 5);
});
