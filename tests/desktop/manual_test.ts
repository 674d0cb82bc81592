import { assertEquals, assertStringIncludes } from "@std/assert";
import { FIXTURES, Sandbox } from "../support/sandbox.ts";

/** What is typed, and the one way to go on. "" where nothing may be offered. */
const COMPLETIONS = {
  "ccdesk doct": "doctor",
  "ccdesk --screen install unins": "uninstall",
  "ccdesk --json a11y en": "enable",
  "ccdesk a11y enable --dr": "--dry-run",
  "ccdesk install --client cod": "codex",
  "ccdesk launch --no-w": "--no-wait",
  "ccdesk completions fi": "fish",
  "ccdesk help compl": "completions",
  "ccdesk doctor --backe": "--backend",
  "ccdesk completions bash fi": "",
  "ccdesk doctor --dry": "",
};
const CASES = Object.entries(COMPLETIONS);
const FILE_CASES = [["ccdesk screenshot pic", "picture.png"], ["ccdesk doctor pic", ""]];

async function scriptFor(sandbox: Sandbox, shell: string, name: string) {
  sandbox.write("picture.png", "");
  return sandbox.write(name, await sandbox.ok(["completions", shell]));
}

Deno.test("bash completes commands, verbs, flags and choices", async () => {
  await using sandbox = new Sandbox();
  const ask = 'source "$0"; for line; do COMP_WORDS=($line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ccdesk; ' +
    'echo "${COMPREPLY[*]}"; done';
  const lines = [...CASES.map(([line]) => line), "ccdesk install --client = gem"];
  const offered = await sandbox.witness(["bash", "-c", ask, await scriptFor(sandbox, "bash", "ccdesk.bash"), ...lines]);
  assertEquals(offered.split("\n"), [...CASES.map(([, word]) => word), "gemini"]);
});

Deno.test("fish completes those, and files only where one is taken", async () => {
  await using sandbox = new Sandbox();
  const cases = [...CASES, ...FILE_CASES];
  const ask = 'source $argv[1]; for line in $argv[2..]; echo (complete -C "$line" | cut -f1); end';
  const script = await scriptFor(sandbox, "fish", "ccdesk.fish");
  const offered = await sandbox.witness(["fish", "--no-config", "-c", ask, script, ...cases.map(([line]) => line)]);
  assertEquals(offered.split("\n"), cases.map(([, word]) => word));
});

Deno.test("zsh completes the same at a real prompt", async () => {
  await using sandbox = new Sandbox();
  const cases = [...CASES, ...FILE_CASES];
  await scriptFor(sandbox, "zsh", "functions/_ccdesk");
  const ask = ["zsh", "-f", `${FIXTURES}/complete.zsh`, `${sandbox.dir}/functions`, ...cases.map(([line]) => line)];
  const lines = await sandbox.witness(ask, { env: { TERM: "dumb" } });
  assertEquals(lines.split("\n"), cases.map(([line, word]) => word ? line.replace(/\S+$/, `${word} `) : line));
});

Deno.test("man shows the page without a warning, with each command, and examples that can be pasted", async () => {
  await using sandbox = new Sandbox();
  const page = sandbox.write("ccdesk.1", await sandbox.ok(["man"]));
  const { code, stdout, stderr } = await sandbox.exec(["man", "--warnings", "-l", page], { env: { MANWIDTH: "400" } });
  assertEquals([code, stderr], [0, ""]);
  for (const { usage } of (await sandbox.json(["help"])).commands) assertStringIncludes(stdout, usage);
  for (const command of ["menu", "install", "screen"]) {
    const examples = (await sandbox.ok(["help", command])).match(/(?<=^ {2})ccdesk .*/gm);
    for (const example of examples) assertStringIncludes(stdout, example);
  }
});
