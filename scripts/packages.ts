// Prints the rows of packages.txt that the given files and folders need.
import { dirname, join, relative, resolve } from "@std/path/posix";

export interface Group {
  name: string;
  /** A file that holds one of these needs the group. */
  words: string[];
  rows: string[];
}

const ROOT = dirname(import.meta.dirname!);
const read = (file: string): string => Deno.readTextFileSync(join(ROOT, file));

export function readGroups(): Group[] {
  const sections = read("scripts/packages.txt").replace(/^#.*/gm, "").split(/^\[/m).slice(1);
  return sections.map((section) => {
    const [heading, ...rows] = section.split("\n").map((line) => line.trim()).filter(Boolean);
    const [name, ...words] = heading.split(/[\]\s]+/);
    return { name, words, rows };
  });
}

/** That file, or all in that folder. */
export function filesAt(path: string): string[] {
  if (Deno.statSync(join(ROOT, path)).isFile) return [path];
  return [...Deno.readDirSync(join(ROOT, path))].flatMap(({ name }) => filesAt(join(path, name)));
}

export function codeOf(file: string): string {
  return read(file).replace(/^\s*(\/\/|\/?\*|# ).*/gm, "");
}

/** Without the `import` of TypeScript and Python, which is also a program of ImageMagick. */
function wordsOf(file: string): string[] {
  // Every test imports this file, which names Python without starting it.
  const code = codeOf(file).replace(/^export const PYTHON .*/m, "").replace(/\bimport\b(?!")/g, "");
  return [...code.match(/[\w-]+/g) ?? [], ...code.match(/\/usr\/bin\/[\w-]+/g) ?? []];
}

/** The files, with what they import from tests/ and the scripts that they name, and so on. */
function withHelpers(files: string[]): Set<string> {
  const scripts = [
    ...filesAt("tests").filter((file) => /\.(py|sh)$|^tests\/fixtures\/.*\.ts$/.test(file)),
    "scripts/demo",
  ];
  const found = new Set(files);
  for (const file of found) {
    const code = codeOf(file);
    for (const [, path] of code.matchAll(/(?:^(?:import|export|\}) (?:.* )?|await import\()"(\.[^"]+\.ts)"/gm)) {
      const imported = join(dirname(file), path);
      if (imported.startsWith("tests/")) found.add(imported);
    }
    for (const script of scripts) {
      const name = script.replace(/^tests\/.*\//, "");
      if (["/", '"', "`"].some((before) => code.includes(before + name))) found.add(script);
    }
  }
  return found;
}

/** `tests` stands for a whole run, which leaves out the benchmarks and the slow suites. */
export function groupsFor(paths: string[]): Group[] {
  const files = paths.flatMap((path) =>
    path === "tests"
      ? filesAt(path).filter((file) => file.endsWith("_test.ts") && !file.startsWith("tests/slow/"))
      : filesAt(path).filter((file) => file === path || file.endsWith(".ts"))
  );
  const words = new Set([...withHelpers(files.filter((file) => !file.startsWith("tests/unit/")))].flatMap(wordsOf));
  return readGroups().filter((group) => group.words.some((word) => words.has(word)));
}

if (import.meta.main) {
  try {
    const groups = groupsFor(Deno.args.map((path) => relative(ROOT, resolve(path))));
    console.log([...new Set(groups.flatMap(({ rows }) => rows))].join("\n"));
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    console.error(`setup: ${error.message}\nGive demo, test, bench, or files and folders of tests/.`);
    Deno.exit(1);
  }
}
