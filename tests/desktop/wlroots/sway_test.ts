import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Selections } from "../../../backends/display/wayland/clipboard.ts";
import { pasteText } from "../../../backends/display/wayland/paste.ts";
import { chordArgs } from "../../../backends/display/wlroots/wtype.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { openPageOn } from "./page.ts";
import { startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";
import { startSway } from "../../support/sway.ts";
import { firstInput, HARD_TEXT } from "../contract/input.ts";
import {
  activeWindow,
  closing,
  look,
  lookForTarget,
  openEventPad,
  openTargetPad,
  openTextPad,
} from "../contract/rig.ts";

Deno.test("on two monitors with scales 1 and 1.5, one left of 0,0, a point in a picture is the point clicked", async () => {
  const config = `output HEADLESS-1 position 0 0
    output HEADLESS-2 resolution 1500x900 scale 1.5 position -1000 -100`;
  await using sway = await startSway({ config, monitors: 2 });
  assertEquals((await sway.json(["monitors"])).monitors.toSorted((a = { x: 0 }, b = a) => a.x - b.x), [
    { name: "HEADLESS-2", x: 0, y: 0, width: 1000, height: 600, scale: 1.5 },
    { name: "HEADLESS-1", x: 1000, y: 100, width: 1280, height: 800, scale: 1 },
  ]);
  await using pad = await openTargetPad(sway);
  for (const [index, x] of [100, 1400].entries()) {
    await sway.ok(["window", "resize", "Target pad", "--x", x, "--y", 200, "--width", 400, "--height", 300]);
    assertEquals((await sway.node("Target pad")).rect.x, x - 1000);
    const { red } = await lookForTarget(sway);
    await sway.ok(["click", red.x + 5, red.y + 6]);
    const [across, down] = await eventually(() => pad.state().hits[index]);
    // Shrinking by 1.5 blurs the square's edge by a pixel.
    assert(Math.abs(across - 5) + Math.abs(down - 6) <= 2 - 2 * index, `${across},${down}`);
  }
  await sway.fails(2, ["click", 1500, 50]);
  assertEquals((await look(sway, "--region", "1200,0,50,50")).colourAt(9, 9), [0, 0, 0]);
});

Deno.test("a seat with no keyboard or mouse loses no first click or key", async () => {
  await using desktop = await startSway({ person: false });
  await firstInput({ desktop }, 10);
  // Its own keyboard's coming is no person at work.
  await using pad = await openTargetPad(desktop);
  for (const command of ["type", "key"]) await desktop.ok([command, "x", "--agent", "ann", "--yield-ms", 300]);
  await becomes(() => pad.state().text, "xx");
});

Deno.test("sway", async (t) => {
  await using sway = await startSway({ xwayland: true });

  await t.step("restores a tile that was moved, maximized and minimized", async () => {
    await using _first = await openTargetPad(sway, "First");
    await using _second = await openTargetPad(sway, "Second");
    const seen = async () => {
      const { type, workspace, visible, rect } = await sway.node("Second");
      return [type, workspace, visible, rect.width];
    };
    await sway.ok(["window", "maximize", "Second"]);
    assertEquals(await seen(), ["floating_con", "1", true, 1280]);
    await sway.ok(["window", "minimize", "Second"]);
    assertEquals((await seen()).slice(1, 3), ["__i3_scratch", false]);
    await sway.ok(["window", "restore", "Second"]);
    assertEquals(await seen(), ["con", "1", true, 640]);

    await sway.ok(["window", "send", "Second", "--workspace", 3]);
    await sway.ok(["window", "minimize", "Second"]);
    await sway.ok(["activate", "Second"]);
    assertEquals(await seen(), ["con", "3", true, 1280]);
    await sway.ok(["workspace", "view", 1]);
    assertEquals((await seen())[2], false);
    await sway.fails(17, ["workspace", "count", 2]);
  });

  await t.step("gives a click to the tab on show, and an agent's keys to its dialog", async () => {
    await using hidden = await openTargetPad(sway, "Hidden");
    await sway.command("layout tabbed");
    const form = await startForm(sway);
    await using _form = closing(sway, form.process);
    const [x, y] = form.middleOf("Later");
    const { geometry } = await activeWindow(sway, "Form");
    assertEquals((await sway.json(["click", geometry.x + x, geometry.y + y])).window.title, "Form");
    await becomes(() => [form.state().pressed, hidden.state().hits], [["Later"], []]);
    const agent = ["--agent", "tests", "--yield-ms", 0];
    await sway.ok(["click-element", "button:Ask", "--window", "Form", ...agent]);
    await activeWindow(sway, "Question");
    await sway.ok(["type", "yes\n", ...agent]);
    await becomes(() => form.state().answer, "yes");
    await sway.command("layout splith");
  });

  await t.step("lets go of a held key when it is stopped or killed, and sends no other", async () => {
    await using pad = await openEventPad(sway);
    for (const [index, signal] of (["SIGTERM", "SIGKILL"] as const).entries()) {
      const before = pad.events("key-press").length;
      const holding = sway.start(["key", "Down", "--hold-ms", 9000]);
      await eventually(() => pad.events("key-press").length > before);
      holding.kill(signal);
      await becomes(() => pad.events("key-release").map(({ key }) => key), Array(index + 1).fill("Down"), 5000);
    }
    assertEquals(pad.events("key-press")[0].keycode, 116);
  });

  await t.step("runs sway's own shortcuts, bound by name or by code", async () => {
    await sway.command("bindsym Mod4+Shift+g workspace 7; bindcode Mod4+43 workspace 1");
    const current = async () => JSON.parse(await sway.witness(["swaymsg", "-t", "get_outputs"]))[0].current_workspace;
    await sway.ok(["key", "super+shift+g"]);
    await becomes(current, "7");
    await sway.ok(["key", "super+h"]);
    await becomes(current, "1");
  });

  await t.step("types exact text into Qt, GTK 4 and Xwayland", async () => {
    for (const [toolkit, env] of [["qt", {}], ["gtk4", {}], ["gtk3", { GDK_BACKEND: "x11" }]] as const) {
      await using pad = await openTextPad(sway, toolkit, env);
      await sway.ok(["type", HARD_TEXT]);
      await becomes(pad.text, HARD_TEXT);
    }
  });

  await t.step("gives true boxes for an Xwayland app, which --backend x11 sees alone", async () => {
    await using _native = await openTargetPad(sway, "Native");
    await using pad = await openTargetPad(sway, "Old", { GDK_BACKEND: "x11" });
    await sway.ok(["click-element", "Target", "--button", "right"]);
    await becomes(() => pad.state().hits, [[6, 6]]);
    const { windows } = await sway.json(["windows", "--backend", "x11"]);
    assertEquals(windows.map(({ title = "" }) => title), ["Old"]);
  });

  await t.step("a paste puts a picture back on the clipboard, also when it fails", async () => {
    await using pad = await openTextPad(sway);
    const [selections, picture] = [new Selections(sway.env), Uint8Array.of(137, 80, 78, 71, 0, 255)];
    await selections.write("clipboard", { type: "image/png", bytes: picture }, NEVER_ABORTED);
    const failure = await pasteText(selections, "🐸", null, async (chord) => {
      await sway.witness(["wtype", ...chordArgs(chord)]);
      await becomes(pad.text, "🐸");
      throw new Error("stopped");
    }, NEVER_ABORTED).catch(String);
    assertEquals(failure, "Error: stopped");
    assertEquals((await sway.exec(["wl-paste", "--type", "image/png"])).bytes, picture);
    assertEquals((await sway.exec(["wl-paste", "--primary"])).code, 1);
  });

  await t.step("Chromium starts after ccdesk has typed, and takes any text", async () => {
    await sway.ok(["key", "F5"]);
    await using page = await openPageOn(sway);
    await sway.ok(["type", "é α # 🐸 ğ€ж ßüö çş ÿ漢字 ñ"]);
    await page.shows("é α # 🐸 ğ€ж ßüö çş ÿ漢字 ñ");
  });

  await t.step("names the program that is missing", async () => {
    const env = { PATH: `${sway.dir}/nothing` };
    assertStringIncludes((await sway.fails(9, ["screenshot", "x.png"], { env })).message, "grim");
    assertStringIncludes((await sway.fails(9, ["type", "x"], { env })).message, "wtype");
    const failing = async (options = {}) => {
      const { checks } = JSON.parse((await sway.run(["doctor", "--json"], options)).stdout);
      const ofDesktop = /^(capture|pointer|keyboard|windows|workspaces|monitors|clipboard|damage|idle)$/;
      return checks.filter(({ name = "", ok = true }) => ofDesktop.test(name) && !ok).map(({ name = "" }) => name);
    };
    assertEquals([await failing(), await failing({ env })], [[], ["capture", "keyboard", "clipboard"]]);
  });

  await t.step("an MCP server says that sway has gone, and finds the next one", async () => {
    const mcp = await startMcp(sway, ["--yield-ms", "0"]);
    await mcp.ok("list_windows");
    kill(sway.compositor.pid);
    await sway.compositor.stop();
    assertMatch(await mcp.fails(9, "list_windows"), /compositor/);
    await sway.open({});
    await using pad = await openTargetPad(sway, "Again");
    await mcp.ok("type_text", { text: "back", window: "Again" });
    await becomes(() => pad.state().text, "back");
  });

  await t.step("a lock screen gets no input, and is not shown", async () => {
    await using pad = await openTargetPad(sway);
    const locker = sway.spawn(["swaylock"]);
    await eventually(async () => !(await sway.node("Target pad")).focused);
    for (const call of [["type", "x"], ["click", 10, 10], ["screenshot", "x.png"]]) {
      assertEquals((await sway.fails(9, call)).message, "The desktop is locked");
    }
    await locker.stop();
    assertEquals(pad.state().text, "");
  });
});
