// What is particular to KWin, beyond the backend contract.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Plasma } from "../../support/kwin.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { activeWindow, closing, lookForTarget, openEventPad, openTargetPad } from "../contract/rig.ts";

/** Of the red square in a target pad. */
export function cornerOf({ x, y, width, height }: { x: number; y: number; width: number; height: number }) {
  return [x + width - 42, y + height - 42];
}

export async function emptySelections(plasma: Plasma) {
  await using pad = await openTargetPad(plasma);
  await plasma.ok(["type", "ağ🙂"]);
  await becomes(() => pad.state().text, "ağ🙂");
  assertEquals(await plasma.ok(["clipboard", "get"]), "");
  assertEquals(await plasma.ok(["clipboard", "get", "--primary"]), "");
}

export async function arranging(plasma: Plasma) {
  const title = '"); workspace.desktops = 5; `${a}` \\';
  await using pad = await openTargetPad(plasma, title);
  await using twin = await openTargetPad(plasma, title);
  const { id } = twin.window;
  assertEquals(twin.window.pid, twin.process.pid);
  await plasma.ok(["window", "maximize", id]);
  await becomes(() => twin.state().width, 1280);
  await plasma.ok(["window", "restore", id]);
  await becomes(() => twin.state().width, pad.state().width);

  const current = () => plasma.call("org.kde.KWin", "/KWin", "org.kde.KWin.currentDesktop");
  await plasma.ok(["workspace", "count", 2]);
  await plasma.ok(["window", "send", id, "--workspace", 2]);
  await becomes(() => pad.state().active, true);
  await plasma.ok(["type", "there", "--window", id]);
  await becomes(() => [pad.state().text, twin.state().text], ["", "there"]);
  assertStringIncludes(await current(), "int32 2");
  await plasma.ok(["workspace", "count", 1]);
  assertStringIncludes(await current(), "int32 1");
}

export async function betweenPixels(plasma: Plasma) {
  await using pad = await openTargetPad(plasma);
  const [x, y] = cornerOf(pad.window.geometry);
  const moveBy = await plasma.plugInMouse();
  for (const [dx, dy] of [[-0.3, 0.3], [20.6, -0.4], [-0.45, 7.7]]) {
    await moveBy(dx, dy);
    await plasma.ok(["click", x + 5, y + 6]);
  }
  await becomes(() => pad.state().hits, [[5, 6], [5, 6], [5, 6]]);
}

export async function rivalMenu(plasma: Plasma) {
  await using other = await openTargetPad(plasma, "Other");
  await plasma.ok(["window", "move", "Other", "--x", 20, "--y", 20]);
  await using _owner = await openTargetPad(plasma);
  const corner = cornerOf({ ...other.window.geometry, x: 20, y: 20 });
  await plasma.ok(["click-element", "Tools"]);
  await plasma.ok(["expect", "--element", "Mark"]);
  assertStringIncludes((await plasma.fails(3, ["click", ...corner])).message, "A menu");
  await plasma.ok(["key", "Escape"]);
  await plasma.ok(["click", ...corner]);
  await becomes(() => other.state().hits, [[0, 0]]);
}

export async function panelAndLauncher(plasma: Plasma) {
  await using pad = await openTargetPad(plasma);
  await using programs = new AsyncDisposableStack();
  programs.defer(plasma.spawn(["swaynag", "--message", "A panel"]).stop);
  await eventually(async () => (await plasma.ok(["click", 600, 10])).includes("swaynag"));
  programs.defer(plasma.spawn(["wofi", "--show", "drun"]).stop);
  await eventually(() => !pad.state().active);
  await plasma.fails(4, ["type", "x", "--expect-title", "Target pad"]);
  assertStringIncludes(await plasma.ok(["type", "x"]), "wofi");
  assertEquals((await plasma.json(["windows"])).windows.map(({ title = "" }) => title), ["Target pad"]);
  assertEquals(pad.state().text, "");
}

