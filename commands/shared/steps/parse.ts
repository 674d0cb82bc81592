// Steps as people and models write them.
import type { Node } from "jsonc-parser";
import * as z from "zod/mini";
import { isDeskError, usageError } from "../../../backends/errors.ts";
import type { Context, Step } from "../../kit/define.ts";

const EXAMPLE = 'A step looks like {"tool": "set_value", "ref": "Email", "text": "a@example.org"}.';

const OBJECT = z.looseObject({});
const STEP = z.looseObject({ tool: z.string('It has no "tool"') }, "It is not an object");
const WRAPPED = z.object({ steps: z.array(z.custom()), tool: z.optional(z.custom(() => false)) });

export function toStep(given: unknown): Step {
  const { data, error } = STEP.safeParse(given);
  if (error) throw usageError(error.issues[0].message, EXAMPLE);
  // Models also write a step as they write a tool call.
  const { arguments: nested = {}, ...flat } = data;
  return { ...flat, ...OBJECT.safeParse(nested).data ?? { arguments: nested }, tool: data.tool };
}

/** A number that would lose digits, such as 1.10, keeps its source, since it may be meant as text. */
function keepDigits(node: Node, json: string): Node {
  const source = node.type === "number" && json.slice(node.offset, node.offset + node.length);
  if (source && source !== String(node.value)) return { ...node, value: JSON.rawJSON(source) };
  return { ...node, children: node.children?.map((child) => keepDigits(child, json)) };
}

/** A JSON list, an object with `steps`, or a step on each line. Comments and trailing commas are fine. */
export async function parseSteps(text: string, what: string): Promise<unknown[]> {
  const { getNodeValue, parseTree, printParseErrorCode } = await import("jsonc-parser");
  const read = (json: string, firstLine: number): unknown => {
    const errors: { error: number; offset: number; length: number }[] = [];
    const tree = parseTree(json, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length === 0) return tree && getNodeValue(keepDigits(tree, json));
    const line = firstLine + json.slice(0, errors[0].offset).split("\n").length - 1;
    const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw usageError(`${what}:${line}: this is not valid JSON (${problem})`, EXAMPLE);
  };
  const lines = text.split("\n");
  const isStepALine = lines.every((line) => /^\s*(\{.*\}|\/\/.*)?\s*$/.test(line));
  const values = (isStepALine ? lines.map((line, index) => read(line, index + 1)) : [read(text, 1)])
    .filter((value) => value !== undefined);
  if (values.length !== 1) return values;
  return Array.isArray(values[0]) ? values[0] : WRAPPED.safeParse(values[0]).data?.steps ?? values;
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
