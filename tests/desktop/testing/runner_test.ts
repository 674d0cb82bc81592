import { assert, assertEquals, assertMatch } from "@std/assert";
import { exists, listFolder } from "../../../backends/os/files.ts";
import { becomes, eventually, PYTHON, ROOT, Sandbox } from "../../support/sandbox.ts";
import { openPage } from "../panel/rig.ts";

const EXAMPLE = `${ROOT}/examples/todo`;
const START = `before: ${EXAMPLE}/tests/start.yaml\n`;
const statuses = ({ tests }: { tests: Record<string, string>[] }) =>
  Object.fromEntries(tests.map(({ name, status }) => [name, status]));

for (const server of ["xvfb", "wayland"]) {
  Deno.test(`the example of docs/testing.md passes on ${server}`, async () => {
    await using sandbox = new Sandbox();
    const ran = await sandbox.json(["test", "--server", server, "--timeout", 60, "--artifacts", `${sandbox.dir}/out`], {
      cwd: EXAMPLE,
    });
    assertEquals(statuses(ran), { "A task is added": "passed", "A task that is done is not counted": "passed" });
    assertEquals([exists(`${sandbox.dir}/out`), listFolder(`${sandbox.dir}/data/recordings`)], [false, []]);
  });
}

Deno.test("failures, crashes and flaky tests are told apart, and kept", async () => {
  await using sandbox = new Sandbox();
  const { dir } = sandbox;
  await sandbox.fails(6, ["test"]);
  sandbox.write("t/down.yaml", `- shell: echo down >>${dir}/after`);
  sandbox.write(
    "t/a.flow.yaml",
    `description: Wrong <b>count</b>\n${START}after: down.yaml\nsteps:\n  - expect: {text: 5 left, timeout: 0}`,
  );
  const dying = `${PYTHON} app.py & read line <${dir}/gate; echo last words >&2; kill -SEGV $$`;
  sandbox.write(
    "t/b.flow.yaml",
    `description: Crash\nsteps:\n  - launch: [sh, -c, "${dying}"]\n  - shell: echo >${dir}/gate\n  - expect: {text: never, timeout: 10m}`,
  );
  sandbox.write("t/c.flow.yaml", `description: Flaky\nsteps:\n  - shell: test -e ${dir}/tried || ! touch ${dir}/tried`);
  sandbox.write("t/d.flow.yaml", "before: loop.yaml\nsteps: [windows]");
  sandbox.write("t/loop.yaml", "before: d.flow.yaml\nsteps: [windows]");
  await sandbox.witness(["mkfifo", "gate"]);
  const options = ["--retries", 1, "--timeout", 60, "--junit", `${dir}/junit.xml`, "--artifacts", `${dir}/out`];
  const { code, stdout } = await sandbox.run(["--json", "test", `${dir}/t`, ...options], { cwd: EXAMPLE });
  const ran = JSON.parse(stdout);
  assertEquals([code, Object.values(statuses(ran))], [11, ["failed", "failed", "flaky", "failed"]], stdout);
  const [wrong, crash, , loop] = ran.tests.map(({ failures }: { failures: { message: string }[] }) =>
    failures[0].message
  );
  assertMatch(wrong, /a\.flow\.yaml:5: expect "5 left" failed/);
  assertMatch(crash, /crashed with signal 11.*last words/s);
  assertMatch(loop, /include each other/);
  assertEquals(Deno.readTextFileSync(`${dir}/after`), "down\ndown\n");
  const cases =
    `import xml.etree.ElementTree as t; print([(c.get("name"), [k.tag for k in c]) for c in t.parse("junit.xml").iter("testcase")][:3])`;
  assertEquals(
    await sandbox.witness([PYTHON, "-c", cases]),
    "[('Wrong <b>count</b>', ['rerunFailure', 'failure']), ('Crash', ['rerunFailure', 'failure']), ('Flaky', ['flakyFailure'])]",
  );

  const { page, complaints } = await openPage(sandbox, `file://${ran.index}`, {
    viewport: { width: 380, height: 640 },
  });
  await page.getByRole("heading", { name: "Wrong <b>count</b>" }).waitFor();
  await page.getByRole("link", { name: "Replay" }).first().click();
  await page.waitForURL(/replay\.html/);
  await page.keyboard.press("a");
  const picture = await page.locator("figure.large").boundingBox();
  assert(picture.width > 300 && picture.y < 640, JSON.stringify(picture));
  await page.keyboard.press("PageDown");
  await eventually(() => page.locator("main").evaluate((main) => main.scrollTop > 0));
  assertEquals(complaints, []);
  assertEquals(statuses(await sandbox.json(["test", "t", "--grep", "FLAKY"])), { Flaky: "passed" });
});

