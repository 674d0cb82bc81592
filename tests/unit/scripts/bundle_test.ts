import { assert, assertEquals, assertThrows } from "@std/assert";
import config from "../../../deno.json" with { type: "json" };
import manifest from "../../../package.json" with { type: "json" };
import { VERSION } from "../../../backends/version.ts";
import { denoBundle } from "../../../scripts/bundle.ts";
import { relinked } from "../../../scripts/joined_chunks.ts";
import { ROOT, Sandbox } from "../../support/sandbox.ts";

const FLAGS = Deno.readTextFileSync(`${ROOT}/dist/lib/flags`).trim().split(" ");

Deno.test("a using variable that is read only once is still disposed of in the bundle", async () => {
  await using sandbox = new Sandbox();
  const entry = sandbox.write(
    "entry.ts",
    `const take = async () => ({ [Symbol.dispose]: () => console.log("released") });
    export async function work() { using lock = await take(); if (!lock) throw new Error("taken"); }
    await work();`,
  );
  await denoBundle("--outdir", `${sandbox.dir}/lib`, entry);
  assertEquals(await sandbox.witness([Deno.execPath(), "run", ...FLAGS, "lib/entry.js"]), "released");
});

Deno.test("a simple command reads only its own part of the bundle", async () => {
  await using sandbox = new Sandbox();
  const info = [Deno.execPath(), "info", "--json", "--no-config", `${ROOT}/dist/lib/main.js`];
  const { modules } = JSON.parse(await sandbox.witness(info));
  assertEquals(modules.filter(({ specifier }) => !specifier.startsWith("file:")), []);
  const bytes = modules.reduce((sum, { size }) => sum + size, 0);
  assert(bytes < 320_000, `Deno reads ${bytes} bytes before any command starts`);
});

Deno.test("the build fails when the bundler writes an import in a way that is not rewritten", () => {
  const relink = (main, shared = "") =>
    relinked(
      new Map([["main.js", main], ["shared.js", shared], ["lazy.js", ""], ["shot.js", ""]]),
      new Map([["shared.js", "core"], ["shot.js", "pictures"]]),
    );
  const imports = ['import { a as b } from "./shared.js";', 'import("./shared.js");', 'import("./lazy.js");']
    .concat('import("./shot.js");');
  assertEquals(relink(imports.join("\n")).get("main.js").split("\n").slice(1), [
    "var { a: b } = $core.shared_js;",
    "Promise.resolve($core.shared_js);",
    'import(String("./lazy.js"));',
    '(globalThis.$pictures ??= import(String("./pictures.js"))).then((group) => group.shot_js);',
  ]);
  for (const line of imports) assertThrows(() => relink(line.replaceAll('"', "'")), Error, "does not rewrite");
  assert(!relink("", 'import { createRequire as make } from "node:module";').get("shared.js").includes("import"));
  assertThrows(() => relink("", 'import * as module from "node:module";'), Error, "names node:module");
});

Deno.test("the permission set denies FFI, remote imports and every IPv4 address but loopback", async () => {
  await using sandbox = new Sandbox();
  // It only asks, and connects to nothing.
  const script = sandbox.write(
    "ask.js",
    `const isGranted = (descriptor) => Deno.permissions.querySync(descriptor).state === "granted";
    const hosts = Array.from({ length: 256 }, (_, first) => [first + ".0.0.0", first + ".255.255.255"]).flat();
    console.log(JSON.stringify({
      hosts: hosts.filter((host) => isGranted({ name: "net", host: host + ":443" })),
      ffi: isGranted({ name: "ffi" }),
      sys: ["uid", "hostname", "loadavg", "networkInterfaces", "userInfo"].filter((kind) => isGranted({ name: "sys", kind })),
    }));`,
  );
  const expected = { hosts: ["127.0.0.0", "127.255.255.255"], ffi: false, sys: config.permissions.ccdesk.sys };
  for (const flags of [FLAGS, ["--quiet", "--config", `${ROOT}/deno.json`, "--permission-set=ccdesk"]]) {
    assertEquals(JSON.parse(await sandbox.witness([Deno.execPath(), "run", ...flags, script])), expected);
  }
  assert(["--no-remote", "--no-npm", "--no-prompt"].every((flag) => FLAGS.includes(flag)));
});

Deno.test("the package and the plugin have the program's version, and the package has the Deno of the tests", () => {
  const plugin = JSON.parse(Deno.readTextFileSync(`${ROOT}/.claude-plugin/plugin.json`));
  assertEquals([manifest.version, plugin.version], [VERSION, VERSION]);
  assertEquals(new Set(Object.values(manifest.optionalDependencies)), new Set([Deno.version.deno]));
});
