// Every command, flag, tool, argument, variable and exit code of the release is still there. Needs no desktop.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { startMcp } from "../support/mcp.ts";
import { Sandbox } from "../support/sandbox.ts";
import { assertStillSays, checkAll, frozen } from "./frozen.ts";

interface Argument {
  name: string;
  type: string;
  /** How usage errors name it. */
  label: string;
  /** Completes "must be". */
  expected: string;
  /** A word that it does not take, if there is one. */
  refuses?: string;
  choices?: string[];
  default?: unknown;
  required?: boolean;
}

const commands = frozen("commands").map((command) => {
  const args = Object.entries(command.args).map(([name, info]) => ({ name, ...info as object }) as Argument);
  return { ...command, args, words: command.name.split(" "), required: args.filter(({ required }) => required) };
});
const globalOptions: Argument[] = frozen("global_options");
const everyArgument = commands.flatMap((command) => command.args.map((arg: Argument) => ({ command, arg })));

const flagOf = ({ name }: Argument) => `--${name.replaceAll("_", "-")}`;
const goodValueOf = ({ choices }: Argument) => choices?.[0] ?? "1";

/** The man page's sections and commands by title, each with its first line and its terms with their meanings. */
async function manual() {
  await using sandbox = new Sandbox();
  const text = (await sandbox.ok(["man"])).replace(/\\f[BR]/g, "").replaceAll("\\-", "-");
  return new Map(
    text.split(/^\.S[HS] /m).map((section) => {
      const [title, usage] = section.split("\n");
      const rows = [...section.matchAll(/^\.TP\n(.*)\n(.*)/gm)].map(([, term, meaning]) => ({ term, meaning }));
      return [title, { usage, rows }];
    }),
  );
}

function assertDefault(meaning: string, { type, default: byDefault = "" }: Argument) {
  if (type !== "boolean" && String(byDefault) !== "") assertStringIncludes(meaning, `(default: ${byDefault})`);
}

function assertFlagShown(rows: { term: string; meaning: string }[], arg: Argument) {
  const flag = arg.default === true ? flagOf(arg).replace("--", "--[no-]") : flagOf(arg);
  const row = rows.find(({ term }) => term.split(" ")[0] === flag);
  assert(row, `${flag} is not shown`);
  assertEquals(row.term === flag, arg.type === "boolean", "whether it is a switch");
  assertDefault(row.meaning, arg);
}

/** A refusal gives the type, and the choices or the range. These may have grown. */
function assertRefusedAs(said: string, label: string, { expected }: Argument) {
  const RANGE = /from (-?[\d.]+) to (-?[\d.]+)/;
  assertStillSays(said.split("\n")[0], `${label} must be ${expected.replace(RANGE, "")}`);
  const [released, now] = [expected, said].map((text) => text.match(RANGE)?.slice(1).map(Number));
  if (released) assert(now && now[0] <= released[0] && now[1] >= released[1], `it took ${expected}: ${said}`);
}

Deno.test("each released command takes each of its flags, and the global ones, hidden commands too", async () => {
  await using sandbox = new Sandbox();
  const written = (arg: Argument) => arg.type === "boolean" ? [`--no-${arg.name}`] : [flagOf(arg), goodValueOf(arg)];
  const globals = globalOptions.filter(({ name }) => name !== "approved").flatMap(written);
  await checkAll(commands, ({ name }) => name, async ({ words, args }) => {
    // This refusal comes when every word has been understood, and before anything is done.
    const argv = [...globals, "--json", "--approved", ...words, ...args.flatMap(written)];
    assertStringIncludes((await sandbox.fails(10, argv)).message, "--approved");
  });
});

Deno.test("the manual shows each released argument in its place, with its default", async () => {
  const sections = await manual();
  await checkAll(globalOptions, flagOf, (arg) => assertFlagShown(sections.get("OPTIONS")!.rows, arg));
  const shown = commands.filter(({ hidden }) => !hidden);
  await checkAll(shown, ({ name }) => name, ({ name, words, required }) => {
    const terms = sections.get(name)?.usage.split(" ").slice(1 + words.length);
    assert(terms, "it is not shown");
    assert(terms.filter((term) => !term.startsWith("[")).length <= required.length, `more is required: ${terms}`);
  });
  const args = everyArgument.filter(({ command }) => !command.hidden);
  await checkAll(args, ({ command, arg }) => `${command.name} ${arg.label}`, ({ command, arg }) => {
    const { usage, rows } = sections.get(command.name)!;
    const place = command.positional.indexOf(arg.name);
    if (place < 0) return assertFlagShown(rows, arg);
    assertStillSays(rows[place].term, arg.label);
    assertDefault(rows[place].meaning, arg);
    const terms = usage.split(" ").slice(1 + command.words.length).filter((term) => term !== "[OPTIONS]");
    if (arg.type === "array") assertStringIncludes(terms[place], "...");
  });
});

