// `deno compile` needs a runtime that it downloads, and these tests do without. They check the graph and the flags with
// the real Deno, and run the bundle as one file on an old Deno, which can serve as its own runtime.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { sha256 } from "../../backends/digest.ts";
import { exists, listFolder } from "../../backends/os/files.ts";
import { findProgram } from "../../backends/os/programs.ts";
import { startDesktop } from "../support/desktop.ts";
import { FIXTURES, ROOT, Sandbox } from "../support/sandbox.ts";

const OLD_DENO = `${ROOT}/.tools/deno-1.41/bin/deno`;
/** Downloads need the proxy and certificate settings of whoever runs the tests. */
const ONLINE = { env: Deno.env.toObject(), limitMs: 300_000 };

Deno.test("scripts/compile takes the bundle and the permission flags for both targets, and lists checksums", async () => {
  await using sandbox = new Sandbox();
  const env = { CCDESK_DIST: `${sandbox.dir}/dist`, DENORT_BIN: Deno.execPath() };
  await sandbox.witness([`${ROOT}/scripts/compile`], { env, limitMs: 300_000 });
  const checked = await sandbox.witness(["sha256sum", "--check", "SHA256SUMS"], { cwd: `${env.CCDESK_DIST}/release` });
  assertEquals(checked, "ccdesk-aarch64-unknown-linux-gnu: OK\nccdesk-x86_64-unknown-linux-gnu: OK");
  // Only a lazy import leads to the skill.
  const file = `${env.CCDESK_DIST}/release/ccdesk-x86_64-unknown-linux-gnu`;
  await sandbox.witness(["grep", "-qF", "name: computer-use", file]);
});

/** Deno 1.41 lowers `using` only in TypeScript, so the bundle's files are given to it as that. */
async function compileOnOldDeno(sandbox: Sandbox) {
  for (const name of listFolder(`${ROOT}/dist/lib`).filter((each) => each.endsWith(".js"))) {
    const code = Deno.readTextFileSync(`${ROOT}/dist/lib/${name}`).replace(/("\.\/[\w-]+)\.js"/g, '$1.ts"');
    // It refuses to compile an import of a module that it lacks, though nothing here loads that one.
    sandbox.write(`lib/${name.replace(/js$/, "ts")}`, code.replace('"node:sqlite"', '"node:os"'));
  }
  Deno.copyFileSync(`${FIXTURES}/old_runtime.js`, `${sandbox.dir}/lib/old_runtime.js`);
  sandbox.write("lib/entry.js", 'import "./old_runtime.js";\nimport "./main.ts";\n');
  const includes = listFolder(`${sandbox.dir}/lib`).map((name) => `--include=lib/${name}`);
  const permissions = ["read", "write", "env", "run", "sys", "net"].map((name) => `--allow-${name}`);
  const flags = [
    "--no-check",
    "--no-config",
    "--unstable-net",
    "--v8-flags=--harmony-iterator-helpers",
    ...permissions,
  ];
  const env = { DENORT_BIN: OLD_DENO, DENO_DIR: `${sandbox.dir}/deno`, DENO_NO_UPDATE_CHECK: "1" };
  await sandbox.witness([OLD_DENO, "compile", ...flags, ...includes, "--output", "ccdesk", "lib/entry.js"], { env });
  for (const name of ["lib", "deno"]) Deno.removeSync(`${sandbox.dir}/${name}`, { recursive: true });
  return `${sandbox.dir}/ccdesk`;
}

async function smokeTest() {
  await using desktop = await startDesktop({ size: "640x480" });
  if (!exists(OLD_DENO)) {
    const create = [
      "micromamba",
      "create",
      "-qy",
      "-p",
      `${ROOT}/.tools/deno-1.41`,
      "-c",
      "conda-forge",
      "deno=1.41.0",
    ];
    await desktop.witness(create, ONLINE);
  }
  const file = await compileOnOldDeno(desktop);
  const run = (...args: string[]) => desktop.witness([file, ...args]);
  for (const command of ["version", "help", "man"]) {
    assertEquals(`${await run(command)}\n`, await desktop.ok([command]));
  }

  const planned = await run("install", "--dry-run");
  assertStringIncludes(planned, await sha256(Deno.readTextFileSync(`${ROOT}/skills/computer-use/SKILL.md`)));
  assertStringIncludes(planned, ` -- ${file} mcp\n`);

  await run("screenshot", "shot.png");
  assertEquals(await desktop.witness(["identify", "-format", "%wx%h", "shot.png"]), "640x480");

  const client = new Client({ name: "tests", version: "1" });
  desktop.cleanUp.defer(() => client.close());
  await client.connect(new StdioClientTransport({ command: file, args: ["mcp"], env: desktop.env }));
  assert((await client.listTools()).tools.some(({ name }) => name === "screenshot"));
}

if (exists(OLD_DENO) || findProgram("micromamba")) {
  Deno.test("a compiled file runs alone, with its lazy imports and its skill inside", smokeTest);
} else {
  // Past the test runner, which hides what a test file logs.
  const notice = "Skipped the smoke test of a compiled file: micromamba is not installed\n";
  await Deno.writeTextFile("/dev/stderr", notice, { append: true }).catch(() => console.warn(notice));
}
