import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { centre } from "../../../backends/geometry.ts";
import type { Gnome } from "../../support/gnome.ts";
import type { Mcp } from "../../support/mcp.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { HARD_TEXT } from "../contract/input.ts";
import { activeWindow, look, lookForTarget, openEventPad, openTargetPad, openTextPad } from "../contract/rig.ts";

const KEY = { escape: 1, s: 31, alt: 56, capsLock: 58 };

export async function xwayland(gnome: Gnome) {
  {
    await using pad = await openTargetPad(gnome, "X pad", gnome.xwaylandEnv());
    const { red } = await lookForTarget(gnome);
    const { elements } = await gnome.json(["tree", "X pad"]);
    assertEquals(elements.find(({ name }: { name: string }) => name === "Target").box, red);
    await gnome.ok(["click", red.x + 2, red.y + 9, "--window", "X pad"]);
    await becomes(() => pad.state().hits, [[2, 9]]);
  }
  {
    // Mutter draws this one's title bar.
    using undo = new DisposableStack();
    undo.defer(() => Object.keys(gnome.xwaylandEnv()).forEach((name) => delete gnome.env[name]));
    Object.assign(gnome.env, gnome.xwaylandEnv());
    await using pad = await openEventPad(gnome);
    await gnome.ok(["click", 7, 8, "--relative", "--window", "Event pad"]);
    await becomes(() => pad.events("button-press").map(({ x, y }) => [Math.floor(x), Math.floor(y)]), [[7, 8]]);
  }
  // It has no line to the Shell's input method, so this is the paste.
  await using pad = await openTextPad(gnome, "gtk3", gnome.xwaylandEnv());
  await gnome.ok(["clipboard", "set", "kept"]);
  {
    // As on a crowded machine, Xwayland gets a turn only now and then.
    const children = await gnome.witness(["ps", "-o", "pid=,comm=", "--ppid", String(gnome.shell.pid)]);
    const pid = Number(children.match(/(\d+) Xwayland/)![1]);
    const turns = `while kill -STOP ${pid}; do sleep 0.03; kill -CONT ${pid}; sleep 0.0003; done`;
    const starving = gnome.spawn(["sh", "-c", turns]);
    await using undo = new AsyncDisposableStack();
    undo.defer(() => starving.stop().then(() => Deno.kill(pid, "SIGCONT")));
    await gnome.ok(["type", HARD_TEXT]);
  }
  await becomes(pad.text, HARD_TEXT);
  assertEquals(await gnome.witness(["wl-paste", "--no-newline"]), "kept");
}

export async function layoutsAndCapsLock(gnome: Gnome) {
  await using pad = await openTextPad(gnome, "gtk4");
  await using undo = new AsyncDisposableStack();
  await gnome.personTaps(KEY.capsLock);
  await gnome.ok(["type", "Caps 1 "]);
  await gnome.personTaps(KEY.capsLock);

  // Keys and committed text take turns, and neither may overtake the other.
  const mixed = "ab\né\n".repeat(8);
  await gnome.ok(["type", mixed]);

  undo.defer(() => gnome.set("org.gnome.desktop.input-sources", "sources", "[('xkb', 'us')]"));
  await gnome.set("org.gnome.desktop.input-sources", "sources", "[('xkb', 'ru')]");
  await eventually(async () => (await gnome.call("local.ccdesk.Shell", "Seat", "say", "null", []))[0].includes('"ru"'));
  await gnome.ok(["type", "Жук\nand Latin"]);
  await gnome.ok(["key", "ctrl+a", "ctrl+c", "ctrl+End", "ctrl+v"]);
  await gnome.fails(9, ["key", "ğ"]);
  await becomes(pad.text, `Caps 1 ${mixed}Жук\nand Latin`.repeat(2));
}

export async function secondMonitor(gnome: Gnome) {
  await using pad = await openTargetPad(gnome);
  await using undo = new AsyncDisposableStack();
  undo.defer(() => gnome.scaleMonitors(1, 1));
  await gnome.scaleMonitors(1, 1.5);
  const { monitors: [, second] } = await gnome.json(["monitors"]);
  assertEquals(second, { name: second.name, x: 1000, y: 0, width: 800, height: 600, scale: 1.5 });
  await gnome.ok(["window", "move", "Target pad", "--x", 1200, "--y", 100]);
  const { red } = await lookForTarget(gnome);
  assert(red.x > 1200);
  await gnome.ok(["click", red.x + 1, red.y + 10]);
  await becomes(() => pad.state().hits, [[1, 10]]);
  await gnome.fails(2, ["click", 1200, 650]);
  // New windows open on the monitor that has the pointer.
  await gnome.ok(["move", 10, 100]);
}

