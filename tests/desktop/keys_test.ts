import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import {
  assertNothingHeld,
  CAPS_LOCK,
  inputState,
  keymapOf,
  setLayout,
  setLocks,
  turnOnControl,
} from "../fixtures/keyboard.ts";
import { openEventPad } from "../fixtures/pads.ts";
import { playPerson } from "../fixtures/person.ts";
import { startDesktop } from "../support/desktop.ts";
import { becomes, eventually, kill } from "../support/sandbox.ts";

function chord({ type, held, key }: { type: string; held: string[]; key: string }) {
  return type === "key-press" && !/_[LR]$|^ISO_Level/.test(key) && [...held, key].join("+");
}

Deno.test("key sends the chord that was named", async (test) => {
  await using desktop = await startDesktop();
  const pad = await openEventPad(desktop);
  const presses = async (args: (string | number)[], expected: string[]) => {
    const before = [await keymapOf(desktop), await inputState(desktop)];
    await desktop.ok(["key", ...args]);
    await pad.gets(chord, expected);
    assertEquals([await keymapOf(desktop), await inputState(desktop)], before);
  };

  await test.step("aliases, sequences and repeats", async () => {
    await presses(["Enter", "ESC", "PgDn", "cmd+j", "ctrl++", "A"], [
      "Return",
      "Escape",
      "Page_Down",
      "super+j",
      "ctrl+shift+plus",
      "a",
    ]);
    await presses(["ctrl+k ctrl+b", "--repeat", 2], ["ctrl+k", "ctrl+b", "ctrl+k", "ctrl+b"]);
    await presses(["Home", "--modifiers", "shift,ctrl"], ["ctrl+shift+Home"]);
    const { pressed, window } = await desktop.json(["key", "Control_L+J"]);
    assertEquals([pressed, window.id], ["ctrl+j", pad.id]);
    await pad.gets(chord, ["ctrl+j"]);
  });

  await test.step("the keypad, and keys that the layout lacks", async () => {
    await presses(["KP_1", "KP_End", "KP_Enter", "F30", "alt+é"], ["KP_1", "KP_End", "KP_Enter", "F30", "alt+eacute"]);
  });

  await test.step("Caps Lock changes no key, and can itself be pressed", async () => {
    await desktop.ok(["key", "CapsLock"]);
    await pad.gets(chord, ["Caps_Lock"]);
    assertEquals((await inputState(desktop)).mods, CAPS_LOCK);
    await presses(["a", "ctrl+b"], ["a", "ctrl+b"]);
    await desktop.ok(["key", "CapsLock"]);
    await pad.gets(chord, ["lock+Caps_Lock"]);
    await assertNothingHeld(desktop);
  });

  await test.step("under a Russian group, and under a layout with no Latin", async () => {
    await setLayout(desktop, "us,ru");
    await setLocks(desktop, 1, 0);
    await presses(["ctrl+v"], ["ctrl+v"]);
    await desktop.ok(["key", "ctrl+ц"]);
    const W_KEYCODE = 25;
    assertNotEquals((await eventually(() => pad.events().find(chord))).keycode, W_KEYCODE);
    await pad.gets(chord, ["ctrl+U+0446"]);
    await setLocks(desktop, 0, 0);
    await setLayout(desktop, "ru");
    await presses(["ctrl+v"], ["ctrl+v"]);
  });

  for (const option of ["ctrl:swapcaps", "altwin:swap_lalt_lwin", "grp:ctrl_shift_toggle", "grp:alt_shift_toggle"]) {
    await test.step(`with ${option}`, async () => {
      await setLayout(desktop, `us,ru -option ${option}`);
      await setLocks(desktop, 0, 0);
      await presses(["ctrl+shift+j", "alt+shift+j", "super+j"], ["ctrl+shift+J", "alt+shift+J", "super+j"]);
    });
  }

  await test.step("an unknown name stops the keys before it too", async () => {
    await setLayout(desktop, "us");
    assertStringIncludes((await desktop.fails(1, ["key", "a", "Entre"])).hint, "Enter");
    await presses(["b"], ["b"]);
  });

  await test.step("--hold-ms keeps it down that long", async () => {
    await desktop.ok(["key", "x", "--hold-ms", 200]);
    const [down, up] = await eventually(() => pad.events().at(-1)?.type === "key-release" && pad.events());
    assert(up.time - down.time >= 195, `held for ${up.time - down.time} ms`);
  });

  await test.step("an interrupt lets go, and the call after a kill does", async () => {
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      const holding = desktop.start(["key", "ctrl+x", "--hold-ms", 30_000]);
      await becomes(async () => (await inputState(desktop)).down.length, 2);
      holding.kill(signal);
      await holding.done;
      if (signal === "SIGKILL") await desktop.ok(["move", 1, 1]);
      await assertNothingHeld(desktop);
    }
  });
});

