import { assertEquals } from "@std/assert";
import { holdsFolded } from "../../../backends/text.ts";
import { withName } from "../../../commands/shared/elements/names.ts";
import { findSpots } from "../../../commands/shared/text/match.ts";
import { matchWindows } from "../../../commands/shared/windows/find.ts";
import { isSensitiveLabel } from "../../../safety/guards/sensitive_words.ts";

const SPELLINGS = [
  ["Don't Save", "Don’t Save"],
  ['Close "notes"', "Close “notes”"],
  ["Wait... then go", "Wait… then go"],
  ["10 MB free", "10\u00a0MB\u202ffree"],
  ["notes - Editor", "\u2068notes\u2069 — Editor"],
  ["isik", "IŞIK"],
];

const windowsTitled = (...titles) => titles.map((title) => ({ id: title, title, class: "", instance: "" }));

Deno.test("a name as it is typed finds the name as it is typeset, and the other way round, wherever names count", async () => {
  for (const [wanted, shown] of SPELLINGS.flatMap((pair) => [pair, pair.toReversed()])) {
    assertEquals(withName([shown, "Save"], wanted, String), [shown]);
    assertEquals(findSpots(shown, wanted).map(({ fit }) => fit), ["whole"], wanted);
    assertEquals(await matchWindows(wanted, windowsTitled(shown, "Save")), windowsTitled(shown));
    assertEquals(holdsFolded(`* ${shown} *`, wanted), true, wanted);
    assertEquals(isSensitiveLabel(`Yes, ${shown}\ufffcnow`, { added: [wanted], isAgent: true }), true, wanted);
  }
});

Deno.test("a pattern finds a typeset title, unless another has it as it is written", async () => {
  assertEquals(await matchWindows("/^don't s.ve$/", windowsTitled("Don’t Save", "Save")), windowsTitled("Don’t Save"));
  assertEquals(await matchWindows("/don't/", windowsTitled("Don’t Save", "Don't go")), windowsTitled("Don't go"));
});

Deno.test("an expected title is not met by a longer word, half a syllable or nothing at all", () => {
  for (const [title, part] of [["Tab 12", "Tab 1 "], ["Mail", " "], ["한", "하"], ["Mail", "\u200b"]]) {
    assertEquals(holdsFolded(title, part), false, part);
  }
});
