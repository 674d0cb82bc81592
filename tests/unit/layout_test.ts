import { assert, assertEquals } from "@std/assert";
import { ROOT } from "../support/sandbox.ts";

function* sources(folder: string): Generator<string> {
  for (const { name, isDirectory } of Deno.readDirSync(`${ROOT}/${folder}`)) {
    if (isDirectory) yield* sources(`${folder}/${name}`);
    else if (name.endsWith(".ts")) yield `${folder}/${name}`;
  }
}

/** Each import of the folder's files, as "file -> path from the root". */
function importsOf(folder: string) {
  const imports = [...sources(folder)].flatMap((file) =>
    [...Deno.readTextFileSync(`${ROOT}/${file}`).matchAll(/(?:from |import\(\s*)"(\.[^"]+)"/g)]
      .map(([, path]) => `${file} -> ${new URL(path, `file:///${file}`).pathname.slice(1)}`)
  );
  assert(imports.length > 50);
  return imports;
}

Deno.test("commands reach a desktop only through the guarded desk", () => {
  const roundTheDesk = /-> (backends\/(display|atspi|apps)\/|safety\/(connection|gate|send|redact)\.ts)/;
  assertEquals(importsOf("commands").filter((line) => roundTheDesk.test(line)), []);
});

Deno.test("imports run from commands to safety to backends, and never back", () => {
  assertEquals(importsOf("safety").filter((line) => /-> (commands|tests)\//.test(line)), []);
  assertEquals(importsOf("backends").filter((line) => /-> (commands|safety|tests)\//.test(line)), []);
});

Deno.test("no command imports another", () => {
  const definitions = [...sources("commands")].filter((file) =>
    /^export default defineCommand/m.test(Deno.readTextFileSync(`${ROOT}/${file}`))
  );
  const borrowed = importsOf("commands").filter((line) =>
    !line.startsWith("commands/registry") && definitions.includes(line.split(" -> ")[1])
  );
  assertEquals(borrowed, []);
});
