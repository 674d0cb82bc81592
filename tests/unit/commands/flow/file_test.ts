import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { DeskError } from "../../../../backends/errors.ts";
import { decodeText } from "../../../../backends/os/files.ts";
import { parseFlow } from "../../../../commands/flow/file.ts";
import { Values } from "../../../../commands/flow/variables.ts";
import { registry } from "../../../../commands/registry.ts";
import { ROOT, Sandbox } from "../../../support/sandbox.ts";

async function stepsOf(text: string, ...assignments: string[]) {
  const flow = await parseFlow(text, "f.yaml", registry);
  const values = new Values(flow.variables, assignments, "run");
  return flow.steps.map((step) => ({ ...values.fill(step).step }));
}

Deno.test("unquoted numbers, dates and truth values arrive as written, however the file was saved", async () => {
  const texts = ["007", "1.10", "no", "2031-03-09", "1e3", "0x1F", "null", "~", "+49 30", "12:30", "$5", "a#b", "-5"];
  const clean = `# A comment\nVersion: 1\n\nsteps:\n${texts.map((text) => `  - type: ${text} # why\n`).join("")}` +
    "  - type: |\n      two\n      lines\n";
  const utf16 = (text: string) => new Uint8Array(Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0)).buffer);
  const windows = `\ufeff${clean.replaceAll("\n", "\r\n")}`;
  const saved = [clean, windows, clean.replaceAll("\n", "\r")].map((text) => new TextEncoder().encode(text));
  for (const bytes of [...saved, utf16(windows)]) {
    assertEquals((await stepsOf(decodeText(bytes, "f"))).map(({ text }) => text), [...texts, "two\nlines\n"]);
  }
});

Deno.test("a step is the same in each way of writing it", async () => {
  const steps = await stepsOf(`
    - set-value: [Name, Zoë]
    - set-value: Name
      text: Zoë
    - Set_Value: {ref: Name, text: Zoë}
    - {"tool": "set_value", "ref": "Name", "text": "Zoë"}
    - {tool: set-value, arguments: {ref: Name, text: Zoë}}`);
  assertEquals(steps, Array(5).fill({ tool: "set-value", ref: "Name", text: "Zoë" }));
});

