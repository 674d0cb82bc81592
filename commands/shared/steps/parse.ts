// Steps as people and models write them.
import { DeskError, isDeskError } from "../../../backends/errors.ts";
import type { Context, Step } from "../../kit/define.ts";

const EXAMPLE = 'A step looks like {"tool": "set_value", "ref": "Email", "text": "a@example.org"}.';

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function toStep(given: unknown): Step {
  if (!isObject(given)) throw new DeskError("usage", "It is not an object", { hint: EXAMPLE });
  const { tool, arguments: nested, ...flat } = given;
  if (typeof tool !== "string") throw new DeskError("usage", 'It has no "tool"', { hint: EXAMPLE });
  // Models also write a step as they write a tool call.
  return { ...flat, ...isObject(nested) ? nested : nested === undefined ? {} : { arguments: nested }, tool };
}

/** A JSON list, an object with `steps`, or a step on each line. Comments and trailing commas are fine. */
export async function parseSteps(text: string, what: string): Promise<unknown[]> {
  const { parse, printParseErrorCode } = await import("jsonc-parser");
  const read = (json: string, firstLine: number): unknown => {
    const errors: { error: number; offset: number; length: number }[] = [];
    const value: unknown = parse(json, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length === 0) return value;
    const line = firstLine + json.slice(0, errors[0].offset).split("\n").length - 1;
    const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new DeskError("usage", `${what}:${line}: this is not valid JSON (${problem})`, { hint: EXAMPLE });
  };
  const lines = text.split("\n");
  const isStepALine = lines.every((line) => /^\s*(\{.*\}|\/\/.*)?\s*$/.test(line));
  const values = (isStepALine ? lines.map((line, index) => read(line, index + 1)) : [read(text, 1)])
    .filter((value) => value !== undefined);
  const [only] = values;
  if (values.length === 1 && Array.isArray(only)) return only;
  return values.length === 1 && isObject(only) && Array.isArray(only.steps) && !("tool" in only) ? only.steps : values;
}

/** Checks every step, so that a mistake in the last one is found before the first is run. */
export async function checkSteps(given: unknown[], context: Context): Promise<Step[]> {
  const steps: Step[] = [];
  for (const [index, each] of given.entries()) {
    try {
      steps.push(toStep(each));
      await context.check(steps[index]);
    } catch (error) {
      if (!isDeskError(error)) throw error;
      throw error.with({
        message: `Step ${index + 1} is wrong, so none was run: ${error.message}`,
        details: { done: 0 },
      });
    }
  }
  return steps;
}