export async function overviewAndWorkspaces(gnome: Gnome) {
  await using pad = await openTargetPad(gnome, "Vault");
  const { x, y } = centre((await lookForTarget(gnome)).red);
  await using undo = new AsyncDisposableStack();
  undo.defer(() => gnome.showOverview(false));
  await gnome.showOverview(true);
  await gnome.fails(4, ["type", "lost", "--expect-title", "Vault"]);
  await gnome.fails(4, ["click", x, y, "--expect-title", "Vault"]);
  const preview = centre((await lookForTarget(gnome)).red);
  undo.defer(() => gnome.configure(""));
  gnome.configure('[forbidden]\nwindows = ["vault"]\n');
  assertEquals((await look(gnome)).colourAt(preview.x, preview.y), [0, 0, 0]);
  gnome.configure("");

  await gnome.ok(["type", "found", "--window", "Vault"]);
  await gnome.ok(["workspace", "view", 2]);
  await becomes(() => pad.state().active, false);
  await gnome.ok(["type", " again", "--window", "Vault"]);
  await becomes(() => [pad.state().text, pad.state().hits], ["found again", []]);
}

export async function locked(gnome: Gnome, mcp: Mcp) {
  await using pad = await openTargetPad(gnome);
  await mcp.ok("type_text", { text: "a", window: "Target pad" });
  await gnome.lock(true);
  try {
    for (const args of [["type", "x"], ["screenshot", "locked.png"]]) {
      assertStringIncludes((await gnome.fails(9, args)).message, "locked");
    }
    assertStringIncludes(await mcp.fails(9, "type_text", { text: "x" }), "locked");
  } finally {
    await gnome.lock(false);
  }
  await eventually(async () => (await gnome.run(["workspace", "list"])).code === 0);
  await mcp.ok("type_text", { text: "b", window: "Target pad" });
  await becomes(() => pad.state().text, "ab");
}

export async function stopButton(gnome: Gnome, mcp: Mcp) {
  await using pad = await openTargetPad(gnome);
  await mcp.ok("type_text", { text: "a", window: "Target pad" });
  const { colourAt } = await look(gnome);
  const isOrange = ([red, , blue]: number[]) => red > 180 && blue < 60;
  const x = Array.from({ length: 1000 }, (_, index) => index).find((each) => isOrange(colourAt(each, 15)))!;
  // It stops the session that plays the person too.
  await gnome.personClicks({ x: x + 20, y: 15 }).catch(() => {});
  await eventually(() => gnome.personTaps(42).then(() => false, () => true));
  await gnome.plugInDevices();
  assertStringIncludes(await mcp.fails(10, "type_text", { text: "x" }), "ended ccdesk's control");
  await mcp.ok("type_text", { text: "b", window: "Target pad" });
  await becomes(() => pad.state().text, "ab");
}

export async function portal(gnome: Gnome) {
  await using _portal = await gnome.startPortal("gnome");
  await using pad = await openTargetPad(gnome);
  const { red } = await lookForTarget(gnome);
  const env = { CCDESK_GNOME_PORTAL: "1" };
  const steps = JSON.stringify([{ tool: "click", x: red.x + 5, y: red.y + 6 }, { tool: "type_text", text: "1 Zé" }]);
  const ask = async (answer: (dialog: string) => Promise<void>) => {
    const call = gnome.start(["batch", "-"], { env, stdin: steps });
    const isDialog = ({ title }: { title: string }) => /^Remote desktop$/i.test(title);
    const { title } = await eventually(async () => (await gnome.json(["windows"])).windows.find(isDialog), 60_000);
    await answer((await activeWindow(gnome, title)).id);
    return await call.done;
  };
  assertEquals((await ask(() => gnome.personTaps(KEY.escape))).code, 10);
  const allowed = await ask(async (dialog) => {
    const { matches } = await eventually(() => gnome.json(["find", "remote interaction", "--ocr", "--window", dialog]));
    await gnome.personClicks(centre(matches[0].box));
    await gnome.personTaps(KEY.alt, KEY.s);
  });
  assertEquals(allowed.code, 0, allowed.stderr);
  await becomes(() => [pad.state().hits, pad.state().text], [[[5, 6]], "1 Zé"]);

  // Older portals give no token, and ask each time.
  const version = await gnome.witness(
    "gdbus call --session -d org.freedesktop.portal.Desktop -o /org/freedesktop/portal/desktop"
      .concat(" -m org.freedesktop.DBus.Properties.Get org.freedesktop.portal.RemoteDesktop version").split(" "),
  );
  if (version.includes("uint32 1>")) return;
  assertEquals(Deno.statSync(`${gnome.dir}/state/portal-gnome.json`).mode! & 0o777, 0o600);
  for (const text of ["2", "3"]) await gnome.ok(["type", text], { env });
  await becomes(() => pad.state().text, "1 Zé23");
}
