import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { centre } from "../../../backends/geometry.ts";
import { startForm } from "../../support/form.ts";
import type { Gnome } from "../../support/gnome.ts";
import { becomes, eventually } from "../../support/sandbox.ts";
import { activeWindow, closing, lookForTarget, openTargetPad } from "../contract/rig.ts";

export async function extensionCheck(gnome: Gnome) {
  const { checks, ready } = await gnome.json(["doctor"]);
  assert(ready);
  return checks.find(({ name }: { name: string }) => name === "extension");
}

export async function picturesAndPointer(gnome: Gnome) {
  await using pad = await openTargetPad(gnome);
  assertEquals(pad.window.pid, pad.process.pid);
  const { red } = await lookForTarget(gnome);
  await gnome.ok(["click", red.x + 11, red.y + 2]);
  await becomes(() => pad.state().hits, [[11, 2]]);

  for (const args of [["screenshot", "pad.png"], ["click", 5, 5, "--relative"]]) {
    assertStringIncludes((await gnome.fails(9, [...args, "--window", "Target pad"])).message, "does not say where");
  }

  // Where a guard cannot tell which window is there, a lock and a pattern of the user's refuse.
  const { x, y } = centre(red);
  await gnome.fails(4, ["click", x, y, "--expect-title", "Target pad"]);
  using config = new DisposableStack();
  config.defer(() => gnome.configure(""));
  gnome.configure('[forbidden]\nwindows = ["vault"]\n');
  await gnome.fails(10, ["click", x, y]);
  await gnome.fails(10, ["screenshot", "all.png"]);
  assertStringIncludes((await gnome.fails(9, ["window", "close", "Target pad"])).hint, "--gnome-extension");
  assertEquals(pad.state().hits.length, 1);
}

export async function formAndText(gnome: Gnome) {
  const form = await startForm(gnome);
  await using _form = closing(gnome, form.process);
  await activeWindow(gnome, "Form");
  await gnome.ok(["clipboard", "set", "kept"]);
  await gnome.ok(["type", "Zoë 漢\tzy@example.org", "--window", "Form"]);
  await gnome.ok(["click-element", "button:Submit"]);
  await becomes(() => form.state().submitted, { name: "Zoë 漢", email: "zy@example.org", password: "", terms: false });
  assertEquals(await gnome.witness(["wl-paste", "--no-newline"]), "kept");
}

export async function installing(gnome: Gnome) {
  const enabled = () => gnome.witness(["gsettings", "get", "org.gnome.shell", "enabled-extensions"]);
  await gnome.set("org.gnome.shell", "enabled-extensions", `["it's@mine"]`);
  assertMatch((await extensionCheck(gnome)).fix, /install --gnome-extension/);
  assertEquals((await gnome.json(["install", "--gnome-extension", "--dry-run"])).changes.length, 3);
  assertEquals(await enabled(), `["it's@mine"]`);
  await gnome.fails(17, ["install", "--gnome-extension"], { env: { GSETTINGS_BACKEND: "memory" } });
  await gnome.ok(["install", "--gnome-extension"]);
  assertEquals(await enabled(), `["it's@mine", 'ccdesk@ccdesk.local']`);
  assertEquals((await gnome.json(["install", "--gnome-extension"])).changes, []);
  assertEquals((await extensionCheck(gnome)).fix, "Log out and in.");
}

export async function uninstalling(gnome: Gnome) {
  await gnome.ok(["uninstall"]);
  assertEquals(await gnome.witness(["gsettings", "get", "org.gnome.shell", "enabled-extensions"]), `["it's@mine"]`);
  assertEquals([...Deno.readDirSync(`${gnome.env.HOME}/.local/share/gnome-shell/extensions`)], []);
  await eventually(async () => (await extensionCheck(gnome)).detail.startsWith("not installed"));
}
