import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { type Desktop, startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { startAgent } from "./support.ts";

const MAGENTA = ["--cursor-color", "#f0f"];

/** Where the screen really shows magenta, as WxH+X+Y, or "" for nowhere. */
async function magenta(desktop: Desktop) {
  const only = ["-fill", "black", "+opaque", "#ff00ff", "-format", "%@", "info:"];
  await desktop.witness(["import", "-window", "root", "shown.png"]);
  const box = await desktop.witness(["convert", "shown.png", ...only]);
  return box.startsWith("0x0") ? "" : box;
}

/** A digest of the screen as ccdesk, in a process of its own, sees it. */
async function seen(desktop: Desktop) {
  await desktop.ok(["screenshot", "seen.png"]);
  return await desktop.witness(["identify", "-format", "%#", "seen.png"]);
}

/** A form in which nothing blinks or lights up under the pointer, on a patterned root. */
async function stillDesktop(options = {}) {
  const desktop = await startDesktop({ size: "640x480", ...options });
  desktop.write("home/.config/gtk-3.0/settings.ini", "[Settings]\ngtk-cursor-blink=0\ngtk-enable-animations=0\n");
  await desktop.witness(["xsetroot", "-mod", "5", "7", "-fg", "orange", "-bg", "navy"]);
  await desktop.witness(["xdotool", "mousemove", "0", "0"]);
  return desktop;
}

Deno.test("a drawn cursor shows, but takes no click and is no window, change, text or cover", async () => {
  await using desktop = await stillDesktop();
  const form = await startForm(desktop);
  const agent = await startAgent(desktop, "Zebra", ...MAGENTA);
  const [x, y] = form.middleOf("Submit");
  const label = form.state().boxes.Name;
  const windows = await desktop.json(["windows"]);
  await desktop.ok(["wait-idle", "--settle-ms", "200"]);
  const clean = await seen(desktop);
  await desktop.ok(["peek", "--real", "--out", "peek.png"]);

  // Over a label, the frame and the root, and half off the screen.
  const idle = desktop.start(["--json", "wait-change", "--from-now", "--timeout", "1500ms"]);
  for (const [x, y] of [[label.x - 75, label.y - 8], [90, 70], [400, 470], [630, 20], [label.x - 75, label.y - 8]]) {
    assertStringIncludes(await agent.ok("move", { x, y }), "screen_changed: false");
    assertStringIncludes(await magenta(desktop), `+${x + 1}+${y + 2}`);
    assertEquals(await seen(desktop), clean);
  }
  assertEquals(JSON.parse((await idle.done).stdout).changed, false);
  assertEquals((await desktop.json(["peek", "--real", "--out", "peek.png", "--if-changed"])).peeks[0].changed, false);
  const text = await desktop.ok(["read", "--ocr"]);
  assert(/\bName\b/.test(text) && !/zebra/i.test(text), text);
  assertEquals(await desktop.json(["windows"]), windows);

  await desktop.ok(["move", 500, 20]);
  assertEquals((await desktop.fails(7, ["wait-change", "--timeout", "400ms"])).since, "action");

  await agent.ok("move", { x: x - 20, y: y - 22 });
  await desktop.witness(["xdotool", "mousemove", `${x}`, `${y}`, "click", "1"]);
  await becomes(() => form.state().pressed, ["Submit"]);
  assertEquals((await desktop.json(["click", x, y])).window.title, "Form");
  await becomes(() => form.state().pressed, ["Submit", "Submit"]);

  // What changes under it is seen.
  const field = form.state().boxes.Name;
  await agent.ok("move", { x: field.x - 8, y: field.y - 8 });
  await desktop.ok(["set-value", "Name", "Paper"]);
  await eventually(async () => (await desktop.ok(["read", "--ocr"])).includes("Paper"));

  kill(agent.pid);
  await becomes(() => magenta(desktop), "");
  await seen(desktop);
});

for (const [name, depth, compositor] of [["at 16 bits", 16], ["under a compositor", 24, "xcompmgr"]] as const) {
  Deno.test(`overlapping cursors are left out of pictures ${name}, and go with their servers`, async () => {
    await using desktop = await stillDesktop({ depth });
    if (compositor) desktop.spawn([compositor]);
    await startForm(desktop);
    const agents = await Promise.all([
      startAgent(desktop, "a".repeat(32), ...MAGENTA),
      startAgent(desktop, "bob"),
    ]);
    await desktop.ok(["wait-idle", "--settle-ms", "200"]);
    const clean = await seen(desktop);
    await agents[0].ok("move", { x: 60, y: 90 });
    await agents[1].ok("move", { x: 95, y: 75 });
    await eventually(async () => await magenta(desktop) !== "");
    assertEquals(await seen(desktop), clean);
    await Promise.all(agents.map(({ client }) => client.close()));
    await becomes(() => magenta(desktop), "");
    assertStringIncludes(await desktop.witness(["xprop", "-root", "_CCDESK_CURSORS"]), "not found");
  });
}

Deno.test("--no-cursor draws none, and flags that cannot be met are refused", async () => {
  await using desktop = await startDesktop({ size: "320x200", wm: "none" });
  const shown = () => desktop.witness(["convert", "x:root", "-format", "%k", "info:"]);
  await (await startAgent(desktop, "ann", "--no-cursor")).ok("move", { x: 50, y: 50 });
  assertEquals(await shown(), "1");
  await (await startAgent(desktop, "bob")).ok("move", { x: 50, y: 50 });
  assertEquals(await shown(), "3");

  for (
    const flags of [["--own-pointer"], MAGENTA, ["--agent", "a", "--no-cursor", ...MAGENTA], ["--cursor-color", "x"]]
  ) {
    const { code, stderr } = await desktop.run(["mcp", ...flags]);
    assertEquals(code, 1, stderr);
  }
});
