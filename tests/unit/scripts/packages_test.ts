import { assert, assertEquals } from "@std/assert";
import { codeOf, filesAt, groupsFor, readGroups } from "../../../scripts/packages.ts";

const groups = readGroups();
const namesFor = (...paths: string[]) => groupsFor(paths).map(({ name }) => name);

/** Each program that a file of that folder starts by a literal name. */
function startedIn(folder: string) {
  return filesAt(folder).filter((file) => file.endsWith(".ts")).flatMap((file) =>
    [...codeOf(file).matchAll(/(?:\.(?:spawn|witness|exec)\(\s*\[|Deno\.Command\()\s*(?:"([\w/.-]+)"|(PYTHON))/g)]
      .map(([, name, constant]) => ({ file, program: name ?? constant }))
  );
}

Deno.test("every program that a test starts is in a group of scripts/packages.txt", () => {
  const known = new Set(["deno", ...groups.flatMap(({ words }) => words)]);
  const started = startedIn("tests");
  assert(started.length > 100, `only ${started.length} starts were found`);
  const faults = started.filter(({ program }) => !known.has(program) && !program.startsWith(".")).map((
    { file, program },
  ) =>
    `${file} starts ${program}. In scripts/packages.txt, add that word to the [heading] of the group that installs ` +
    `it, or add the line "[${program}] ${program}" and under it a row with its Debian, Fedora and Arch packages.`
  );
  assert(faults.length === 0, [...new Set(faults)].join("\n"));
});

Deno.test("a unit test starts only a base system's tools", () => {
  const base = ["deno", ...groups.find(({ name }) => name === "base")!.words];
  for (const { file, program } of startedIn("tests/unit")) {
    assert(base.includes(program), `${file} starts ${program}, which needs a package. Move it to tests/desktop.`);
  }
});

Deno.test("each row names three packages, and some test or benchmark calls for its group", () => {
  const needed = namesFor(
    "scripts/rigs/root",
    ...filesAt("tests").filter((file) => /_test\.ts$|^tests\/bench\/.*\.ts$/.test(file)),
  );
  for (const { name, rows } of groups) {
    for (const row of rows) {
      assertEquals(row.split(/\s+/).length, 3, `"${row}" must be a Debian, a Fedora and an Arch package, or dashes`);
    }
    assert(rows.length === 0 || needed.includes(name), `No test holds a word of [${name}]. Add one to its heading.`);
  }
});

Deno.test("a file needs the groups of its own words, its imports and its fixtures, and no others", () => {
  assertEquals(namesFor("tests/unit"), []);
  assertEquals(namesFor("scripts/demo"), ["base", "screen", "session", "zenity"]);
  assertEquals(namesFor("tests/desktop/drivers/bus_test.ts"), ["base", "session"]);
  const sway = namesFor("tests/desktop/contract/sway_test.ts");
  assertEquals(["sway", "python", "qt", "gnome", "kde"].filter((name) => sway.includes(name)), [
    "sway",
    "python",
    "qt",
  ]);
});
