// What a tester waits for: twenty small tests, alone and under load.
// Usage: testing.ts [RUNS]    (of the twenty tests under load; 20 by default)
import { ROOT, Sandbox } from "../support/sandbox.ts";

const EXAMPLE = `${ROOT}/examples/todo`;

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function twentyTests(runsUnderLoad: number) {
  await using sandbox = new Sandbox();
  sandbox.write("start.yaml", Deno.readTextFileSync(`${EXAMPLE}/tests/start.yaml`));
  for (let count = 0; count < 20; count++) {
    sandbox.write(
      `${count}.flow.yaml`,
      Deno.readTextFileSync(`${EXAMPLE}/tests/${count % 2 ? "add" : "finish"}.flow.yaml`),
    );
  }
  let passed = 0;
  const run = () =>
    timed(async () => {
      const { code, stdout } = await sandbox.run(["test", sandbox.dir, `--artifacts=${sandbox.dir}/out`], {
        cwd: EXAMPLE,
        limitMs: 300_000,
      });
      if (code === 0) passed++;
      else console.error(stdout);
    });
  console.log(`| Idle | ${(await run() / 1000).toFixed(1)} s | ${passed} of 1 |`);
  passed = 0;
  for (let core = 0; core < navigator.hardwareConcurrency; core++) sandbox.spawn(["sh", "-c", "while :; do :; done"]);
  const times = [];
  for (let count = 0; count < runsUnderLoad; count++) times.push(await run());
  console.log(`| A busy loop on each core | ${(median(times) / 1000).toFixed(1)} s | ${passed} of ${runsUnderLoad} |`);
}

console.log("\n## Twenty tests\n\n| Machine | Time | Runs that passed |\n|---|---|---|");
await twentyTests(Number(Deno.args[0] ?? 20));
