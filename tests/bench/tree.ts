// How the time for a tree grows with a document.
import { assert } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { browserAt, serve } from "../desktop/tasks/web_form.ts";
import { longPage } from "../fixtures/web/long_page.ts";
import { startDesktop } from "../support/desktop.ts";
import { eventually, FIXTURES, PYTHON } from "../support/sandbox.ts";
import { summarise } from "./measure.ts";

const RUNS = 5;
await using desktop = await startDesktop({ size: "1920x1080" });

async function timeTree(what: string, argv: string[], shownName: string) {
  const app = desktop.spawn(argv);
  await desktop.ok(["--timeout=300", "expect", "--element", shownName]);
  await eventually(async () => !(await desktop.ok([PATIENCE, "tree"])).includes("still loading"), 300_000);
  const samples: number[] = [];
  let listed = 0;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const { elements } = await desktop.json([PATIENCE, "tree"]);
    samples.push(performance.now() - start);
    assert(elements.some(({ name }) => name === shownName));
    listed = elements.length;
  }
  const { median } = summarise(samples);
  console.log(`| ${what} | ${listed} | ${median.toFixed(0)} ms | 2 s: ${median < 2000 ? "met" : "MISSED"} |`);
  await app.stop();
}

console.log("\n## Large documents\n\n| CLI `tree`, whole process | Elements listed | Time | Mark |\n|---|---|---|---|");
for (const rows of [100, 100_000]) {
  const argv = [PYTHON, `${FIXTURES}/widgets_gtk3.py`, `${desktop.dir}/state.json`, String(rows)];
  await timeTree(`A GTK 3 list of ${rows} rows`, argv, "Item 2");
}
for (const browser of ["chromium", "firefox"] as const) {
  for (const nodes of [5000, 50_000]) {
    const url = serve(desktop, () => longPage(nodes));
    await timeTree(`A page of ${nodes} nodes in ${browser}`, browserAt(desktop, browser, url), "Pick 2");
  }
}
