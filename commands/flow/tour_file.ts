// The format of a tour.
import * as arg from "../kit/args.ts";
import type { Context } from "../kit/define.ts";
import { checkVersion, fieldsOf, itemsOf, mistake, type Place, textOf, valueOf } from "./nodes.ts";
import { prepareSteps, type ReadyStep } from "./prepare.ts";
import type { Source } from "./saved.ts";
import { readSteps } from "./steps.ts";
import { Values } from "./variables.ts";
import { parseNodes } from "./yaml.ts";

/** With more, each picture is too small to show anything. */
const MAX_STATES = 16;

export interface State extends Place {
  label: string;
  window: string | undefined;
  steps: ReadyStep[];
}

export async function readTour(
  { text, file }: Source,
  context: Context,
): Promise<{ states: State[]; timeoutMs?: number }> {
  const root = parseNodes(text, file);
  checkVersion(root);
  const tour = root.kind === "list"
    ? { states: root }
    : fieldsOf(root, "a tour", ["version", "timeout", "window", "states"]);
  const items = itemsOf(tour.states, "states");
  if (items.length === 0 || items.length > MAX_STATES) {
    throw mistake(root, `the tour has ${items.length} states`, `Give 1 to the limit of ${MAX_STATES}.`);
  }
  const states: State[] = [];
  for (const item of items) {
    const { label, window = tour.window, steps } = fieldsOf(item, "a state", ["label", "window", "steps"]);
    if (!label) throw mistake(item, "a state has no label", "Give each a label, and the steps that lead to it.");
    const written = await readSteps(steps, "steps", context.registry);
    states.push({
      file,
      line: item.line,
      label: textOf(label, "label"),
      window: window && textOf(window, "window"),
      steps: await prepareSteps(written, new Values([], [], "run"), context),
    });
  }
  return {
    states,
    timeoutMs: valueOf(tour.timeout, "timeout", arg.optional(arg.duration("how long each step waits"))),
  };
}
