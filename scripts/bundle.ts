// Bundles main.ts into FOLDER/lib, beside the flags that run it. The launchers and the executables all run this bundle.
// An installed package runs this offline and with no import map, so neither it nor what it imports uses a package.
// Usage: bundle.ts FOLDER [--reuse]    (--reuse takes the package's own bundle when the source has not changed since)
import config from "../deno.json" with { type: "json" };
import { exists, listFolder, removeIfThere } from "../backends/os/files.ts";
import { entryOf, homesOf, relinked } from "./joined_chunks.ts";

const ROOT = Deno.realPathSync(`${import.meta.dirname}/..`);
const SOURCES = [
  "main.ts",
  "commands",
  "safety",
  "backends",
  "skills",
  "deno.json",
  "deno.lock",
  ...["bundle", "joined_chunks"].map((name) => `scripts/${name}.ts`),
];
/** Bundled for the browser, into a file that commands/panel/server.ts reads. */
export const PANEL_PAGE = "commands/panel/page/main.tsx";

const V8_FLAGS = [
  // Deno caches a file's code before it runs, so what is compiled on its first call is compiled in every process.
  "--no-lazy",
  // A server frees its pictures between calls, and then counts what is left.
  "--expose-gc",
  "--no-concurrent-array-buffer-sweeping",
  // In MiB. Reading trees would grow it to 32, which a server keeps twice.
  "--max-semi-space-size=4",
  // From a smaller start, each command would collect its garbage once while it loads.
  "--min-semi-space-size=4",
];

/** For `deno run` and `deno compile` alike. The permission set is the one in deno.json. */
function runFlags(): string[] {
  const { net, sys, ...unlisted } = config.permissions.ccdesk;
  return [
    ...["--quiet", "--no-config", "--no-lock", "--no-npm", "--no-remote", "--no-prompt"],
    `--v8-flags=${V8_FLAGS.join(",")}`,
    ...Object.keys(unlisted).map((name) => `--allow-${name}`),
    ...[`--allow-sys=${sys.join(",")}`, "--allow-net", `--deny-net=${net.deny.join(",")}`],
  ];
}

function filesUnder(path: string): string[] {
  if (!exists(path)) return [];
  return Deno.statSync(path).isDirectory ? listFolder(path).flatMap((name) => filesUnder(`${path}/${name}`)) : [path];
}

async function sourceChecksum(): Promise<string> {
  const files = SOURCES.flatMap((name) => filesUnder(`${ROOT}/${name}`));
  const source = new Blob(files.map((path) => `${path.slice(ROOT.length)}\0${Deno.readTextFileSync(path)}\0`));
  return new Uint8Array(await crypto.subtle.digest("SHA-256", await source.bytes())).toHex();
}

export async function denoBundle(...args: string[]): Promise<void> {
  // Never --minify: it inlines a `using` variable that is read once, which is then never disposed of.
  // Inside node_modules, Deno does not look for the config by itself. And stdout may be an MCP client's.
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--config", "deno.json", ...args],
    cwd: ROOT,
    stdin: "null",
    stdout: "null",
  }).spawn().status;
  if (!success) Deno.exit(1);
}

async function bundleInto(folder: string): Promise<void> {
  await denoBundle(
    "--external=./sdk.js",
    "--external=./sdk_2026.js",
    "--code-splitting",
    "--outdir",
    folder,
    "main.ts",
  );
  const chunks = new Map(listFolder(folder).map((file) => [file, Deno.readTextFileSync(`${folder}/${file}`)]));
  const homes = homesOf(chunks);
  const groups = [...new Set(homes.values())];
  for (const [file, code] of relinked(chunks, homes)) Deno.writeTextFileSync(`${folder}/${file}`, code);
  for (const group of groups) {
    Deno.writeTextFileSync(`${folder}/entry.js`, entryOf(group, homes));
    const others = groups.map((each) => `--external=./${each}.js`);
    await denoBundle(...others, "--output", `${folder}/${group}.js`, `${folder}/entry.js`);
  }
  for (const file of [...homes.keys(), "entry.js"]) Deno.removeSync(`${folder}/${file}`);
  for (const sdk of ["sdk.js", "sdk_2026.js"]) await denoBundle("--output", `${folder}/${sdk}`, `commands/mcp/${sdk}`);
  await denoBundle("--platform=browser", "--output", `${folder}/panel_page.js`, PANEL_PAGE);
}

async function prepare(folder: string, mayReuse: boolean): Promise<void> {
  using turn = Deno.openSync(`${folder}/lock`, { create: true, write: true });
  turn.lockSync(true);
  const checksum = await sourceChecksum();
  const isCurrent = (lib: string): boolean => {
    return mayReuse && exists(`${lib}/source`) && Deno.readTextFileSync(`${lib}/source`) === checksum;
  };
  const [lib, next, shipped] = [`${folder}/lib`, `${folder}/lib.next`, `${ROOT}/dist/lib`];
  if (isCurrent(lib)) return;
  removeIfThere(next);
  Deno.mkdirSync(next);
  if (isCurrent(shipped)) {
    for (const name of listFolder(shipped)) Deno.copyFileSync(`${shipped}/${name}`, `${next}/${name}`);
  } else {
    if (mayReuse) console.error("ccdesk: preparing for first use, which fetches its libraries from npm");
    await bundleInto(next);
    Deno.writeTextFileSync(`${next}/flags`, `${runFlags().join(" ")}\n`);
    Deno.writeTextFileSync(`${next}/source`, checksum);
  }
  removeIfThere(lib);
  Deno.renameSync(next, lib);
}

if (import.meta.main) {
  Deno.mkdirSync(Deno.args[0], { recursive: true });
  await prepare(Deno.realPathSync(Deno.args[0]), Deno.args[1] === "--reuse");
}
