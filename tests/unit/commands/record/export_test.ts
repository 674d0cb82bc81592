import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { parseFlow } from "../../../../commands/flow/file.ts";
import { Values } from "../../../../commands/flow/variables.ts";
import { parseCommandLine } from "../../../../commands/kit/flags.ts";
import { loadAll } from "../../../../commands/kit/lookup.ts";
import { flowText } from "../../../../commands/record/export/flow_text.ts";
import { scriptText } from "../../../../commands/record/export/script_text.ts";
import { registry } from "../../../../commands/registry.ts";
import { writeProgram } from "../../../support/files.ts";
import { Sandbox } from "../../../support/sandbox.ts";

const commands = new Map((await loadAll(registry)).map((command) => [command.name, command]));
const PIECES = [
  ..."\n\r\t '\"\\$`#:,[]{}&*!|>%@-=;~\x1b\x7f\x85\u2028\u202e\ufeffé😀",
  ...["${a}", "$${", "$(touch x)", "--json", "no", "007", ": ", " #", "word"],
];
const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(""));

function planWith(texts: string[]) {
  const steps = texts.flatMap((each) => [
    { command: "set-value", args: { ref: each, text: `${each}.`, window: each }, remark: each },
    { command: "launch", args: { command: ["app", each] } },
    { command: "menu", args: { window: "W", items: [each, each] } },
  ]);
  return { name: "n", secrets: [], steps };
}

Deno.test("any text comes out of an exported flow as it went in", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (each) => {
      const plan = planWith([each]);
      const { steps } = await parseFlow(flowText(plan, commands), "f", registry);
      const filled = steps.map((step) => new Values([], [], "run").fill(step).step);
      assertEquals(filled.map(({ tool: _, ...args }) => args), plan.steps.map(({ args }) => args));
    }),
    { seed: 1, numRuns: 400 },
  );
});

Deno.test("any text comes out of an exported script as the same argument", async () => {
  await using sandbox = new Sandbox();
  const plan = planWith([...PIECES, PIECES.join(""), PIECES.toReversed().join("")]);
  const CCDESK = writeProgram(sandbox, "echo", "printf '%s\\0' \"$@\"; printf '\\1'");
  const calls = await sandbox.witness(["sh", sandbox.write("s.sh", scriptText(plan, commands))], { env: { CCDESK } });
  const parsed = calls.split("\x01").slice(0, -1).map((call) =>
    parseCommandLine(call.split("\0").slice(0, -1), registry)
  );
  assertEquals((await Promise.all(parsed)).map(({ input }) => input), plan.steps.map(({ args }) => args));
});
