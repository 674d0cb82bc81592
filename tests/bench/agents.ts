// Eight agents type 40 words each into eight windows at once, a word a call. The apps say what arrived.
import { startAgent } from "../desktop/agents/support.ts";
import { startDesktop } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { becomes } from "../support/sandbox.ts";

const [AGENTS, WORDS] = [8, 40];
const NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eli", "Fay", "Gus", "Hal"].slice(0, AGENTS);

function wordsOf(name: string) {
  return Array.from({ length: WORDS }, (_, index) => `${name}${index} `);
}

/** Characters that are missing, and characters that should not be there, by the longest common subsequence. */
function differences(expected: string, got: string) {
  let row = new Array(got.length + 1).fill(0);
  for (const letter of expected) {
    const next = [0];
    for (let at = 0; at < got.length; at++) {
      next.push(letter === got[at] ? row[at] + 1 : Math.max(row[at + 1], next[at]));
    }
    row = next;
  }
  return { lost: expected.length - row[got.length], stray: got.length - row[got.length] };
}

type Typist = (word: string) => Promise<boolean>;
type Desktop = Awaited<ReturnType<typeof startDesktop>>;

async function measure(label: string, hire: (desktop: Desktop, name: string, window: string) => Promise<Typist>) {
  await using desktop = await startDesktop({ size: "1600x900" });
  const forms = [];
  for (const [index, title] of NAMES.entries()) {
    forms.push(await startForm(desktop, { title, at: `${index % 4 * 390 + 10},${(index >> 2) * 430 + 10}` }));
  }
  const typists = await Promise.all(forms.map((form, index) => hire(desktop, NAMES[index], form.state().id)));
  let failed = 0;
  const start = performance.now();
  await Promise.all(typists.map(async (type, index) => {
    for (const word of wordsOf(NAMES[index])) if (!await type(word)) failed++;
  }));
  const seconds = (performance.now() - start) / 1000;
  const expected = NAMES.map((name) => wordsOf(name).join(""));
  const texts = () => forms.map(({ state }) => state().name + state().email + state().password);
  await becomes(texts, expected, 2000).catch(() => {});
  const counts = texts().map((text, index) => differences(expected[index], text));
  const [stray, lost] = (["stray", "lost"] as const).map((key) => counts.reduce((sum, each) => sum + each[key], 0));
  console.log(`| ${label} | ${seconds.toFixed(1)} s | ${stray} | ${lost} | ${failed} |`);
  return stray + lost + failed;
}

function agents(...flags: string[]) {
  return async (desktop: Desktop, name: string, window: string): Promise<Typist> => {
    const agent = await startAgent(desktop, name, ...flags);
    await agent.ok("activate_window", { window });
    return async (text) => !(await agent.call("type_text", { text })).isError;
  };
}

console.log(`\n## ${AGENTS} agents, ${WORDS} words each\n`);
console.log("| Typists | Time | Stray characters | Lost characters | Failed calls |\n|---|---|---|---|---|");
const faults = await measure("ccdesk, one keyboard", agents()) +
  await measure("ccdesk --own-pointer", agents("--own-pointer"));
await measure("xdotool windowfocus, type", (desktop, _, window) => {
  return Promise.resolve(async (word) =>
    (await desktop.exec(["xdotool", "windowfocus", window, "type", word])).code === 0
  );
});
console.log(`\nMark, no stray character: ${faults === 0 ? "met" : "MISSED"}`);
if (faults > 0) Deno.exitCode = 1;
