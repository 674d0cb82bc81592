// Each job at its usual size and at about ten times that: time and memory must grow no faster than the job.
// Usage: scale.ts [WORD]    (only the jobs with that word)
import { assertEquals, assertMatch } from "@std/assert";
import { blankSheet } from "../desktop/tasks/calc.ts";
import { openEventPad, openXterm } from "../fixtures/pads.ts";
import { readPicture } from "../fixtures/pictures.ts";
import { startDesktop, startScreen } from "../support/desktop.ts";
import { becomes, CCDESK, eventually, PYTHON, type RunOptions, Sandbox } from "../support/sandbox.ts";
import { summarise } from "./measure.ts";

const MEASURE = `import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(1000 * (time.perf_counter() - start), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)`;

const WINDOWS = `import gi, sys
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
for index in range(int(sys.argv[1])):
    Gtk.Window(title=f"Window {index}").show()
Gtk.main()`;

/** The median time and the peak memory of a whole process. `verify` gets its output. */
async function measure(
  sandbox: Sandbox,
  args: string[],
  verify: (output: string) => unknown,
  runs = 3,
  options?: RunOptions,
) {
  const samples: number[][] = [];
  for (let run = 0; run < runs; run++) {
    const output = await sandbox.witness([PYTHON, "-c", MEASURE, CCDESK, ...args], { limitMs: 600_000, ...options });
    const end = output.lastIndexOf("\n");
    samples.push(output.slice(end + 1).split(" ").map(Number));
    await verify(output.slice(0, end));
  }
  return `${summarise(samples.map(([ms]) => ms)).median.toFixed(0)} ms, ${
    Math.max(...samples.map(([, mib]) => mib)).toFixed(0)
  } MiB`;
}

async function picture(size: string) {
  await using desktop = await startDesktop({ size });
  desktop.spawn(["gtk3-widget-factory"]);
  await desktop.ok(["activate", "widget-factory", "--timeout", "60"]);
  return await measure(
    desktop,
    ["screenshot", "out.png"],
    () => assertEquals(readPicture(`${desktop.dir}/out.png`).width, parseInt(size)),
  );
}

async function windows(count: number) {
  await using desktop = await startDesktop();
  desktop.spawn([PYTHON, "-c", WINDOWS, String(count)]);
  await becomes(async () => (await desktop.witness(["wmctrl", "-l"])).split("\n").length, count, 120_000);
  return await measure(
    desktop,
    ["--json", "windows"],
    (output) => assertEquals(JSON.parse(output).windows.length, count),
  );
}

async function typing(characters: number) {
  await using desktop = await startDesktop();
  const xterm = await openXterm(desktop);
  const text = `${"The quick brown fox. ".repeat(5).slice(0, 99)}\n`.repeat(characters / 100);
  return await measure(desktop, ["type"], () => becomes(xterm.text, text), 1, { stdin: text });
}

async function log(lines: number) {
  await using sandbox = new Sandbox();
  await sandbox.ok(["status"]);
  const line = `${JSON.stringify(sandbox.auditLog()[0])}\n`;
  sandbox.write("state/audit.log", line.replace('"ok"', '"denied"') + line.repeat(lines - 1));
  return await measure(
    sandbox,
    ["--json", "log", "--outcome", "denied"],
    (output) => assertEquals(JSON.parse(output).entries.length, 1),
  );
}

async function cells(count: number) {
  await using screen = await startScreen();
  const { file, launch } = blankSheet(screen);
  await screen.ok(["launch", "--timeout", "120", "--", ...launch]);
  const rows = Array.from({ length: count / 10 }, (_, row) => [..."abcdefghij"].map((column) => `x${column}${row}`));
  const verify = async () => {
    await screen.ok(["key", "ctrl+s"]);
    await becomes(() => Deno.readTextFileSync(file).match(/>x[a-j]\d+</g)?.length, count);
  };
  const stdin = rows.map((row) => row.join("\t")).join("\n");
  return await measure(screen, ["set-value", `A1:J${rows.length}`, "-"], verify, 1, { stdin });
}

async function stroke(count: number) {
  await using screen = await startScreen();
  const pad = await openEventPad(screen);
  const points = Array.from({ length: count }, (_, at) => `${pad.x + 10 + at % 200},${pad.y + 10 + at % 170}`);
  const verify = () => eventually(() => pad.events().some(({ type }) => type === "button-release"));
  return await measure(screen, ["drag", "--path", points.join(" ")], verify, 1);
}

async function script(lines: number) {
  await using screen = await startScreen();
  const pad = await openEventPad(screen);
  const stdin = Array.from({ length: lines }, (_, at) => `click ${pad.x + 10 + at % 25 * 8} ${pad.y + 20}\n`).join("");
  const verify = () => becomes(() => pad.events().filter(({ type }) => type === "button-release").length, lines);
  return await measure(screen, ["repl"], verify, 1, { stdin });
}

async function tests(count: number) {
  await using sandbox = new Sandbox();
  const flow = (at: number) => `steps:\n  - launch: xterm -T Test${at}\n  - expect: { window: Test${at} }\n`;
  for (let at = 0; at < count; at++) sandbox.write(`tests/${at}.flow.yaml`, flow(at));
  return await measure(sandbox, ["test", "tests"], (output) => assertMatch(output, RegExp(`${count} passed`)), 1);
}

const JOBS = [
  ["`screenshot`, the screen's size", picture, "1920x1080", "7680x4320"],
  ["`windows`, windows open", windows, 20, 200],
  ["`type` into xterm, characters", typing, 10_000, 100_000],
  ["`log` searching all of it, lines", log, 100_000, 1_000_000],
  ["`set-value` in Calc, cells", cells, 1000, 10_000],
  ["`drag --path`, points", stroke, 100, 1000],
  ["`repl`, lines that click", script, 500, 5000],
  ["`test`, tests of an xterm", tests, 20, 200],
];

console.log("\n## Scale\n\n| Job | Usual | Large |\n|---|---|---|");
for (const [name, job, usual, large] of JOBS.filter(([name]) => name.includes(Deno.args[0] ?? ""))) {
  console.log(`| ${name}: ${usual}, and ${large} | ${await job(usual)} | ${await job(large)} |`);
}
