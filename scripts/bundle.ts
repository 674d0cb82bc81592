// Bundles main.ts into dist/lib, and writes dist/ccdesk: a launcher that runs it under the permission set of deno.json.
import config from "../deno.json" with { type: "json" };
import { shellQuote } from "../backends/text.ts";

const root = decodeURIComponent(new URL("..", import.meta.url).pathname);
const out = `${root}dist/lib`;

// One CommonJS package makes the bundler import node:module in the chunk that every command shares, which costs each
// call about 30 ms. Those packages only ever require built-in modules, and this gets them without the import.
const EAGER_REQUIRE = /import\s*\{\s*createRequire as (\w+)\s*\}\s*from\s*"node:module";/;
const LAZY_REQUIRE = "const $1=()=>(name)=>globalThis.process.getBuiltinModule(name);";

async function bundle(): Promise<void> {
  await Deno.remove(out, { recursive: true }).catch(() => {});
  const args = ["bundle", "--quiet", "--minify", "--code-splitting", "--outdir", out, "main.ts"];
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd: root }).spawn().status;
  if (!success) Deno.exit(1);
  for await (const { name } of Deno.readDir(out)) {
    const code = await Deno.readTextFile(`${out}/${name}`);
    if (EAGER_REQUIRE.test(code)) await Deno.writeTextFile(`${out}/${name}`, code.replace(EAGER_REQUIRE, LAZY_REQUIRE));
  }
}

function permissionFlags(): string[] {
  const { net, sys, ...unlisted } = config.permissions.ccdesk;
  const whole = Object.keys(unlisted).map((name) => `--allow-${name}`);
  return [...whole, `--allow-sys=${sys.join(",")}`, "--allow-net", `--deny-net=${net.deny.join(",")}`];
}

await bundle();
const flags = ["--quiet", "--no-config", "--no-lock", "--no-npm", "--no-remote", "--no-prompt", ...permissionFlags()];
const launcher = `${root}dist/ccdesk`;
await Deno.writeTextFile(
  launcher,
  `#!/bin/sh
CCDESK_LAUNCHER=${shellQuote(launcher)} DENO_NO_UPDATE_CHECK=1 exec ${shellQuote(Deno.execPath())} run \\
  ${flags.join(" ")} \\
  ${shellQuote(`${out}/main.js`)} "$@"
`,
  { mode: 0o755 },
);
