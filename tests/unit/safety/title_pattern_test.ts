import { assertEquals } from "@std/assert";
import { titleMatcher } from "../../../safety/config/title_pattern.ts";

Deno.test("a pattern matches the title that it plainly meant", async () => {
  const patterns = [
    "Bank\b",
    "title:Müller Bank",
    "Müller Bank ",
    "Müller\u00a0Bank",
    "Mu\u0308ller",
    "^Müller\\s+Bank$",
    "/MÜLLER (Bank|Kasse)/",
    "^Müller\u00a0B.nk",
  ];
  for (const title of ["Müller Bank", "Müller\u00a0Bank", "Mu\u0308ller Bank"]) {
    for (const pattern of patterns) {
      assertEquals((await titleMatcher(pattern))(title), true, JSON.stringify([pattern, title]));
    }
  }
});

Deno.test("ß is ss, as capitals have it", async () => {
  assertEquals(["HAUPTSTRASSE 5", "Hauptstrase 5"].map(await titleMatcher("straße \\d")), [true, false]);
  assertEquals((await titleMatcher("^Grosse"))("Große Bank"), true);
});

Deno.test("a word has edges and letters in every script", async () => {
  const cases = [
    ["^Сбер\\b", "Сбер банк", "Сбербанк"],
    ["\bΤράπεζα\b", "Η τράπεζα: x", "Τράπεζας"],
    ["^\\w+ банк$", "Мой банк", "Мой новый банк"],
  ];
  for (const [pattern, ...titles] of cases) {
    assertEquals(titles.map(await titleMatcher(pattern)), [true, false], pattern);
  }
});

Deno.test("and no other", async () => {
  const pairs = [["Bank\b", "Banking"], ["Tab 1 ", "Tab 12"], ["^\\D+$", "42"], ["[à-ü]", "abc"], [
    "title:Bank",
    "A title",
  ], ["Wait…$", "Waiting"]];
  for (const [pattern, title] of pairs) assertEquals((await titleMatcher(pattern))(title), false, pattern);
});
