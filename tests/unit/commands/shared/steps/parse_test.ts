import { assertEquals } from "@std/assert";
import { findStepCommand } from "../../../../../commands/kit/lookup.ts";
import { readToolArguments } from "../../../../../commands/kit/validate.ts";
import { registry } from "../../../../../commands/registry.ts";
import { parseSteps } from "../../../../../commands/shared/steps/parse.ts";

async function argumentsOf(json: string) {
  const [{ tool, ...given }] = await parseSteps(json, "steps");
  return readToolArguments(await findStepCommand(tool, registry), given, "cli");
}

Deno.test("a batch's number keeps its digits where text is meant", async () => {
  for (const digits of ["1.10", "12345678901234567890", "12e3", "-0", "5.0", "42"]) {
    const step = `{"tool": "type", "text": ${digits}}`;
    for (const json of [step, `[\n${step},\n]`, `{"steps": [${step}]}`]) {
      assertEquals((await argumentsOf(json)).text, digits);
    }
  }
  assertEquals((await argumentsOf('{"tool": "launch", "command": ["app", 1.10]}')).command, ["app", "1.10"]);
});

Deno.test("a batch's number is a number where one is meant", async () => {
  const { x, y, timeout } = await argumentsOf('{"tool": "click", "x": 1e2, "y": 5.0, "timeout": 1.50}');
  assertEquals([x, y, timeout], [100, 5, 1500]);
});