Deno.test("a dialog that is expected to go may say No by its status", async () => {
  await using sandbox = new Sandbox();
  const gone = "- expect: {window: Sure, gone: true}\n";
  const launch = '- launch: [sh, -c, "echo $$ >pid; exec zenity --question --title Sure"]\n';
  const ended = "- shell: tail --pid $(cat pid) -s 0.05 -f /dev/null\n";
  sandbox.write("no.flow.yaml", `${launch}- click-element: No\n${gone}${ended}${gone}`);
  assertEquals(Object.values(statuses(await sandbox.json(["test", "--timeout", 60]))), ["passed"]);
});

Deno.test("tests behind a link to a folder run once, and no older report outlives a run that finds none", async () => {
  await using sandbox = new Sandbox();
  const { dir } = sandbox;
  sandbox.write("far/a.flow.yaml", "- shell: exit 0");
  const report = sandbox.write("t/report.xml", "older");
  Deno.symlinkSync(`${dir}/far`, `${dir}/t/link`);
  Deno.symlinkSync(`${dir}/t`, `${dir}/far/back`);
  await sandbox.fails(1, ["test", "--junit", "far/a.flow.yaml"]);
  await sandbox.fails(6, ["test", "t", "--grep", "none", "--junit", report]);
  assertEquals(Deno.readTextFileSync(report), "");
  assertEquals(statuses(await sandbox.json(["test", "t"])), { "t/link/a.flow.yaml": "passed" });
});

Deno.test("--update writes a baseline beside its flow, and says so", async () => {
  await using sandbox = new Sandbox();
  const flow = sandbox.write("t/looks.flow.yaml", `${START}steps:\n  - expect: {element: Add, picture: add.png}`);
  const baseline = `${sandbox.dir}/t/add.png`;
  const run = async (...more: string[]) => {
    const args = ["test", flow, "--timeout=60", `--artifacts=${sandbox.dir}/out`, ...more];
    const { code, stdout } = await sandbox.run(args, { cwd: EXAMPLE });
    return [code, exists(baseline), stdout.includes(`Wrote ${baseline}\n`)];
  };
  assertEquals(await run(), [11, false, false]);
  assertEquals(await run("--update"), [0, true, true]);
  assertEquals(await run(), [0, true, false]);
});

for (const signal of ["SIGINT", "SIGKILL"] as const) {
  Deno.test(`nothing is left running after ${signal}`, async () => {
    await using sandbox = new Sandbox();
    sandbox.write(
      "slow.flow.yaml",
      `- launch: [sh, -c, "echo $$ $PPID >pids; exec xterm"]\n- expect: {text: never, timeout: 10m}`,
    );
    const run = sandbox.start(["test", "--junit", "report.xml"]);
    const pids = await eventually(() => Deno.readTextFileSync(`${sandbox.dir}/pids`).match(/\d+ \d+/)?.[0]);
    run.kill(signal);
    await run.done;
    if (signal === "SIGINT") assertMatch(Deno.readTextFileSync(`${sandbox.dir}/report.xml`), /tests="1" failures="1"/);
    await becomes(
      async () => (await sandbox.exec(["ps", "-o", "stat=", "-p", pids])).stdout.replace(/Z.*/g, "").trim(),
      "",
    );
    await becomes(async () => (await sandbox.json(["screen", "list"])).screens, []);
  });
}
