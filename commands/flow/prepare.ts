// All that can be found wrong with a flow before any input.
import { dirname, resolve } from "@std/path/posix";
import { isDeskError } from "../../backends/errors.ts";
import type { Context, Step } from "../kit/define.ts";
import { isRef } from "../shared/elements/ref_form.ts";
import type { Expectation } from "../shared/text/element_condition.ts";
import type { Flow, Rule } from "./file.ts";
import { at, mistake, type Place } from "./nodes.ts";
import { describeStep, type WrittenStep } from "./steps.ts";
import type { Values } from "./variables.ts";

export interface ReadyStep extends Place {
  label: string;
  step: Step;
  /** As its command gets them. */
  args: Record<string, unknown>;
  isSecret: boolean;
}

/** For each `expect` with a picture. */
type Baselines = Pick<Expectation, "update" | "differences">;

async function prepareStep(
  written: WrittenStep,
  values: Values,
  context: Context,
  baselines: Baselines,
): Promise<ReadyStep> {
  const { step: filled, isSecret } = values.fill(written);
  // A baseline belongs with the flow that names it.
  const { picture } = filled;
  const step = typeof picture === "string"
    ? { ...baselines, ...filled, picture: resolve(dirname(written.file), picture) }
    : filled;
  const args = await at(written, () => context.check(step)).catch((error: unknown) => {
    if (!isSecret || !isDeskError(error, "usage")) throw error;
    // The check may quote any part of the secret. Without one, it shows whether the step itself is at fault.
    const harmless = { ...step, ...step.key === undefined ? { text: "a" } : { key: "a" } };
    return at(written, () => context.check(harmless)).then(() => {
      throw mistake(
        written,
        `the secret cannot be sent by ${written.command.name}`,
        "Check it for control characters.",
      );
    });
  });
  for (const target of [args.ref, args.element]) {
    const icon = String(target).match(/^icon:(.+)$/is)?.[1];
    if (icon) await at(written, async () => (await import("../shared/pictures/finders.ts")).loadIcon(context, icon));
  }
  return { file: written.file, line: written.line, label: describeStep(written), step, args, isSecret };
}

export async function prepareSteps(
  steps: WrittenStep[],
  values: Values,
  context: Context,
  baselines: Baselines = {},
): Promise<ReadyStep[]> {
  const ready: ReadyStep[] = [];
  for (const step of steps) ready.push(await prepareStep(step, values, context, baselines));
  return ready;
}

export async function prepareFlow(
  flow: Flow,
  values: Values,
  context: Context,
  baselines: Baselines = {},
): Promise<Flow<ReadyStep>> {
  const steps = await prepareSteps(flow.steps, values, context, baselines);
  const tearDown = await prepareSteps(flow.tearDown, values, context, baselines);
  const rules: Rule<ReadyStep>[] = [];
  for (const rule of flow.rules) {
    const [when, ...own] = await prepareSteps([rule.when, ...rule.steps], values, context, baselines);
    rules.push({ ...rule, when, steps: own });
  }
  for (const step of [...steps, ...tearDown, ...rules.flatMap((rule) => [rule.when, ...rule.steps])]) {
    const ref = [step.args.ref, step.args.element, step.args.within, step.args.from, step.args.to].map(String).find(
      isRef,
    );
    if (ref) throw mistake(step, `${ref} is a ref, which lasts only as long as its window`, "Name it as role:name.");
  }
  return { ...flow, steps, tearDown, rules };
}
