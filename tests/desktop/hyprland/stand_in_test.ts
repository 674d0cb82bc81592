// Hyprland needs a GPU. These tests show that ccdesk says what its source expects; real_hyprland.ts tries a real one.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { exists } from "../../../backends/os/files.ts";
import { StandInHyprland } from "./stand_in.ts";

for (const dialect of ["lua", "words"] as const) {
  Deno.test(`windows are arranged on a Hyprland that dispatches by ${dialect}`, async () => {
    await using hyprland = new StandInHyprland(dialect);
    const [editor] = hyprland.clients;
    const seen = () => [editor.workspace.name, editor.floating, ...editor.at, ...editor.size];
    await hyprland.ok(["window", "resize", "Editor", "--x", 20, "--y", 100, "--width", 500]);
    assertEquals(seen(), ["1", true, -80, 150, 500, 1050]);
    await hyprland.ok(["window", "maximize", "Editor"]);
    assertEquals(seen(), ["1", true, -100, 80, 1920, 1050]);
    await hyprland.ok(["window", "send", "Editor", "--workspace", 4]);
    await hyprland.ok(["window", "minimize", "Editor"]);
    assertEquals([editor.workspace.name, hyprland.workspace.id], ["special:ccdesk-minimized", 1]);
    await hyprland.ok(["window", "restore", "Editor"]);
    assertEquals(seen(), ["4", false, -100, 80, 960, 1050]);

    await hyprland.ok(["window", "fullscreen", "Editor"]);
    assertEquals(hyprland.clients.map(({ fullscreen }) => fullscreen), [2, 0]);
    await hyprland.ok(["window", "restore", "Editor"]);
    await hyprland.ok(["activate", "Editor"]);
    assertEquals([editor.fullscreen, hyprland.active, hyprland.workspace.id], [0, "0xa1", 4]);
    await hyprland.ok(["workspace", "view", 1]);
    await hyprland.ok(["window", "close", "Mail"]);
    assertEquals([hyprland.clients, hyprland.workspace.id], [[editor], 1]);
  });
}

Deno.test("on Hyprland, the guards see panels, launchers, a locked pointer and the lock screen", async () => {
  await using hyprland = new StandInHyprland("lua");
  // As after a restart.
  hyprland.env.HYPRLAND_INSTANCE_SIGNATURE = "gone";
  const { windows } = await hyprland.json(["windows"]);
  assertEquals(windows.map(({ id = "", geometry = {} }) => [id, geometry]), [
    ["0xb2", { x: 960, y: 30, width: 960, height: 1050 }],
    ["0xa1", { x: 0, y: 30, width: 960, height: 1050 }],
  ]);
  await hyprland.ok(["click", 1000, 500, "--expect-title", "Mail"]);
  await hyprland.fails(4, ["click", 1000, 10, "--expect-title", "Mail"]);

  hyprland.layers.push({ ...hyprland.layers[0], address: "0xd4", x: 800, y: 400, w: 400, h: 300, namespace: "rofi" });
  await hyprland.fails(3, ["click", 1000, 500, "--window", "Mail"]);
  await hyprland.fails(3, ["type", "x", "--window", "Mail"]);
  hyprland.layers.pop();

  hyprland.isPointerLocked = true;
  await hyprland.fails(2, ["click", 1200, 700]);
  hyprland.locked = true;
  assertEquals((await hyprland.fails(9, ["click", 1000, 500])).message, "The desktop is locked");
  assertEquals(hyprland.presses, [{ x: 900, y: 550 }]);
});

Deno.test("on Hyprland, a lock that comes part way into a text stops it", async () => {
  await using hyprland = new StandInHyprland("lua");
  const runs = `${hyprland.dir}/runs`;
  Deno.chmodSync(hyprland.write("bin/wtype", `#!/bin/sh\necho run >>${runs}\n`), 0o755);
  hyprland.env.PATH = `${hyprland.dir}/bin:${hyprland.env.PATH}`;
  Object.defineProperty(hyprland, "locked", { get: () => exists(runs) });
  assertStringIncludes((await hyprland.fails(9, ["type", "one\ntwo\n"])).message, "The desktop is locked");
  assertEquals(Deno.readTextFileSync(runs), "run\n");
});

Deno.test("on Hyprland, a drag whose pointer is kept from its end is an error", async () => {
  await using hyprland = new StandInHyprland("lua");
  await hyprland.ok(["drag", 1000, 500, 1200, 600, "--duration-ms", 0]);
  Object.defineProperty(hyprland, "isPointerLocked", { get: () => hyprland.presses.length > 1 });
  const { message } = await hyprland.fails(2, ["drag", 1000, 500, 1200, 600, "--duration-ms", 0]);
  assertEquals(message, "The drag stopped at 1000,500, not at 1200,600");
});
