import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import {
  assertNothingHeld,
  CAPS_LOCK,
  inputState,
  keymapOf,
  NUM_LOCK,
  setLayout,
  setLocks,
  XTEST_KEYBOARD,
} from "../fixtures/keyboard.ts";
import { openTextPad } from "../fixtures/pads.ts";
import { playPerson } from "../fixtures/person.ts";
import { startDesktop } from "../support/desktop.ts";
import { becomes, eventually, kill } from "../support/sandbox.ts";

/** More distinct characters than any keymap has room for. */
const HAN = String.fromCodePoint(...Array.from({ length: 120 }, (_, index) => 0x4e00 + 7 * index));

Deno.test("text arrives exactly under any layout, and the keyboard is afterwards as it was", async (test) => {
  await using desktop = await startDesktop();
  const pad = await openTextPad(desktop);
  await using person = await playPerson(desktop.env);
  const typesExactly = async (text: string, env = {}) => {
    const before = [await keymapOf(desktop), await inputState(desktop)];
    assertEquals((await desktop.json(["type", text], { env })).typed_chars, [...text].length);
    await pad.gains(text);
    assertEquals([await keymapOf(desktop), await inputState(desktop)], before);
  };
  const step = (name: string, body: () => Promise<void>) => test.step(name, () => (pad.skip(), body()));

  await step("only the XTEST keyboard has another layout", async () => {
    for (const layout of ["de", "fr"]) {
      await setLayout(desktop, `-device ${XTEST_KEYBOARD} ${layout}`);
      await typesExactly("yz'/");
      await person.tap();
      await typesExactly("yz'/é");
    }
  });

  const cases: [layout: string, group: number, locks: number, text: string][] = [
    ["-layout cz,cz -variant ,rus", 0, 0, "XYZxyz"],
    ["us,ru", 1, 0, "Hello Привет"],
    ["us,gr", 0, 0, "////"],
    ["us,ca", 0, 0, "////"],
    ["de", 0, 0, "Spaß ÀÉÑÜ ø ^a ´e `o"],
    ["us", 0, 0, "Spaß ÀÉÑÜ ø ^a ´e `o"],
    ["fr", 0, CAPS_LOCK | NUM_LOCK, "aA1&éÉñ€."],
    ["us,ru -option grp:shift_toggle,lv3:ralt_alt,caps:shiftlock", 1, 1, "Aa1!Яя"],
    ["ru", 0, 0, "Latin only by borrowing"],
  ];
  for (const [layout, group, locks, text] of cases) {
    await step(`${layout}, group ${group + 1}, locks ${locks}`, async () => {
      await setLayout(desktop, layout);
      await setLocks(desktop, group, locks);
      await typesExactly(text);
    });
  }

  await step("in the C locale", async () => {
    await setLayout(desktop, "us");
    await setLocks(desktop, 0, 0);
    await typesExactly("é😎", { LC_ALL: "C" });
  });

  await step("an xmodmap is followed and kept", async () => {
    await desktop.witness([
      "xmodmap",
      "-e",
      "keycode 38 = b B",
      "-e",
      "keycode 56 = x X odiaeresis",
      "-e",
      "keycode 150 = q",
    ]);
    await typesExactly(`abxöA${HAN}`);
  });

  await step("with no unused keycode at all", async () => {
    await setLayout(desktop, "us");
    const unused = [...(await desktop.witness(["xmodmap", "-pke"])).matchAll(/^keycode +(\d+) =$/gm)];
    await desktop.witness(["xmodmap", ...unused.flatMap(([, keycode]) => ["-e", `keycode ${keycode} = F30`])]);
    await typesExactly(`123é456${HAN.slice(0, 30)}7890!`);
  });

  await step("a person's layout stays theirs where the XTEST keyboard has fewer", async () => {
    await setLayout(desktop, "us");
    await setLayout(desktop, `-device ${person.keyboard} us,ru`);
    await person.tap();
    await setLocks(desktop, 1, 0);
    await desktop.ok(["type", "aф"]);
    await person.tap("a");
    await pad.gains("aфф");
  });
});

Deno.test("any string arrives under any layout, group and locks", async () => {
  await using desktop = await startDesktop();
  const pad = await openTextPad(desktop);
  const layouts = ["us", "de", "fr", "ru", "gr", "tr", "cz", "pl", "il", "ara", "th", "jp", "in", "lv", "vn"];
  const variants = ["us(dvorak)", "us(intl)", "de(neo)", "fr(bepo)", "ca(multix)", "gr(polytonic)"];
  const options = [
    "grp:alt_shift_toggle",
    "ctrl:swapcaps",
    "lv3:lalt_switch",
    "compose:ralt",
    "shift:both_capslock",
    "nbsp:level2",
  ];
  const between = (min: number, max: number) => fc.integer({ min, max }).map((point) => String.fromCodePoint(point));
  const unit = fc.oneof(
    { arbitrary: between(0x20, 0x7e), weight: 4 },
    ...[[0xa0, 0x17f], [0x391, 0x3a1], [0x400, 0x45f], [0x5d0, 0x5ea], [0x621, 0x63a], [0xe01, 0xe30], [0x4e00, 0x9fa5]]
      .map(([min, max]) => between(min, max)),
    fc.constantFrom("\n", "\t", "👨‍👩‍👧", "🇹🇷", "e\u0301", "€", "—", "❤️", "𝄞"),
  );
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...layouts, ...variants), { minLength: 1, maxLength: 3 }),
    fc.constantFrom(...options),
    fc.nat(2),
    fc.constantFrom(0, CAPS_LOCK, NUM_LOCK, CAPS_LOCK | NUM_LOCK),
    fc.string({ unit, minLength: 60, maxLength: 120 }),
    async (names, option, group, locks, text) => {
      await setLayout(desktop, `${names.join(",")} -option ${option}`);
      await setLocks(desktop, group % names.length, locks);
      const before = [await keymapOf(desktop), await inputState(desktop)];
      await desktop.ok(["type"], { stdin: text });
      await pad.gains(text);
      assertEquals([await keymapOf(desktop), await inputState(desktop)], before);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: Number(Deno.env.get("CCDESK_TEST_RUNS") ?? 20), endOnFailure: true });
});

