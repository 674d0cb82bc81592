// The bundler makes a chunk for each set of commands that share some code, and a click would load 70 of them. Deno takes
// 0.2 ms for each file and 0.8 ms for each lazy import, so those that nearly every call needs are joined into one.

/** Each of these is joined with all that it imports. */
const CORE_MODULES = [
  "commands/kit/define.ts",
  "commands/kit/dispatch.ts",
  "commands/shared/changes/last_action.ts",
  "commands/shared/options.ts",
  "commands/shared/windows/find.ts",
  "safety/desktop/connection.ts",
  "safety/desk.ts",
  "safety/gate.ts",
  "backends/screens/find.ts",
  "backends/window_state.ts",
  ...["display", "capture", "ping", "screen_copy", "windows/windows", "input/keyboard", "input/pointer"]
    .map((name) => `backends/display/x11/${name}.ts`),
];

export const CORE_FILE = "core.js";

const STATIC_IMPORT = /^import (?:(\{[^}]*\}) from )?"\.\/([\w-]+\.js)";$/gm;
const LAZY_IMPORT = /\bimport\("\.\/([\w-]+\.js)"\)/g;

// One CommonJS package makes the bundler import node:module in the chunk that every command shares, which costs each
// call about 30 ms. Those packages only ever require built-in modules, and this gets them without the import.
const EAGER_REQUIRE = /import\s*\{\s*createRequire as (\w+)\s*\}\s*from\s*"node:module";/;
const LAZY_REQUIRE = "const $1=()=>(name)=>globalThis.process.getBuiltinModule(name);";

/** From a file's name to its code. */
export type Chunks = ReadonlyMap<string, string>;

function importsOf(code: string): string[] {
  return [...code.matchAll(STATIC_IMPORT)].map(([, , file]) => file);
}

export function coreChunks(chunks: Chunks): Set<string> {
  const core = new Set(CORE_MODULES.map((path) => {
    const holder = chunks.entries().find(([, code]) => `\n${code}`.includes(`\n// ${path}\n`));
    if (!holder) throw new Error(`No chunk holds ${path}. Correct CORE_MODULES in scripts/core_chunk.ts.`);
    return holder[0];
  }));
  for (const file of core) for (const imported of importsOf(chunks.get(file) ?? "")) core.add(imported);
  // What a lazy import names may be no more than a list of other chunks' exports.
  for (const [file, code] of chunks) {
    if (!/^\/\/ /m.test(code) && importsOf(code).every((imported) => core.has(imported))) core.add(file);
  }
  return core;
}

function namespaceOf(file: string): string {
  return file.replaceAll(/\W/g, "_");
}

/** The source of the core file, to be bundled. */
export function coreEntry(core: ReadonlySet<string>): string {
  return [...core].map((file) => `export * as ${namespaceOf(file)} from "./${file}";\n`).join("");
}

/** A chunk that takes from the core file what it took from the chunks in it. No module exports a variable that changes. */
function linkedToCore(code: string, core: ReadonlySet<string>): string {
  const inCore = (file: string): string => `$core.${namespaceOf(file)}`;
  return `import * as $core from "./${CORE_FILE}";\n` + code
    .replace(STATIC_IMPORT, (whole, names: string | undefined, file: string) => {
      if (!core.has(file)) return whole;
      return names ? `var ${names.replaceAll(" as ", ": ")} = ${inCore(file)};` : "";
    })
    .replace(LAZY_IMPORT, (whole, file: string) => core.has(file) ? `Promise.resolve(${inCore(file)})` : whole);
}

/** Before it runs anything, Deno reads and analyses each file that a literal import() names, however lazy. */
function withOpaqueImports(code: string, core: ReadonlySet<string>): string {
  return code.replace(LAZY_IMPORT, (whole, file: string) => core.has(file) ? whole : `import(String("./${file}"))`);
}

/**
 * The bundler has no option for any of these rewrites. What each must remove is looked for again as plain text, so a
 * bundler that writes its imports in another way fails the build.
 */
export function relinked(chunks: Chunks, core: ReadonlySet<string>): Chunks {
  const rewritten = new Map([...chunks].map(([file, bundled]) => {
    const code = withOpaqueImports(bundled.replace(EAGER_REQUIRE, LAZY_REQUIRE), core);
    return [file, core.has(file) ? code : linkedToCore(code, core)];
  }));
  for (const [file, code] of rewritten) {
    const linked = new Set(importsOf(code));
    const rest = code.replace(/import\(String\("\.\/[^"]+"\)\)/g, "");
    const isMissed = (other: string): boolean => core.has(other) ? !core.has(file) : !linked.has(other);
    // Nothing imports main.js, and a package may have a file of that name.
    const names = [...chunks.keys().filter((name) => name !== "main.js"), ...core.has(file) ? ["node:module"] : []];
    const missed = names.find((other) => rest.includes(other) && isMissed(other));
    if (missed) throw new Error(`${file} names ${missed} in a way that scripts/core_chunk.ts does not rewrite.`);
  }
  return rewritten;
}