Deno.test("a variable's value is put in once, as one word, and is never read again", async () => {
  const flow = 'vars: {a: , b: other}\nsteps:\n- launch: app "${a}" --to=${b}\n- type: <${a}> $${a} $a';
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.string(), fc.constantFrom("${b}", "$(id); 'x y", "$&", "a\nb: c")), async (value) => {
      const [launch, type] = await stepsOf(flow, `a=${value}`);
      assertEquals([launch.command, type.text], [["app", value, "--to=other"], `<${value}> \${a} $a`]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a value in a shell step is not evaluated", async () => {
  await using sandbox = new Sandbox();
  const value = `$(echo run) \`echo run\`; '"`;
  const [{ command }] = await stepsOf('vars: {a: }\nsteps:\n- shell: printf %s "<${a}>"', `a=${value}`);
  assertEquals(await sandbox.witness(["sh", "-c", command]), `<${value}>`);
});

Deno.test("the flows in the manual can be read", async () => {
  const blocks = [...Deno.readTextFileSync(`${ROOT}/docs/replay.md`).matchAll(/^```yaml\n(.*?)^```/gms)];
  const flows = blocks.filter(([, text]) => !text.includes("states:")).map(([, text]) =>
    parseFlow(text, "f", registry)
  );
  assertEquals((await Promise.all(flows)).map(({ steps, rules }) => [steps.length, rules.length]), [[5, 0], [3, 0], [
    1,
    4,
  ]]);
});

Deno.test("a mistake is exit 1 with its line, and never echoes a secret", async () => {
  await using sandbox = new Sandbox();
  const mistakes: [string, RegExp][] = [
    ["version: 2\nloops: 1", /:1: .*version "2"/],
    ["steps:\n  - key: a\n  - clik: [1, 2]", /:3: There is no tool "clik".*Did you mean click/s],
    ["steps:\n  - expcet: Saved", /:2: .*Did you mean expect/s],
    ["- key: a\n---\n- key: b", /:2: a second document/],
    ["steps:\n  - key: a\n  - key: NoSuchKey", /:3: .*NoSuchKey/],
    ["steps:\n  - click-element: e12", /:2: e12 is a ref/],
    ["steps:\n  - batch: x.json", /:2: batch cannot be a step/],
    ["steps:\n  - click-element: icon:nowhere", /:2: .*nowhere/],
    ["secrets: {pin: PIN}\nsteps:\n  - expect: ${pin}", /:3: the secret pin cannot be the text of expect/],
    ["secrets: {pin: hunter2}\nsteps: [key: a]", /:1: the secret "pin" must name an environment variable/],
    ["screens:\n  - {when: Done, goal: true}\n  - when: {txt: Hi}\n    do: [key: a]", /:3: .*no argument "txt"/],
  ];
  for (const [stdin, expected] of mistakes) {
    const { message, hint } = await sandbox.fails(1, ["flow", "check", "-"], { stdin });
    assertMatch(`${message}\n${hint}`, expected);
    assert(!message.includes("hunter2"));
  }
  assertMatch((await sandbox.fails(1, ["flow", "check", "-"], { stdin: "#".repeat(2 ** 20 + 1) })).message, /1 MiB/);
});

Deno.test("what YAML would silently change is refused", async () => {
  const mistakes: [string, RegExp][] = [
    ["- type: #fff", /:1: type has no text/],
    ["- set-value: Colour\n  text: #fff", /:2: text has no value/],
    ["- type: !important note", /:1: /],
    ["- type: &co ltd", /:1: a value starts with/],
    ["- type: [draft]", /:1: text must be one text/],
    ["- type: a: b", /:1: this is not valid YAML/],
    ["version: 1\ntimeout:\u00a05s\nsteps: [key: a]", /:2: a no-break space/],
    ["- type:hello", /:1: a step needs a colon and a space/],
    ["- type: a\n  text: b", /:2: text is given twice/],
    ["- type: ${nam}", /:1: there is no variable "nam"/],
    ["steps:\n\t- type: a", /:2: this is not valid YAML/],
    ["step:\n- type: a", /:1: a flow has no "step"/],
    ["screens:\n- {when: A, do: [key: a]}", /:2: no screen is the goal/],
    ["", /:1: the flow has no steps/],
  ];
  for (const [text, expected] of mistakes) {
    assertMatch((await assertRejects(() => stepsOf(text), DeskError)).message, expected);
  }
});

Deno.test("a report goes through a link, and never over the flow", async () => {
  await using sandbox = new Sandbox();
  const [flow, report] = [sandbox.write("f.yaml", "- wait: 0"), sandbox.write("kept/report.xml", "old")];
  Deno.symlinkSync(report, `${sandbox.dir}/link.xml`);
  await sandbox.ok(["flow", "run", flow, "--junit", "link.xml"]);
  assertMatch(Deno.readTextFileSync(report), /tests="1" failures="0"/);
  await sandbox.fails(1, ["flow", "run", flow, "--junit", "f.yaml"]);
  assertEquals(Deno.readTextFileSync(flow), "- wait: 0");
});

async function assertReadOrRefused(text: string) {
  try {
    const flow = await parseFlow(text, "f.yaml", registry);
    const values = new Values(flow.variables, [], "check");
    for (const step of [...flow.steps, ...flow.rules.flatMap(({ when, steps }) => [when, ...steps])]) values.fill(step);
  } catch (error) {
    if (!(error instanceof DeskError)) throw error;
    assertEquals(error.name, "usage");
    assertMatch(error.message, /^f\.yaml:[1-9]\d*: [^\p{Cc}]*$/u);
  }
}

Deno.test("any file is a flow, or a mistake with its line", async () => {
  const word = fc.constantFrom(
    ..."version vars secrets steps screens timeout when do goal error icon tool arguments".split(" "),
    ..."type launch shell key menu set-value text command window a 1 true __proto__ constructor".split(" "),
    ...["", "${a}", "${b}", "${", "'", "\x1b[2J", "a\nb"],
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, word, fc.array(tie("value"), { maxLength: 2 }), tie("map")),
    map: fc.dictionary(word, tie("value"), { maxKeys: 3 }),
  }));
  const step = fc.tuple(fc.constantFrom("type", "launch", "shell", "menu", "expect"), fc.dictionary(word, word), value)
    .chain(([name, args, other]) => fc.constantFrom({ [name]: args }, { [name]: other }, other));
  const screens = fc.array(fc.record({ when: value, do: fc.array(step, { maxLength: 1 }) }), { maxLength: 1 });
  const shaped = fc.record({ steps: fc.array(step, { maxLength: 2 }), screens }, { requiredKeys: ["steps"] })
    .map((flow) => `{vars: {a: }, ${JSON.stringify(flow).slice(1)}`);
  const sign = fc.constantFrom(..."\n\r\t -:,[]{}#&*!|>?%\"'\\\0\u00a0\ufeff", "- ", ": ", "\n  ", "---\n");
  const soup = fc.array(fc.oneof(word, sign), { maxLength: 20 }).map((pieces) => pieces.join(""));
  const examples: [string][] = [["[".repeat(5000) + "]".repeat(5000)], [
    "vars: {a: }\nsteps:\n- key: {constructor: '${a}'}",
  ]];
  const file = fc.oneof(shaped, soup, value.map((each) => JSON.stringify(each)));
  await fc.assert(fc.asyncProperty(file, assertReadOrRefused), { seed: 1, numRuns: 1000, examples });
});
