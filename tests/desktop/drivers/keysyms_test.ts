import { assert, assertEquals } from "@std/assert";
import { canonicalKeysym } from "../../../backends/display/legacy_keysyms.ts";
import { KEYSYMS } from "../../../backends/key_names.ts";
import { characterOfKeysym } from "../../../backends/keys.ts";

Deno.test("a legacy keysym stands for the character that libxkbcommon gives it, or for none", async () => {
  const script = "import ctypes; print([*map(ctypes.CDLL('libxkbcommon.so.0').xkb_keysym_to_utf32, range(0x2100))])";
  const { stdout } = await new Deno.Command("/usr/bin/python3", { args: ["-c", script] }).output();
  const points = JSON.parse(new TextDecoder().decode(stdout));
  let known = 0;
  for (let keysym = 0x100; keysym < points.length; keysym++) {
    const character = characterOfKeysym(canonicalKeysym(keysym));
    if (character === undefined) continue;
    assertEquals(character.codePointAt(0), points[keysym], `keysym 0x${keysym.toString(16)}`);
    known++;
  }
  assert(known > 400, `only ${known} are known`);
});

Deno.test("the keysyms are the ones that Xlib has for those names", async () => {
  const script =
    "import ctypes,sys; x=ctypes.CDLL('libX11.so.6'); print([x.XStringToKeysym(n.encode()) for n in sys.argv[1:]])";
  const { stdout } = await new Deno.Command("/usr/bin/python3", { args: ["-c", script, ...KEYSYMS.keys()] }).output();
  assertEquals(JSON.parse(new TextDecoder().decode(stdout)), [...KEYSYMS.values()]);
});
