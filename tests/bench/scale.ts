// Each job at its usual size and at about ten times that: time and memory must grow no faster than the job.
import { assertEquals } from "@std/assert";
import { openXterm } from "../fixtures/pads.ts";
import { readPicture } from "../fixtures/pictures.ts";
import { startDesktop } from "../support/desktop.ts";
import { becomes, CCDESK, PYTHON, type RunOptions, Sandbox } from "../support/sandbox.ts";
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

console.log("\n## Scale\n\n| Job | Usual | Large |\n|---|---|---|");
console.log(
  `| \`screenshot\`: 1920x1080, and 7680x4320 | ${await picture("1920x1080")} | ${await picture("7680x4320")} |`,
);
console.log(`| \`windows\`: 20, and 200 | ${await windows(20)} | ${await windows(200)} |`);
console.log(
  `| \`type\` into xterm: 10,000 characters, and 100,000 | ${await typing(10_000)} | ${await typing(100_000)} |`,
);
console.log(
  `| \`log\`, searching all of it: 100,000 lines, and a million | ${await log(100_000)} | ${await log(1_000_000)} |`,
);
