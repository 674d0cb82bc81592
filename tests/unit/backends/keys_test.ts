import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DeskError, isDeskError } from "../../../backends/errors.ts";
import { KEY_ALIASES, KEYSYMS } from "../../../backends/key_names.ts";
import { formatCombo, parseCombo, parseModifiers, typeableText } from "../../../backends/keys.ts";
import type { KeyCombo } from "../../../backends/types.ts";

Deno.test("every spelling of a chord gives one value", () => {
  const spellings = {
    "ctrl+w": ["Control_L+W", "CTRL + w", "w+ctrl", "ctrl-w", "rctrl+w", "ControlRight+U0077", "ctrl+ctrl+w"],
    "ctrl+alt+Delete": ["alt+ctrl+del", "Ctrl-Alt-Del", "option+control+DELETE"],
    "ctrl+plus": ["ctrl++", "ctrl + +", "Ctrl+Plus"],
    "ctrl+minus": ["ctrl+-", "ctrl--"],
    "ctrl+Left": ["ctrl-left", "ctrl+ArrowLeft"],
    "super+l": ["cmd+l", "Win+L", "meta+l", "Super_R+l", "super-l"],
    "Return": ["Enter", "return"],
    "KP_Enter": ["kp_enter", "NumpadEnter"],
    "Page_Down": ["PgDn", "page-down", "Page Down", "Next"],
    "shift+Tab": ["ISO_Left_Tab", "shift+backtab"],
    "plus": ["+"],
    "space": [" ", "Space"],
    "Super_L": ["super", "cmd"],
    "Shift_R": ["shift_r"],
    "ctrl+Shift_L": ["ctrl+shift", "shift+ctrl"],
    "alt+é": ["alt+É", "alt+e\u0301", "alt+U00E9"],
    "U202E": ["\u202e"],
  };
  for (const [canonical, others] of Object.entries(spellings)) {
    assertEquals(formatCombo(parseCombo(canonical)), canonical);
    for (const other of others) assertEquals(parseCombo(other), parseCombo(canonical), other);
  }
  assertEquals(parseCombo("shift+alt+F4"), { modifiers: ["alt", "shift"], key: "F4", keysym: 0xffc1 });
});

Deno.test("every name and alias reads back as its key", () => {
  for (const [key, keysym] of KEYSYMS) {
    if (key !== "ISO_Left_Tab") assertEquals(parseCombo(key.toUpperCase()), { modifiers: [], key, keysym });
  }
  for (const [key, aliases] of Object.entries(KEY_ALIASES)) {
    for (const alias of aliases.split(" ")) assertEquals(parseCombo(alias), parseCombo(key));
  }
});

Deno.test("a chord that names no single key is a usage error", () => {
  for (const chord of ["", "ctrl+", "+a", "ctrl++a", "a+b", "hello", "\x1b", "U001B", "0xff0d", "constructor"]) {
    assertEquals(assertThrows(() => parseCombo(chord), DeskError, undefined, chord).name, "usage");
  }
  assertEquals(assertThrows(() => parseCombo("Entr"), DeskError).hint, "Did you mean Enter?");
  assertEquals(assertThrows(() => parseCombo("crtl+s"), DeskError).hint, "Did you mean ctrl?");
});

const SEEDED = { seed: 7, numRuns: 500 };

Deno.test("any text is a usage error, or a chord that reads back from its printed form", () => {
  const piece = fc.oneof(
    fc.constantFrom("+", "+", "-", " ", "_", "ctrl", "Shift", "alt_r", "meta", "AltGr", "U", "00e9"),
    fc.constantFrom(...KEYSYMS.keys()),
    fc.string({ unit: "binary", maxLength: 1 }),
    fc.constantFrom("\ud83d", "\u0301", "İ", "\0"),
  );
  const outcomes = new Set<string>();
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 5 }), fc.constantFrom("", "+", "-"), (pieces, joint) => {
      let combo: KeyCombo;
      try {
        combo = parseCombo(pieces.join(joint));
      } catch (error) {
        assert(isDeskError(error, "usage"), String(error));
        return void outcomes.add("refused");
      }
      outcomes.add("read");
      assert(Number.isInteger(combo.keysym));
      assertEquals(parseCombo(formatCombo(combo)), combo);
    }),
    { ...SEEDED, examples: [[["ctrl-".repeat(10_000), "a"], ""]] },
  );
  assertEquals(outcomes.size, 2);
});

Deno.test("a key named by its number reads back, also one whose character Unicode replaces by another", () => {
  const points = fc.oneof(fc.integer({ min: 0xa0, max: 0xd7ff }), fc.integer({ min: 0xe000, max: 0x10ffff }));
  fc.assert(
    fc.property(points, (point) => {
      const combo = parseCombo(`alt+U${point.toString(16).padStart(4, "0")}`);
      assertEquals(parseCombo(formatCombo(combo)), combo);
    }),
    { ...SEEDED, examples: [[0x37e], [0x958], [0xf900]] },
  );
});

Deno.test("modifiers come once each, in one order", () => {
  assertEquals(parseModifiers("Shift, cmd+Control_L shift"), ["ctrl", "shift", "super"]);
  assertEquals(parseModifiers(""), []);
  assertEquals(assertThrows(() => parseModifiers("shfit"), DeskError).hint, "Did you mean shift?");
});

Deno.test("text keeps all but its line ends, and what cannot be typed is refused by place", () => {
  assertEquals(typeableText("a\r\nb\rc\n\t👩‍💻e\u0301"), "a\nb\nc\n\t👩‍💻e\u0301");
  for (const bad of ["\0", "\x1b", "\x7f", "\x85", "\ud83d"]) {
    assertStringIncludes(assertThrows(() => typeableText(`😎a${bad}`), DeskError).message, "Character 3 ");
  }
  assert(typeableText("😎".repeat(100_000)));
  assertThrows(() => typeableText("a".repeat(100_001)), DeskError, "100,000");
});
