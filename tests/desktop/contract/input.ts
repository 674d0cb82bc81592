import { assertEquals } from "@std/assert";
import { centre } from "../../../backends/geometry.ts";
import { becomes } from "../../support/sandbox.ts";
import { lookForTarget, openEventPad, openTargetPad, openTextPad, type Rig } from "./rig.ts";

/** Capitals, dead keys of several layouts, three other scripts, an emoji, and more kinds of letter than one keymap holds. */
export const HARD_TEXT = "yz YZ/'@ Spaß ÀÉ ^a `o ğı Жж 漢字 🙂\tand\nthe quick brown fox";

export async function pointer({ desktop }: Rig) {
  await using pad = await openEventPad(desktop);
  const { geometry } = pad.window;
  // From the bottom, since a window's own title bar may be part of its content.
  const at = (x: number, y: number) => [geometry.x + x, geometry.y + geometry.height - 300 + y];
  const presses = () =>
    pad.events("button-press").map(({ button, x, y, held }) => [button, Math.floor(x), Math.floor(y), ...held]);
  await desktop.ok(["click", ...at(10, 20), "--button", "right"]);
  await desktop.ok(["click", ...at(200, 100), "--hold", "ctrl+shift"]);
  await desktop.ok(["click", ...at(300, 200), "--count", 2]);
  await becomes(presses, [[3, 10, 20], [1, 200, 100, "ctrl", "shift"], [1, 300, 200], [1, 300, 200]]);
  await becomes(() => [pad.events("2button-press").length, pad.events("button-release").length], [1, 4]);

  await desktop.ok(["drag", ...at(500, 70), ...at(500, 230)]);
  await becomes(() => pad.events("drop").map(({ text }) => text), ["parcel"]);
}

export async function wheel({ desktop }: Rig) {
  await using pad = await openTargetPad(desktop);
  const { x, y } = centre((await lookForTarget(desktop)).red);
  await desktop.ok(["scroll", x, y, "--dy", 3]);
  await desktop.ok(["scroll", x, y, "--dx=-1", "--dy=-1"]);
  await becomes(() => pad.state().wheel, ["down", "down", "down", "up", "left"]);
}

export async function menu({ desktop }: Rig) {
  await using pad = await openTargetPad(desktop);
  await desktop.ok(["menu", "Target pad", "Tools", "Mark"]);
  await becomes(() => pad.state().marks, 1);

  // GTK ignores a click in a menu's first half second, unless the pointer has moved over it.
  const { elements } = await desktop.json(["tree", "Target pad"]);
  const { x, y, height } = elements.find(({ name }: { name: string }) => name === "Tools").box;
  const steps = [
    { tool: "click", x: x + 30, y: y + 5 },
    { tool: "wait", seconds: 0.2 },
    { tool: "wait_for", element: "Mark" },
    { tool: "click", x: x + 30, y: y + height + 13 },
  ];
  await desktop.ok(["batch", "-"], { stdin: JSON.stringify(steps) });
  await becomes(() => pad.state().marks, 2);
}

export async function keys({ desktop }: Rig) {
  {
    await using pad = await openEventPad(desktop);
    const seen = (type: string) => pad.events(type).filter(({ key }) => !/^(Control|Shift|Alt|Meta)_/.test(key));
    await desktop.ok(["key", "F5", "ctrl+z", "shift+y", "alt+Left", "shift+Tab", "shift+End"]);
    await desktop.ok(["key", "Down", "--repeat", 2]);
    const pressed = () => seen("key-press").map(({ key, held }) => [...held, key].join("+"));
    await becomes(pressed, ["F5", "ctrl+z", "shift+Y", "alt+Left", "shift+ISO_Left_Tab", "shift+End", "Down", "Down"]);
    await becomes(() => seen("key-release").length, 8);
  }
  // A key can arrive and still run no binding.
  await using pad = await openTextPad(desktop);
  await desktop.ok(["type", "abc"]);
  // ctrl+shift+a drops the selection.
  await desktop.ok(["key", "Left", "BackSpace", "ctrl+a", "ctrl+c", "ctrl+shift+a", "ctrl+v"]);
  await becomes(pad.text, "acac");
}

export async function typing(rig: Rig) {
  const { desktop } = rig;
  await using pad = await openTextPad(desktop);
  await desktop.ok(["clipboard", "set", "kept"]);
  await desktop.ok(["type", HARD_TEXT], { env: { LC_ALL: "C" } });
  await becomes(pad.text, HARD_TEXT);
  assertEquals(await rig.readClipboard(), "kept");
}

export async function firstInput({ desktop }: Pick<Rig, "desktop">, count = 50) {
  await using pad = await openEventPad(desktop);
  const { x, y, height } = pad.window.geometry;
  const calls = Array.from({ length: count }, (_, index) => index);
  for (const index of calls) {
    await desktop.ok(["click", x + 7 * index, y + height - 100]);
    await desktop.ok([index % 2 ? "type" : "key", "x"]);
  }
  await becomes(() => pad.events("button-press").map((event) => Math.floor(event.x) / 7), calls);
  await becomes(() => pad.events("key-press").filter(({ key }) => key === "x").length, count);
}

export async function clipboard(rig: Rig) {
  const { desktop } = rig;
  const text = "-n é🙂\n\tsecond line";
  await using pad = await openTextPad(desktop);
  await desktop.ok(["clipboard", "set", "-"], { stdin: text });
  assertEquals(await rig.readClipboard(), text);
  await desktop.ok(["key", "ctrl+v"]);
  await becomes(pad.text, text);
  await desktop.ok(["type", "!"]);
  await desktop.ok(["key", "ctrl+a", "ctrl+c"]);
  await becomes(async () => (await desktop.json(["clipboard", "get"])).text, `${text}!`);
}

export async function verbs({ desktop }: Rig) {
  await using pad = await openEventPad(desktop);
  await desktop.ok(["drag", "--from", "Source", "--to", "Target"]);
  const steps = [{ tool: "move", element: "Source" }, { tool: "click", down: true }, {
    tool: "move",
    element: "Target",
  }, { tool: "click", up: true }];
  await desktop.ok(["batch", "--steps", JSON.stringify(steps)]);
  await becomes(() => pad.events("drop").length, 2);

  const holding = [{ tool: "key", key: "ctrl", down: true }, { tool: "key", key: "b" }, {
    tool: "key",
    key: "ctrl",
    up: true,
  }, { tool: "key", key: "w+d" }];
  await desktop.ok(["batch", "--steps", JSON.stringify(holding)]);
  const letters = (type: string) =>
    pad.events(type).filter(({ key }) => key.length === 1).map(({ key, held }) => [...held, key].join("+"))
      // On a slow machine w is down for long enough to repeat.
      .filter((key, at, all) => key !== "w" || all[at - 1] !== "w");
  await becomes(() => [letters("key-press"), letters("key-release").sort()], [["ctrl+b", "w", "d"], [
    "ctrl+b",
    "d",
    "w",
  ]]);

  await desktop.ok(["clipboard", "set", "--type", "text/html", "<b>Zoë</b>"]);
  assertEquals((await desktop.json(["clipboard", "get", "--type", "text/html"])).text, "<b>Zoë</b>");
}