export async function killedCall(plasma: Plasma) {
  await using pad = await openEventPad(plasma);
  const holding = plasma.start(["key", "ctrl+shift+F5", "--hold-ms", 5000]);
  await eventually(() => pad.events("key-press").some(({ key }) => key === "F5"));
  holding.kill("SIGKILL");
  await holding.done;
  await plasma.ok(["key", "F6"]);
  await becomes(() => pad.events("key-press").filter(({ key }) => key === "F6").map(({ held }) => held), [[]]);
}

export async function overlappingCalls(plasma: Plasma) {
  const scripts = async () => {
    const names = await plasma.call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames");
    return [...names.matchAll(/org\.ccdesk\.KWin\.\w+/g)].map(([name]) => name);
  };
  const serve = async () => {
    const mcp = await startMcp(plasma);
    await mcp.ok("list_windows");
    return mcp;
  };
  // With the first script gone, the next one is given the id that the second still has.
  const first = await serve();
  const [name] = await scripts();
  const second = await serve();
  await first.client.close();
  const isLoaded = () =>
    plasma.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting.isScriptLoaded", `string:${name}`);
  await eventually(async () => (await isLoaded()).includes("false"));
  assertEquals((await plasma.json(["monitors"])).monitors.length, 1);
  await second.ok("list_windows");
  await second.client.close();
}

export async function endedSession(plasma: Plasma) {
  await using pad = await openTargetPad(plasma);
  const mcp = await startMcp(plasma, ["--yield-ms", "0"]);
  await using _client = { [Symbol.asyncDispose]: () => mcp.client.close() };
  await mcp.ok("type_text", { text: "a" });
  // What the tray icon's "End" does.
  const impl = "org.freedesktop.impl.portal";
  const children = async (path: string) => {
    const xml = await plasma.call(`${impl}.desktop.kde`, path, "org.freedesktop.DBus.Introspectable.Introspect");
    return [...xml.matchAll(/<node name="(\w+)"/g)].map(([, name]) => `${path}/${name}`);
  };
  for (const caller of await children("/org/freedesktop/portal/desktop/session")) {
    for (const session of await children(caller)) {
      await plasma.call(`${impl}.desktop.kde`, session, `${impl}.Session.Close`);
    }
  }
  assertStringIncludes(await mcp.fails(10, "type_text", { text: "b" }), "has ended");
  await mcp.ok("type_text", { text: "c" });
  await becomes(() => pad.state().text, "ac");
}

/** The screen stays locked. */
export async function lockScreen(plasma: Plasma) {
  const pad = await openTargetPad(plasma);
  const typing = plasma.start(["type", "x".repeat(2000), "--delay-ms", 10]);
  await eventually(() => pad.state().text !== "");
  const saver = "org.freedesktop.ScreenSaver";
  const ask = (member: string, how: string) =>
    plasma.witness(["dbus-send", "--session", how, `--dest=${saver}`, "/ScreenSaver", `${saver}.${member}`]);
  await ask("Lock", "--type=method_call");
  const { code, stderr } = await typing.done;
  // The field loses the focus a moment before KWin says why.
  assert(code === 3 || code === 9 && stderr.includes("locked"), stderr);
  await eventually(async () => (await ask("GetActive", "--print-reply")).includes("true"), 60_000);
  for (const call of [["type", "secret"], ["click", 5, 5], ["screenshot", "locked.png"]]) {
    assertStringIncludes((await plasma.fails(9, call)).message, "locked");
  }
}

export async function xwayland(plasma: Plasma) {
  // The paste then ends by emptying the clipboard, which the context menu looks at.
  await plasma.ok(["clipboard", "set", ""]);
  await using pad = await openTargetPad(plasma, "X pad", { GDK_BACKEND: "x11", GDK_SCALE: "2" });
  const { red } = await lookForTarget(plasma);
  await plasma.ok(["click", red.x + 2, red.y + 9]);
  await plasma.ok(["type", "zy@ü ğ"]);
  await becomes(() => [pad.state().hits, pad.state().text], [[[2, 9]], "zy@ü ğ"]);
  const { elements } = await plasma.json(["tree", "X pad"]);
  assertEquals(elements.find(({ name }: { name: string }) => name === "Target").box, red);

  // The menu reaches below its window.
  const { x, y, height } = pad.window.geometry;
  const field = elements.find(({ name }: { name: string }) => name === "Text").box;
  await plasma.ok(["click", field.x + 200, field.y + field.height - 4, "--button", "right"]);
  await eventually(() => plasma.ok(["move", x + 230, y + height + 2, "--window", "X pad"]));
  await plasma.ok(["key", "Escape"]);
}

