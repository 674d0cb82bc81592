// Records three tasks, and replays each on fresh screens that differ from the recorded one, every other run under load.
// Usage: replay.ts [RUNS [TASK...]]    (RUNS for each task; 20 by default)
import { recordTask, replayTask, TASKS } from "../desktop/replay/rig.ts";
import { summarise } from "./measure.ts";

const [given = "20", ...chosen] = Deno.args;
const runs = Number(given);
if (!Number.isInteger(runs) || runs < 1 || chosen.some((name) => !(name in TASKS))) {
  console.error(`Usage: replay.ts [RUNS [${Object.keys(TASKS).join("|")}...]]`);
  Deno.exit(1);
}

/** Two loops that never rest for each processor. They end with this process, however it does. */
function load(): Disposable {
  const spinners = Array.from({ length: 2 * navigator.hardwareConcurrency }, () => {
    return new Deno.Command("sh", {
      args: ["-c", "(while :; do :; done) & read _; kill $!"],
      stdin: "piped",
    }).spawn();
  });
  return { [Symbol.dispose]: () => spinners.forEach(({ stdin }) => stdin.close()) };
}

console.log("\n## Replays\n\n| Task | Passed | Of those under load | Median | Under load |\n|---|---|---|---|---|");
let [passed, total] = [0, 0];
for (const [name, makeTask] of Object.entries(TASKS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const recorded = await recordTask(makeTask);
  const [idle, loaded]: number[][] = [[], []];
  for (let run = 0; run < runs; run++) {
    using busy = run % 2 === 1 ? load() : undefined;
    const start = performance.now();
    try {
      await replayTask(makeTask, recorded, run);
      (busy ? loaded : idle).push(performance.now() - start);
    } catch (error) {
      console.error(`${name}, run ${run + 1}: ${error}`);
    }
  }
  const median = (samples: number[]) => samples.length > 0 ? `${(summarise(samples).median / 1000).toFixed(1)} s` : "";
  const count = idle.length + loaded.length;
  console.log(
    `| ${name} | ${count} of ${runs} | ${loaded.length} of ${Math.floor(runs / 2)} | ${median(idle)} | ${
      median(loaded)
    } |`,
  );
  passed += count;
  total += runs;
}
console.log(`\n${passed} of ${total}, by each app's own output: ${passed === total ? "met" : "MISSED"}`);
if (passed < total) Deno.exitCode = 1;
