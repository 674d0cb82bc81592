import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { Layouts } from "../../../backends/display/gnome/layouts.ts";
import { DeskError } from "../../../backends/errors.ts";
import { keysymOfCharacter, parseCombo } from "../../../backends/keys.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { Sandbox } from "../../support/sandbox.ts";

async function layouts(...ids: string[]) {
  await using sandbox = new Sandbox();
  return await Layouts.of(ids.map((id) => [id === "mozc-jp" ? "ibus" : "xkb", id]), sandbox.dir, NEVER_ABORTED);
}

Deno.test("a character goes by a key only where every layout that may be in use has one that Mutter can reach", async () => {
  const byKeys = async (text: string, ...ids: string[]) => {
    const known = await layouts(...ids);
    return [...text].filter((character) => known.forText(keysymOfCharacter(character))).join("");
  };
  // On a German layout ^ is a dead key, and ¿ needs Shift and AltGr.
  assertEquals(await byKeys("zß@^¿ж", "de"), "zß@");
  assertEquals(await byKeys("zß@^¿ж", "de+nodeadkeys"), "zß@^");
  assertEquals(await byKeys("zß@^¿ж", "de", "us"), "z@");
  assertEquals(await byKeys("z1ж", "ru"), "1ж");
  assertEquals(await byKeys("z1 ", "us", "mozc-jp"), "");
  assertEquals((await layouts("ru")).forText(keysymOfCharacter("ж")), {
    type: "keysym",
    code: 0x6d6,
    isShifted: false,
  });
});

Deno.test("a shortcut goes by its place where a layout has no Latin letters, unless that is in doubt", async () => {
  const undo = parseCombo("ctrl+z");
  assertEquals((await layouts("us", "de")).forChord(undo), { type: "keysym", code: 0x7a, isShifted: false });
  assertEquals((await layouts("ru")).forChord(undo), { type: "keycode", code: 44 });
  assertEquals((await layouts("de", "ru")).forChord(undo), { type: "keycode", code: 21 });
  const [three, russian] = [await layouts("us", "de", "ru"), await layouts("ru")];
  assertThrows(() => three.forChord(undo), DeskError, "no sure key");
  assertThrows(() => russian.forChord(parseCombo("z")), DeskError, "no sure key");
});

Deno.test("a layout that does not exist, or is no name, is an error", async () => {
  for (const id of ["nosuch", '../us" }']) await assertRejects(() => layouts(id), DeskError, "does not know");
});
