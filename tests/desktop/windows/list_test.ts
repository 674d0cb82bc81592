import { assertEquals, assertStringIncludes } from "@std/assert";
import { setNumbers } from "../../../backends/display/x11/requests.ts";
import { NEVER_ABORTED as signal } from "../../../backends/os/wait.ts";
import { eventually } from "../../support/sandbox.ts";
import { bareClient, focusedId, openBackend, startX, startXterm, trueBox, xprop } from "./rig.ts";

const BOX = { x: 0, y: 0, width: 300, height: 200 };

Deno.test("the list is topmost first, with frames, and without popups", async () => {
  await using desktop = await startX();
  const client = await bareClient(desktop);
  const ids = [await client.open("A", BOX), await client.open("B", BOX), await client.open("C", BOX)];
  await client.open("Menu", BOX, { isPopup: true });
  await desktop.witness(["wmctrl", "-ia", ids[0]]);
  await eventually(async () => await focusedId(desktop) === ids[0]);
  const { windows, current_workspace } = await desktop.json(["windows"]);
  assertEquals([windows.map(({ title }) => title), current_workspace], [["A", "C", "B"], 1]);
  const frame = (await desktop.witness(["xwininfo", "-id", ids[0], "-children"])).match(/Parent window id: (\w+)/)![1];
  assertEquals(windows[0].frame, await trueBox(desktop, frame));
  assertEquals((await desktop.json(["windows", "/^[bc]$/"])).windows.length, 2);
  assertEquals((await desktop.json(["windows", "nothing like it"])).windows, []);
});

Deno.test("titles are read in any encoding, and cannot forge a line", async () => {
  await using desktop = await startX({ wm: "none" });
  const title = "Zoë Привет ΑΩ 日本語 한 😎";
  const { id } = await startXterm(desktop, "Terminal");
  // Xlib's own encoder is the witness.
  await desktop.witness(["xprop", "-id", id, "-remove", "_NET_WM_NAME"]);
  await desktop.witness(["xprop", "-id", id, "-f", "WM_NAME", "8t", "-set", "WM_NAME", title]);
  assertStringIncludes(await desktop.witness(["xprop", "-id", id, "WM_NAME"]), "COMPOUND_TEXT");
  const client = await bareClient(desktop);
  await client.setText(Number(await client.open("", BOX)), "WM_NAME", "STRING", Uint8Array.of(0x63, 0x61, 0x66, 0xe9));
  await client.open("one\n0x1 two \x1b[2J", BOX);
  const { windows } = await desktop.json(["windows"]);
  assertEquals(windows.map((each) => each.title), ["one\n0x1 two \x1b[2J", "café", title]);
  const text = await desktop.ok(["windows"]);
  assertEquals([text.trimEnd().split("\n").length, text.includes("\x1b")], [3, false]);
});

Deno.test("the pid is the real one, whatever the window says", async () => {
  await using desktop = await startX({ wm: "none" });
  const { id, process } = await startXterm(desktop, "Sandboxed");
  await desktop.witness(["xprop", "-id", id, "-f", "_NET_WM_PID", "32c", "-set", "_NET_WM_PID", "2"]);
  assertEquals(await xprop(desktop, id, "_NET_WM_PID"), "2");
  assertEquals((await desktop.json(["windows", `pid:${process.pid}`])).windows.map((each) => each.id), [id]);
});

Deno.test("a name waits for its window, several matches are listed, and none names what there is", async () => {
  await using desktop = await startX();
  const client = await bareClient(desktop);
  const ids = [await client.open("Report 1", BOX), await client.open("Report 2", BOX)];
  const waiting = desktop.start(["activate", "Invoice", "--timeout", 60]);
  assertEquals((await desktop.fails(5, ["activate", "report"])).matches.map(({ id }) => id).sort(), ids);
  const missing = await desktop.fails(6, ["activate", "Reprot 1", "--timeout", "100ms"]);
  assertStringIncludes(missing.message, '"Report 2"');
  assertStringIncludes(missing.hint, '"Report 1"');
  await client.setText(Number(ids[0]), "_NET_WM_NAME", "UTF8_STRING", new TextEncoder().encode("Invoice"));
  assertEquals([(await waiting.done).code, await focusedId(desktop)], [0, ids[0]]);
});

Deno.test("splash screens and panels are not listed, and a window that is put away but still mapped is not on show", async () => {
  await using desktop = await startX();
  const [{ windows }, { x11, open }] = [await openBackend(desktop), await bareClient(desktop)];
  const set = (id: string, property: string, format: string, value: string) =>
    desktop.witness(["xprop", "-id", id, "-f", property, format, "-set", property, value]);
  for (const type of ["SPLASH", "DOCK"]) {
    await set(await open(type, BOX), "_NET_WM_WINDOW_TYPE", "32a", `_NET_WM_WINDOW_TYPE_${type}`);
  }
  const id = await open("Elsewhere", BOX);
  // As Mutter leaves a window of another workspace.
  const { WM_STATE } = await x11.atoms(["WM_STATE"], signal);
  await x11.run([setNumbers(Number(id), WM_STATE, WM_STATE, [3, 0])], signal);
  assertEquals((await windows.list(signal)).map(({ title, shown, states }) => [title, shown, states]), [[
    "Elsewhere",
    false,
    [],
  ]]);
  assertEquals((await windows.stack(signal)).map(({ kind }) => kind).sort(), ["popup", "shell"]);
});
