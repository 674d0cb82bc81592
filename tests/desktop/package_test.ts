// Installs the npm package outside the checkout, as users do, and fills a form with the installed command.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { exists } from "../../backends/os/files.ts";
import { writeProgram } from "../support/files.ts";
import { formApp } from "../support/form.ts";
import { becomes, FIXTURES, ROOT, Sandbox } from "../support/sandbox.ts";

/** Downloads need the registry, proxy and certificate settings of whoever runs the tests. */
const ONLINE = { env: Deno.env.toObject(), limitMs: 300_000 };

async function npmInstall(sandbox: Sandbox, source: string) {
  await sandbox.witness(
    ["npm", "install", "-g", "--prefer-offline", "--prefix", `${sandbox.dir}/my apps`, source],
    ONLINE,
  );
  return `${sandbox.dir}/my apps/bin/ccdesk`;
}

async function fillForm(sandbox: Sandbox, ccdesk: string) {
  writeProgram(sandbox, "traps/node", `touch ${sandbox.dir}/node-ran; exit 1`);
  writeProgram(sandbox, "traps/deno", "exit 1");
  const env = { PATH: `${sandbox.dir}/traps:/usr/bin:/bin`, CCDESK_SCREEN: "work" };
  const run = (...args: string[]) => sandbox.witness([ccdesk, ...args], { env });
  const form = formApp(sandbox);
  await run("screen", "start", "work");
  try {
    await run("launch", "--", ...form.argv);
    await run("set-value", "Name", "Zoë");
    await run("click-element", "button:Submit");
    await becomes(() => [form.state().name, Boolean(form.state().submitted)], ["Zoë", true]);
  } finally {
    await run("screen", "stop", "work");
  }
  const { servers } = JSON.parse(await run("install", "--dry-run", "--json"));
  assertEquals(servers[0].command[0], Deno.realPathSync(ccdesk));
  assert(!exists(`${sandbox.dir}/node-ran`));
}

/** As a project's own dependency, under node:test and under Deno.test. */
async function useClient(sandbox: Sandbox, source: string) {
  const cwd = `${sandbox.dir}/project`;
  await sandbox.witness(["cp", "-r", `${ROOT}/examples/todo`, cwd]);
  Deno.copyFileSync(`${FIXTURES}/client_test_under_deno.ts`, `${cwd}/todo_test.ts`);
  sandbox.write("project/package.json", "{}");
  await sandbox.witness(["npm", "install", "--prefer-offline", source], { ...ONLINE, cwd });
  await sandbox.witness([`${cwd}/node_modules/.bin/ccdesk`, "version"], ONLINE);
  for (const runner of [["node", "--test", "todo.test.mjs"], [Deno.execPath(), "test", "-A", "todo_test.ts"]]) {
    const { code, stdout, stderr } = await sandbox.exec(runner, { cwd });
    assertEquals(code, 0, stdout + stderr);
  }
}

Deno.test("the tarball of npm pack works without fetching anything more, and never runs a stale bundle", async () => {
  await using sandbox = new Sandbox();
  const tarball = await sandbox.witness(["npm", "pack", "--silent", ROOT], ONLINE);
  const ccdesk = await npmInstall(sandbox, `./${tarball}`);
  assertEquals((await sandbox.exec([ccdesk, "version"])).stderr, "");
  await fillForm(sandbox, ccdesk);
  await useClient(sandbox, `${sandbox.dir}/${tarball}`);

  const root = `${sandbox.dir}/my apps/lib/node_modules/ccdesk`;
  assert(["LICENSE", "NOTICES.txt"].every((name) => exists(`${root}/${name}`)));
  Deno.removeSync(`${root}/dist/checked`);
  Deno.writeTextFileSync(`${root}/backends/version.ts`, 'export const VERSION = "9.9.9";\n');
  assertEquals(await sandbox.witness([ccdesk, "version"]), "ccdesk 9.9.9");
});

Deno.test("an install from git bundles on first use, once, also for two calls at a time", async () => {
  await using sandbox = new Sandbox();
  // The working tree, not the last commit, and also where the checkout has no history.
  const git = ["git", `--git-dir=${sandbox.dir}/repo.git`, `--work-tree=${ROOT}`];
  await sandbox.witness(["git", "init", "--quiet", "--bare", "repo.git"]);
  await sandbox.witness([...git, "add", "--all"]);
  await sandbox.witness([...git, "-c", "user.name=test", "-c", "user.email=", "commit", "--quiet", "--message=test"]);
  const ccdesk = await npmInstall(sandbox, `git+file://${sandbox.dir}/repo.git`);

  const firsts = await Promise.all([1, 2].map(() => sandbox.exec([ccdesk, "version"])));
  for (const { stdout } of firsts) assertStringIncludes(stdout, "ccdesk ");
  assertEquals(firsts.filter(({ stderr }) => stderr.includes("first use")).length, 1);
  await fillForm(sandbox, ccdesk);
  await useClient(sandbox, `git+file://${sandbox.dir}/repo.git`);
});