Deno.test("keys that someone holds do not change the text, and are not left down", async (test) => {
  await using desktop = await startDesktop();
  const pad = await openTextPad(desktop);
  await using person = await playPerson(desktop.env);

  await test.step("another client lets go of Control meanwhile", async () => {
    await desktop.witness(["xdotool", "keydown", "Control_L"]);
    const letGo = desktop.witness(["xdotool", "sleep", "0.5", "keyup", "Control_L"]);
    await desktop.ok(["type", "a".repeat(200), "--delay-ms", 10]);
    await letGo;
    await pad.gains("a".repeat(200));
    await assertNothingHeld(desktop);
  });

  await test.step("a person never lets go", async () => {
    await person.keyDown("Control_L");
    await person.keyDown("Shift_L");
    await desktop.ok(["type", "aB"]);
    await pad.gains("aB");
    await person.keyUp("Control_L");
    await person.keyUp("Shift_L");
    await assertNothingHeld(desktop);
  });

  await test.step("a person presses Shift halfway", async () => {
    const typing = desktop.start(["type", "a".repeat(20), "--delay-ms", 50]);
    await eventually(() => pad.added() !== "");
    await person.keyDown("Shift_L");
    assertEquals((await typing.done).code, 0);
    await person.keyUp("Shift_L");
    await pad.gains("a".repeat(20));
  });
});

Deno.test("a slow app sets the pace, and an interrupted call leaves the keymap as it was", async (test) => {
  await using desktop = await startDesktop();
  const pad = await openTextPad(desktop, "gtk3", 5);
  const keymap = await keymapOf(desktop);
  const startTyping = async () => {
    const typing = desktop.start(["--json", "type", HAN.repeat(50)]);
    await eventually(() => pad.added() !== "");
    return typing;
  };

  await test.step("every borrowed key is read before it changes", async () => {
    await desktop.ok(["type", HAN]);
    await pad.gains(HAN);
  });

  await test.step("Ctrl-C says how much was typed", async () => {
    const typing = await startTyping();
    typing.kill("SIGINT");
    const { code, stdout } = await typing.done;
    assertEquals(code, 130);
    await pad.gains(HAN.repeat(50).slice(0, JSON.parse(stdout).sent));
    assertEquals(await keymapOf(desktop), keymap);
    await assertNothingHeld(desktop);
  });

  await test.step("the next call mends a kill, and the person's keyboard was never changed", async () => {
    await using person = await playPerson(desktop.env);
    const typing = await startTyping();
    typing.kill("SIGKILL");
    await typing.done;
    assertNotEquals(await keymapOf(desktop), keymap);
    assertEquals(await keymapOf(desktop, String(person.keyboard)), keymap);
    await desktop.ok(["move", 5, 5]);
    assertEquals(await keymapOf(desktop), keymap);
  });

  await test.step("a layout that was loaded after a kill is kept", async () => {
    await desktop.ok(["type", "--replace", ""]);
    await becomes(pad.text, "");
    pad.skip();
    const typing = await startTyping();
    typing.kill("SIGKILL");
    await typing.done;
    await desktop.witness(["xmodmap", "-e", "keycode 93 = F30"]);
    await desktop.ok(["move", 5, 5]);
    assertStringIncludes(await desktop.witness(["xmodmap", "-pke"]), "93 = F30");
  });

  await test.step("a frozen app is an error", async () => {
    kill(pad.pid, "SIGSTOP");
    const { sent } = await desktop.fails(7, ["type", "a".repeat(500), "--timeout", "1s"]);
    assert(sent > 0 && sent < 100, `${sent} were sent`);
  });
});

Deno.test("type takes stdin, replaces, submits, and refuses what it cannot send", async () => {
  await using desktop = await startDesktop();
  const pad = await openTextPad(desktop);
  await desktop.ok(["type", "-"], { stdin: "\ufeffone\r\ntwo\r\n" });
  await pad.gains("one\ntwo\n");
  await desktop.ok(["type", "--secret"], { stdin: "pä ss\r\n" });
  await pad.gains("pä ss");
  assertEquals(Deno.readTextFileSync(`${desktop.dir}/state/audit.log`).includes("pä ss"), false);

  await desktop.fails(1, ["type", "--secret", "visible"]);
  for (const stdin of ["", "first\nsecond\n"]) await desktop.fails(1, ["type", "--secret"], { stdin });
  await desktop.fails(1, ["type"], { stdin: new Uint8Array([0x61, 0xff]) });
  await desktop.fails(1, ["type"], { stdin: "a".repeat(100_001) });
  assertStringIncludes((await desktop.fails(1, ["type", "--replace", "ab\x1b"])).message, "U+001B");
  await desktop.ok(["type", "＠a\ufe50\u{207ae}\ufefb"]);
  await pad.gains("＠a\ufe50\u{207ae}\ufefb");
  await desktop.ok(["type", "--", "--end"]);
  await pad.gains("--end");

  const result = await desktop.json(["type", "new", "--replace", "--submit"]);
  assertEquals([result.typed_chars, result.window.title], [3, "Text pad"]);
  await becomes(pad.text, "new\n");
});