Deno.test("a script that a hotkey started waits for the hotkey to be let go", async () => {
  await using desktop = await startDesktop();
  const pad = await openEventPad(desktop);
  await using person = await playPerson(desktop.env);
  await person.keyDown("Super_L");
  await person.keyDown("t");
  await pad.gets(chord, ["super+t"]);
  const clicking = desktop.start(["click", pad.x + 5, pad.y + 5]);
  await person.keyUp("t");
  await new Promise((resolve) => setTimeout(resolve, 400));
  await person.keyUp("Super_L");
  assertEquals((await clicking.done).code, 0);
  await pad.gets(({ type, held }) => type === "button-press" && held, [[]]);
  await assertNothingHeld(desktop);
});

Deno.test("Sticky Keys changes no input, and Slow Keys is refused", async () => {
  await using desktop = await startDesktop();
  const pad = await openEventPad(desktop);
  await using person = await playPerson(desktop.env);
  const [SLOW_KEYS, STICKY_KEYS] = [2, 8];
  await turnOnControl(desktop, STICKY_KEYS);
  await person.tap("Control_L");
  assertNotEquals((await inputState(desktop)).mods, 0);
  await desktop.ok(["click", 50, 50, "--relative"]);
  await desktop.ok(["click", 5, 5, "--relative", "--hold", "shift"]);
  await pad.gets(({ type, held }) => type === "button-press" && held, [[], ["shift"]]);
  await assertNothingHeld(desktop);
  await person.tap("Control_L");
  await desktop.ok(["type", "aBCd"]);
  await desktop.ok(["key", "alt+j", "ctrl+k", "l"]);
  await pad.gets(chord, ["a", "shift+B", "shift+C", "d", "alt+j", "ctrl+k", "l"]);
  await assertNothingHeld(desktop);

  await turnOnControl(desktop, SLOW_KEYS);
  assertStringIncludes((await desktop.fails(9, ["type", "a"])).message, "Slow Keys");
});

Deno.test("keys follow the focus that a click or alt+Tab has moved, though the window manager is slow", async () => {
  await using desktop = await startDesktop();
  const first = await openEventPad(desktop, "First");
  await desktop.witness(["xdotool", "windowmove", first.id, "0", "0"]);
  const second = await openEventPad(desktop, "Second");
  const manager = desktop.windowManager!.pid;
  kill(manager, "SIGSTOP");
  const clicking = desktop.start(["click", 20, 40]);
  await eventually(async () => (await inputState(desktop)).buttons !== 0);
  const stall = new Promise((resolve) => setTimeout(resolve, 500, "still waiting"));
  assertEquals(await Promise.race([clicking.done, stall]), "still waiting");
  kill(manager, "SIGCONT");
  assertEquals((await clicking.done).code, 0);
  await desktop.ok(["type", "a"]);
  await first.gets(chord, ["a"]);
  await desktop.ok(["key", "alt+Tab"]);
  await desktop.ok(["type", "b"]);
  await second.gets(chord, ["b"]);
  await desktop.ok(["key", "alt+Tab", "c"]);
  await first.gets(chord, ["c"]);
});
