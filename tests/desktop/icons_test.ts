import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { centre, contains, pad } from "../../backends/geometry.ts";
import { regionOf, startBoard, startIconSheet } from "../fixtures/pictures.ts";
import { startDesktop } from "../support/desktop.ts";
import { becomes } from "../support/sandbox.ts";

const ICON = "zoom-in-symbolic";

Deno.test("a saved icon is clicked among its look-alikes, tinted and at twice the size", async () => {
  await using desktop = await startDesktop({ size: "1920x1080" });
  await desktop.ok(["move", 0, 0]);
  const plain = await startIconSheet(desktop);
  await desktop.ok(["wait-idle", "--settle-ms", 200]);
  await desktop.ok(["icon", "save", "Zoom", "--region", regionOf(pad(plain.boxOf(ICON), 3))]);
  const { matches } = await desktop.json(["find", "--icon", "zoom"]);
  assertEquals(matches.map(({ box, score }) => [box, score]), [[pad(plain.boxOf(ICON), 3), 1]]);
  await plain.process.stop();
  await desktop.fails(6, ["click-element", "icon:zoom", "--timeout", "100ms"]);

  for (const [options, env] of [[["hover"], {}], [[], { GDK_SCALE: "2" }]]) {
    const sheet = await startIconSheet(desktop, options, env);
    await desktop.ok(["expect", "--element", "icon:zoom"]);
    await desktop.ok(["click-element", "icon:zoom"]);
    await becomes(() => sheet.state().clicked, [ICON]);
    await sheet.process.stop();
  }
});

const REDRAWN = {
  "its theme": ["Tango", "zoom-fit-best"],
  "a theme that lacks the saved size": ["Adwaita", "zoom-out"],
  "GTK itself": ["Adwaita", "gtk-select-color"],
};

Deno.test("a saved icon is clicked at twice the size, where that has other artwork", async (test) => {
  await using desktop = await startDesktop({ size: "1920x1080" });
  for (const [source, [theme, name]] of Object.entries(REDRAWN)) {
    await test.step(`from ${source}`, async () => {
      await desktop.ok(["move", 1919, 0]);
      const options = ["colour", `theme=${theme}`, `with=${name}`];
      const plain = await startIconSheet(desktop, options);
      await desktop.ok(["wait-idle", "--settle-ms", 200]);
      await desktop.ok(["icon", "save", name, "--region", regionOf(pad(plain.boxOf(name), 3))]);
      await plain.process.stop();

      const doubled = await startIconSheet(desktop, options, { GDK_SCALE: "2" });
      await desktop.ok(["click-element", `icon:${name}`, "--timeout", 20]);
      await becomes(() => doubled.state().clicked, [name]);
      await doubled.process.stop();
    });
  }
});

Deno.test("icons are listed, replaced and removed; files and colours are found; bad ones are refused", async () => {
  await using desktop = await startDesktop();
  await startBoard(desktop, 300, 100);
  const target = { x: 400, y: 120, width: 12, height: 12 };
  const boxes = async (...args: string[]) => (await desktop.json(["find", ...args])).matches.map(({ box }) => box);
  assertEquals(await boxes("--color", "#FA0505"), [target]);
  await desktop.fails(6, ["find", "--color", "#fa0505", "--tolerance", "4", "--timeout", "100ms"]);

  const region = regionOf(pad(target, 4));
  await desktop.ok(["screenshot", "--region", region, "target.png"]);
  assert(contains(target, centre((await boxes("--icon", "target.png"))[0])));
  assertEquals((await desktop.json(["icon", "save", "dot", "--region", region])).replaced, false);
  assertEquals((await desktop.json(["icon", "save", "DOT", "--region", region])).replaced, true);
  assertStringIncludes((await desktop.fails(1, ["icon", "save", "dot", "--region", regionOf(target)])).message, "flat");
  await desktop.fails(1, ["icon", "save", "../dot", "--region", region]);
  await desktop.fails(1, ["icon", "save", "dot"]);
  await desktop.fails(10, ["--read-only", "icon", "remove", "dot"]);
  assertEquals((await desktop.fails(1, ["find", "--icon", "dott"])).hint, "Did you mean dot?");
  assertEquals(await boxes("--icon", "dot"), [pad(target, 4)]);

  desktop.write("cut.png", Deno.readFileSync(`${desktop.dir}/target.png`).subarray(0, 60));
  assertStringIncludes((await desktop.fails(1, ["find", "--icon", "cut.png"])).message, "cut short");
  await desktop.ok(["screenshot", "whole.png"]);
  assertStringIncludes((await desktop.fails(1, ["find", "--icon", "whole.png"])).message, "limit");

  assertEquals((await desktop.json(["icon", "list"])).icons.map(({ name }) => name), ["dot"]);
  await desktop.ok(["icon", "remove", "dot"]);
  assertEquals((await desktop.json(["icon", "list"])).icons, []);
});