export async function xTitleBar(plasma: Plasma) {
  const xterm = plasma.spawn(["xterm", "-T", "Framed"]);
  await using _xterm = closing(plasma, xterm);
  await activeWindow(plasma, "Framed");
  await plasma.ok(["window", "move", "Framed", "--x", 100, "--y", 120]);
  const corner = async () => (await plasma.witness(["xwininfo", "-name", "Framed"])).match(/(?<=Absolute.*: +)\d+/g);
  // Xwayland's screen is in real pixels.
  await becomes(corner, ["200", "240"]);
  assert(!(await plasma.witness(["xprop", "-name", "Framed", "_NET_FRAME_EXTENTS"])).includes("0, 0, 0, 0"));
}

export async function borrowedPid(plasma: Plasma) {
  const bystander = plasma.spawn(["sleep", "600"]);
  await using pad = await openTargetPad(plasma, "Sandboxed", { GDK_BACKEND: "x11" });
  // An app in a sandbox, or on another machine, writes the pid that it has there.
  const property = ["-f", "_NET_WM_PID", "32c", "-set", "_NET_WM_PID", String(bystander.pid)];
  await plasma.witness(["xprop", "-name", "Sandboxed", ...property]);
  const { windows: [{ pid }] } = await plasma.json(["windows", "Sandboxed"]);
  await plasma.run(["window", "kill", "Sandboxed"]);
  await eventually(() => pad.process.hasEnded() || bystander.hasEnded());
  assertEquals([pid, bystander.hasEnded()], [pad.process.pid, false]);
  await bystander.stop();
}

export async function layouts(plasma: Plasma) {
  await using pad = await openTargetPad(plasma);
  await plasma.call("org.kde.keyboard", "/Layouts", "org.kde.KeyboardLayouts.setLayout", "uint32:1");
  await plasma.ok(["type", "old"]);
  await plasma.ok(["key", "ctrl+a"]);
  await plasma.ok(["type", "Жук, z"]);
  await becomes(() => pad.state().text, "Жук, z");
  await plasma.fails(9, ["key", "z"]);

  await plasma.witness(["setxkbmap", "us"]);
  await plasma.ok(["type", "y"]);
  await becomes(() => pad.state().text, "Жук, zy");
  assertStringIncludes((await plasma.fails(9, ["key", "ctrl+z"])).message, "not known");
}

/** One server makes all the calls, since KWin 5.27 takes seconds over each new connection of a large program. */
export async function fakeInputAndRestart(plasma: Plasma) {
  const mcp = await startMcp(plasma, ["--yield-ms", "0"]);
  {
    await using pad = await openTargetPad(plasma);
    await plasma.ok(["window", "move", "Target pad", "--x", 900, "--y", 100]);
    const [x, y] = cornerOf({ ...pad.window.geometry, x: 900, y: 100 });
    await mcp.ok("click", { x: x + 11, y });
    await mcp.ok("scroll", { x, y, dy: 2 });
    await mcp.ok("type_text", { text: "Hi ğ" });
    await mcp.ok("press_key", { key: "Caps_Lock" });
    await mcp.ok("type_text", { text: "aB" });
    await becomes(() => [pad.state().hits, pad.state().wheel, pad.state().text], [
      [[11, 0]],
      ["down", "down"],
      "Hi ğaB",
    ]);
  }
  await plasma.compositor.stop();
  assert((await mcp.fails(9, "list_windows")).includes("KWin"));
  await plasma.startCompositor();
  await using pad = await openTargetPad(plasma);
  await mcp.ok("type_text", { text: "again" });
  await becomes(() => pad.state().text, "again");
}
