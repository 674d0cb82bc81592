import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { isDeskError } from "../../../../backends/errors.ts";
import { splitWords } from "../../../../backends/os/words.ts";
import { flagName, parseCommandLine } from "../../../../commands/kit/flags.ts";
import { globalOptions } from "../../../../commands/kit/globals.ts";
import { loadAll } from "../../../../commands/kit/lookup.ts";
import { readArguments, readCliArguments } from "../../../../commands/kit/validate.ts";
import { registry } from "../../../../commands/registry.ts";
import { CCDESK, ROOT, Sandbox } from "../../../support/sandbox.ts";

async function parse(...words: string[]) {
  const { command, input, globals } = await parseCommandLine(words, registry);
  return {
    name: command.name,
    args: readCliArguments(command, input),
    globals: readArguments(globalOptions, globals, flagName, ""),
  };
}

Deno.test("negative numbers and text that starts with a dash are values", async () => {
  assertEquals((await parse("scroll", "1", "2", "--dy", "-3")).args.dy, -3);
  for (const text of ["-5", "-rf", "- item", "-- a dash", "--", "---"]) {
    assertEquals((await parse("type", ...text === "--" ? ["--"] : [], text)).args.text, text);
  }
  assertEquals((await parse("type", "--submit", "--", "--json")).args.text, "--json");
  assertEquals((await parse("type", "x", "--expect-title=--odd")).args.expect_title, "--odd");
});

Deno.test("global options stand before or after the command", async () => {
  for (const words of [["--json", "--timeout", "2s", "screen", "list"], ["screen", "--json", "list", "--timeout=2"]]) {
    const { name, globals } = await parse(...words);
    assertEquals([name, globals.json, globals.timeout], ["screen list", true, 2000]);
  }
});

Deno.test("every command is registered under its own name, and its examples parse", async () => {
  for (const [name, load] of Object.entries(registry)) {
    const command = (await load()).default;
    assertEquals(command.name, name);
    assert(command.hidden || command.examples.length > 0, `${name} has no example`);
    for (const words of command.examples) assertEquals((await parse(...name.split(" "), ...words)).name, name);
  }
});

Deno.test("every command line in the skill and the manual parses", async () => {
  const pages = [
    "skills/computer-use/SKILL.md",
    "README.md",
    ...[...Deno.readDirSync(`${ROOT}/docs`)].map(({ name }) => `docs/${name}`),
  ];
  let count = 0;
  for (const page of pages.filter((name) => name.endsWith(".md"))) {
    for (const [, block] of Deno.readTextFileSync(`${ROOT}/${page}`).matchAll(/^```(?:sh|bash)\n(.*?)^```/gms)) {
      // Up to where the shell takes over; a line with a variable or a substitution has no fixed words.
      for (
        const [, line] of block.replaceAll("\\\n", " ").replaceAll(" 2>", " >").matchAll(
          /^\s*ccdesk ((?:[^\n'"#|;&<>]|'[^']*'|"[^"]*"|(?<=\S)#)+)/gm,
        )
      ) {
        if (/[$`]/.test(line)) continue;
        await parse(...splitWords(line)).catch((error) => Promise.reject(new Error(`${page}: ${line}: ${error}`)));
        count++;
      }
    }
  }
  assert(count > 20, `only ${count} lines were found`);
});

Deno.test("any words give arguments or a usage error", async () => {
  const commands = await loadAll(registry);
  const flags = [
    ...commands.flatMap(({ args }) => Object.keys(args)),
    ...Object.keys(globalOptions),
    "__proto__",
    "constructor",
  ].map(flagName);
  const word = fc.oneof(
    fc.constantFrom(...flags, "--", "-", "constructor", "1e999", "50%"),
    fc.string(),
    fc.integer().map(String),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...commands.map(({ name }) => name), "toString"),
    fc.array(word, { maxLength: 5 }),
    async (name, words) => {
      await parse(...name.split(" "), ...words).catch((error) => assert(isDeskError(error, "usage"), String(error)));
    },
  );
  await fc.assert(property, { seed: 20, numRuns: 3000 });
});

Deno.test("a mistake is exit 1 with a guess, on stderr or as JSON", async () => {
  await using sandbox = new Sandbox();
  const ran = await sandbox.run(["clcik", "1", "2"]);
  assertEquals([ran.code, ran.stdout], [1, ""]);
  assertStringIncludes(ran.stderr, "Did you mean click?");
  const late = await sandbox.run(["click", "--buton", "left", "--json"]);
  assertEquals(JSON.parse(late.stdout), {
    error: { code: 1, name: "usage", message: 'click has no option "--buton"', hint: "Did you mean --button?" },
  });
  assertStringIncludes((await sandbox.fails(1, ["screen", "strat"])).hint, "Did you mean start?");
  assertStringIncludes((await sandbox.fails(1, ["click", "1", "2", "--count", "11"])).message, "from 1 to 10");
  assertStringIncludes(
    (await sandbox.fails(1, ["windows"], { env: { CCDESK_SCREEN: "../x" } })).message,
    "CCDESK_SCREEN",
  );
  await sandbox.fails(10, ["--agent", "ann", "--approved", "click", "1", "2"]);
  assertStringIncludes((await sandbox.fails(9, ["click", "1", "2"])).hint, "screen start");
  await sandbox.fails(14, ["--screen", "none", "windows"]);
});

Deno.test("help lists the commands and explains one, and a closed pipe is a quiet exit", async () => {
  await using sandbox = new Sandbox();
  assertStringIncludes(await sandbox.ok([]), "click-element");
  assertEquals(await sandbox.ok(["click", "--help"]), await sandbox.ok(["help", "click"]));
  assertStringIncludes(await sandbox.ok(["help", "screen"]), "ccdesk screen start work");
  const piped = await sandbox.exec(["bash", "-c", 'exec 3> >(true); wait $!; "$0" help >&3', CCDESK]);
  assertEquals([piped.code, piped.stderr], [0, ""]);
});

Deno.test("a full disk under stdout or stderr neither hides a failure nor passes for a bug", async () => {
  await using sandbox = new Sandbox();
  const statusOf = async (line: string) => (await sandbox.exec(["sh", "-c", `exec "$0" ${line}`, CCDESK])).code;
  assertEquals(await statusOf("windows 2>/dev/full"), 9);
  assertEquals(await statusOf("nonsense --json >/dev/full 2>&1"), 1);
  assertEquals(await statusOf("version >/dev/full"), 9);
});

Deno.test("STOP is set whatever the variables hold", async () => {
  await using sandbox = new Sandbox();
  await sandbox.ok(["stop"], { env: { CCDESK_AGENT: "my agent", CCDESK_BACKEND: "none", CCDESK_SCREEN: "a/b" } });
  assertEquals((await sandbox.json(["status"])).stopped, true);
});
