// The bundler makes a chunk for each set of commands that share some code, and a click would load 70 of them. Deno takes
// 0.3 ms for each file and 0.8 ms for each lazy import, so those that the commonest calls need are joined into a few.

/** What nearly every call needs. It is loaded before any command starts. */
const CORE = "core";

function ofX11(...names: string[]): string[] {
  return names.map((name) => `backends/display/x11/${name}.ts`);
}

/** Each module is joined with all that it imports and that no earlier group has. */
const GROUPS: Record<string, string[]> = {
  [CORE]: [
    "commands/kit/define.ts",
    "commands/kit/dispatch.ts",
    "commands/kit/print.ts",
    "commands/shared/options.ts",
    "commands/shared/windows/find.ts",
    "safety/desktop/connection.ts",
    "safety/desktop/desktops.ts",
    "safety/desk.ts",
    "backends/screens/find.ts",
    "backends/window_state.ts",
    ...ofX11("display", "capture", "windows/windows"),
    "commands/shared/input/points.ts",
  ],
  input: [
    "commands/click.ts",
    "commands/shared/changes/last_action.ts",
    "safety/gate.ts",
    ...ofX11("ping", "screen_copy", "input/keyboard", "input/pointer"),
  ],
  pictures: ["commands/screenshot.ts"],
};

const STATIC_IMPORT = /^import (?:(\{[^}]*\}) from )?"\.\/([\w-]+\.js)";$/gm;
const LAZY_IMPORT = /\bimport\("\.\/([\w-]+\.js)"\)/g;

// One CommonJS package makes the bundler import node:module in the chunk that every command shares, which costs each
// call about 30 ms. Those packages only ever require built-in modules, and this gets them without the import.
const EAGER_REQUIRE = /import\s*\{\s*createRequire as (\w+)\s*\}\s*from\s*"node:module";/;
const LAZY_REQUIRE = "const $1=()=>(name)=>globalThis.process.getBuiltinModule(name);";

/** From a file's name to its code. */
export type Chunks = ReadonlyMap<string, string>;

/** From a chunk's file to the group that it is joined into. */
export type Homes = ReadonlyMap<string, string>;

function importsOf(code: string): string[] {
  return [...code.matchAll(STATIC_IMPORT)].map(([, , file]) => file);
}

export function homesOf(chunks: Chunks): Homes {
  const homes = new Map<string, string>();
  for (const [group, paths] of Object.entries(GROUPS)) {
    const files = new Set(paths.map((path) => {
      const holder = chunks.entries().find(([, code]) => `\n${code}`.includes(`\n// ${path}\n`));
      if (!holder) throw new Error(`No chunk holds ${path}. Correct GROUPS in scripts/joined_chunks.ts.`);
      return holder[0];
    }));
    for (const file of files) for (const imported of importsOf(chunks.get(file) ?? "")) files.add(imported);
    // What a lazy import names may be no more than a list of other chunks' exports.
    for (const [file, code] of chunks) {
      if (!/^\/\/ /m.test(code) && importsOf(code).every((imported) => files.has(imported))) files.add(file);
    }
    for (const file of files) if (!homes.has(file)) homes.set(file, group);
  }
  return homes;
}

function namespaceOf(file: string): string {
  return file.replaceAll(/\W/g, "_");
}

/** The source of a group's file, to be bundled. */
export function entryOf(group: string, homes: Homes): string {
  const files = homes.keys().filter((file) => homes.get(file) === group).toArray();
  return files.map((file) => `export * as ${namespaceOf(file)} from "./${file}";\n`).join("");
}

/** A chunk that takes from each other group what it took from the chunks in it. No module exports a variable that changes. */
function linked(code: string, own: string | undefined, homes: Homes): string {
  const loaded = new Set(own === CORE ? [] : [CORE]);
  const withGroups = code.replace(STATIC_IMPORT, (whole, names: string | undefined, file: string) => {
    const group = homes.get(file);
    if (group === undefined || group === own) return whole;
    loaded.add(group);
    return names ? `var ${names.replaceAll(" as ", ": ")} = $${group}.${namespaceOf(file)};` : "";
  }).replace(LAZY_IMPORT, (whole, file: string) => {
    const group = homes.get(file);
    if (group !== undefined && group === own) return whole;
    if (group === CORE) return `Promise.resolve($${group}.${namespaceOf(file)})`;
    // Before it runs anything, Deno reads and analyses each file that a literal import() names, however lazy.
    if (group === undefined) return `import(String("./${file}"))`;
    return `(globalThis.$${group} ??= import(String("./${group}.js"))).then((group) => group.${namespaceOf(file)})`;
  });
  return [...loaded].map((group) => `import * as $${group} from "./${group}.js";\n`).join("") + withGroups;
}

/** The bundler leaves other characters in patterns and comments, and for one of those V8 holds the whole file in two bytes each. */
function inAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * The bundler has no option for any of these rewrites. What each must remove is looked for again as plain text, so a
 * bundler that writes its imports in another way fails the build.
 */
export function relinked(chunks: Chunks, homes: Homes): Chunks {
  const rewritten = new Map([...chunks].map(([file, bundled]) => {
    return [file, linked(inAscii(bundled).replace(EAGER_REQUIRE, LAZY_REQUIRE), homes.get(file), homes)];
  }));
  for (const [file, code] of rewritten) {
    const [own, kept] = [homes.get(file), new Set(importsOf(code))];
    const rest = code.replace(/import\(String\("\.\/[^"]+"\)\)/g, "");
    const isMissed = (other: string): boolean => homes.has(other) ? homes.get(other) !== own : !kept.has(other);
    // Nothing imports main.js, and a package may have a file of that name.
    const names = [...chunks.keys().filter((name) => name !== "main.js"), ...own ? ["node:module"] : []];
    const missed = names.find((other) => rest.includes(other) && isMissed(other));
    if (missed) throw new Error(`${file} names ${missed} in a way that scripts/joined_chunks.ts does not rewrite.`);
  }
  return rewritten;
}
