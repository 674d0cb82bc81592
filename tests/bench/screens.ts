// Private screens: the time to start one, the memory of an idle one, and many at once. `screens.ts N` sets how many.
import { assert, assertEquals } from "@std/assert";
import { screenProcesses, screensSandbox } from "../desktop/screens/support.ts";
import { formApp } from "../support/form.ts";
import { becomes } from "../support/sandbox.ts";
import { compare, printHeading } from "./measure.ts";

const SCREENS = Number(Deno.args[0] ?? 32);
const MEMORY_MARK_MIB = 35;

await using box = screensSandbox();

printHeading("Private screens");
const xvfbRun = { name: "`xvfb-run -a true`", run: () => box.witness(["xvfb-run", "-a", "true"]) };
const starting = (server: string) => ({
  name: `\`screen start --server ${server}\``,
  run: () => box.ok(["screen", "start", "timed", "--server", server]),
  async verify() {
    await box.ok(["--screen", "timed", "workspace", "list"]);
    await box.ok(["screen", "stop", "timed"]);
  },
});
await compare(starting("xvfb"), xvfbRun, { mark: 2.5 });
await compare(starting("wayland"), starting("xvfb"), { mark: 2 });
await compare({ name: "`screen run -- true`", run: () => box.ok(["screen", "run", "--", "true"]) }, xvfbRun);

// PSS divides shared pages among their users, so other X servers on the machine make this figure smaller.
console.log("\n| An idle 1280x800 screen | PSS | Mark |\n|---|---|---|");
for (const flag of ["--gl", "--no-gl"]) {
  await box.ok(["screen", "start", "idle", flag]);
  const kib = screenProcesses(box).map(({ pid }) => Deno.readTextFileSync(`/proc/${pid}/smaps_rollup`))
    .map((text) => Number(text.match(/^Pss:\s+(\d+)/m)?.[1]));
  assert(kib.length >= 4);
  const mib = kib.reduce((sum, each) => sum + each) / 1024;
  const verdict = flag === "--gl" ? "none" : `${MEMORY_MARK_MIB} MiB: ${mib < MEMORY_MARK_MIB ? "met" : "MISSED"}`;
  console.log(`| \`${flag}\` | ${mib.toFixed(1)} MiB | ${verdict} |`);
  await box.ok(["screen", "stop", "idle"]);
}

const start = performance.now();
const outcomes = await Promise.allSettled(Array.from({ length: SCREENS }, async (_, index) => {
  const [name, form] = [`screen${index}`, formApp(box)];
  const on = (...words: string[]) => box.ok(["--screen", name, ...words]);
  await box.ok(["screen", "start", name, "--no-gl"]);
  await on("launch", "--timeout", "80s", "--", ...form.argv);
  await on("set-value", "Name", name);
  await on("set-value", "Email", `${name}@example.org`);
  await on("click-element", "button:Submit");
  await becomes(() => [form.state().name, form.state().email, Boolean(form.state().submitted)], [
    name,
    `${name}@example.org`,
    true,
  ]);
}));
const seconds = (performance.now() - start) / 1000;
const failures = outcomes.filter((outcome) => outcome.status === "rejected");
const running = screenProcesses(box).filter(({ name }) => name === "Xvfb").length;
console.log(
  `\n${running} screens at once: ${SCREENS - failures.length} forms filled and submitted in ${seconds.toFixed(1)} s`,
);
assertEquals(failures.map(({ reason }) => String(reason)), []);
await box.ok(["screen", "stop", "--all"]);
await becomes(() => screenProcesses(box), []);
