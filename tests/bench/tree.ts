// The tree and a press over MCP beside their peers, then how the time for a tree grows with a document.
// Usage: deno run -A tests/bench/tree.ts [--quick]
import { assert, assertStringIncludes } from "@std/assert";
import { PATIENCE } from "../desktop/tasks/task.ts";
import { browserAt, serve } from "../desktop/tasks/web_form.ts";
import { longPage } from "../fixtures/web/long_page.ts";
import { startDesktop } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually, FIXTURES, PYTHON } from "../support/sandbox.ts";
import { compare, printHeading, summarise } from "./measure.ts";

const runs = Deno.args.includes("--quick") ? 3 : 21;
await using desktop = await startDesktop({ size: "1920x1080" });
const mcp = await startMcp(desktop, ["--yield-ms", "0"]);

async function widgetFactory() {
  const app = desktop.spawn(["gtk3-widget-factory"]);
  await desktop.ok([PATIENCE, "expect", "--element", "Page 2"]);
  await using peer = new Deno.Command(PYTHON, {
    args: [`${FIXTURES}/walk_shown.py`, String(app.pid)],
    env: desktop.appEnv,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const [input, output] = [peer.stdin.getWriter(), peer.stdout.getReader()];
  const walk = async () => {
    await input.write(Uint8Array.of(10));
    assert(Number(new TextDecoder().decode((await output.read()).value)) > 100);
  };
  const run = async () => assertStringIncludes(await mcp.ok("ui_tree"), '"Page 2"');
  const name = "MCP `ui_tree` of gtk3-widget-factory";
  await compare({ name, run }, { name: "a PyGObject walk of its shown nodes", run: walk }, { runs, mark: 0.33 });
  await app.stop();
}

async function press() {
  const form = await startForm(desktop);
  let checked = false;
  const verify = () => becomes(() => form.state().terms, checked = !checked);
  const point = form.middleOf("terms").map(String);
  const run = () => mcp.ok("click_element", { ref: "I accept the terms" });
  const peer = () => desktop.witness(["xdotool", "mousemove", ...point, "click", "1"]);
  await compare(
    { name: "MCP `click_element`, with its changes", run, verify },
    { name: "`xdotool mousemove X Y click 1`", run: peer, verify },
    { runs, mark: 0.15 },
  );
  await form.process.stop();
}

async function timeTree(what: string, argv: string[], shownName: string) {
  const app = desktop.spawn(argv);
  await desktop.ok(["--timeout=300", "expect", "--element", shownName]);
  await eventually(async () => !(await desktop.ok([PATIENCE, "tree"])).includes("still loading"), 300_000);
  const samples: number[] = [];
  let listed = 0;
  for (let run = 0; run < Math.min(runs, 7); run++) {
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

printHeading("The accessibility tree");
await widgetFactory();
await press();

console.log("\n| CLI `tree`, whole process | Elements listed | Time | Mark |\n|---|---|---|---|");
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