Deno.test("each released exit code has its name, and each variable is still named", async () => {
  const sections = await manual();
  const termsOf = (title: string) => sections.get(title)!.rows.map(({ term }) => term);
  const codes = frozen("exit_codes").map(({ code, name }) => `${code} ${name}`);
  assertEquals(codes.filter((code) => !termsOf("EXIT STATUS").includes(code)), []);
  assertEquals(frozen("variables").filter((name) => !termsOf("ENVIRONMENT").includes(name)), []);
});

Deno.test("each argument that only the command line has keeps its type, choices and range", async () => {
  await using sandbox = new Sandbox();
  const rows = [
    ...globalOptions.map((arg) => ({ command: { name: "", words: ["version"], required: [] }, arg })),
    ...everyArgument.filter(({ command: { tool }, arg }) => !tool || tool.cliOnly?.includes(arg.name)),
  ].filter(({ arg }) => arg.refuses !== undefined && arg.type !== "boolean");
  await checkAll(rows, ({ command, arg }) => `${command.name} ${arg.label}`, async ({ command, arg }) => {
    const others = command.required.flatMap((each: Argument) => [flagOf(each), goodValueOf(each)]);
    // Read-only, so that nothing is started should the value be taken.
    const argv = ["--read-only", ...command.words, ...others, `${flagOf(arg)}=${arg.refuses}`];
    assertRefusedAs((await sandbox.fails(1, argv, { limitMs: 20_000 })).message, arg.label, arg);
  });
});

Deno.test("each released tool is listed as it was, and requires nothing more", async () => {
  await using sandbox = new Sandbox();
  const listOf = async (...args: string[]) => (await (await startMcp(sandbox, args)).client.listTools()).tools;
  const [standard, all] = await Promise.all([listOf(), listOf("--tools", "all")]);
  await checkAll(frozen("tools"), ({ name }) => name, (released) => {
    const tool = (released.standard ? standard : all).find(({ name }) => name === released.name);
    assert(tool, "it is not listed");
    const { properties = {}, required = [] } = tool.inputSchema;
    assertEquals(required.filter((name: string) => !released.required.includes(name)), [], "newly required");
    for (const [name, was] of Object.entries<{ type: string; items?: object; enum?: string[] }>(released.properties)) {
      const now = properties[name] as typeof was | undefined;
      assertEquals([name, now?.type, now?.items], [name, was.type, was.items]);
      if (now?.enum) assertEquals(was.enum?.filter((choice) => !now.enum?.includes(choice)), [], `choices of ${name}`);
    }
  });
});

Deno.test("each released tool takes each of its arguments, listed or not, by both names and in its type", async () => {
  await using sandbox = new Sandbox();
  const tools = commands.filter(({ tool }) => tool);
  const mcp = await startMcp(sandbox, ["--tools", tools.map(({ tool }) => tool.name).join(",")]);
  const requiredOf = (command: { required: Argument[] }, except?: Argument) =>
    Object.fromEntries(command.required.filter((arg) => arg !== except).map((arg) => [arg.name, goodValueOf(arg)]));
  await checkAll(tools, ({ tool }) => tool.name, async (command) => {
    // This refusal comes when no argument is missing.
    const said = await mcp.fails(1, command.tool.name, { ...requiredOf(command), timeout: 301 });
    assertStringIncludes(said, "timeout is over the limit");
  }, 1);
  const args = everyArgument.filter(({ command: { tool }, arg }) => tool && !tool.cliOnly?.includes(arg.name));
  await checkAll(args, ({ command, arg }) => `${command.tool.name} ${arg.name}`, async ({ command, arg }) => {
    const label = command.tool.rename?.[arg.name] ?? arg.name;
    for (const name of new Set([label, arg.name])) {
      const input = { ...requiredOf(command, arg), [name]: arg.type === "boolean" ? "maybe" : true };
      assertRefusedAs(await mcp.fails(1, command.tool.name, input), label, arg);
    }
  }, 1);
});
