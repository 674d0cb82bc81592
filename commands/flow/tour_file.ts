// The format of a tour.
import * as arg from "../kit/args.ts";
import type { Context } from "../kit/define.ts";
import { fieldsOf, itemsOf, mistake, NODE, type Place, rootOf, textOf } from "./nodes.ts";
import { prepareSteps, type ReadyStep } from "./prepare.ts";
import type { Source } from "./saved.ts";
import { readSteps } from "./steps.ts";
import { Values } from "./variables.ts";
import { parseNodes } from "./yaml.ts";

/** With more, each picture is too small to show anything. */
const MAX_STATES = 16;
const timeout = arg.optional(arg.duration("how long each step waits"));
const TOUR = { version: NODE, timeout, window: NODE, states: NODE };
const STATE = { label: NODE, window: NODE, steps: NODE };

export interface State extends Place {
  label: string;
  window: string | undefined;
  steps: ReadyStep[];
}

export async function readTour(
  { text, file }: Source,
  context: Context,
): Promise<{ states: State[]; timeoutMs?: number }> {
  const root = rootOf(parseNodes(text, file), "states");
  const tour = fieldsOf(root, "a tour", TOUR);
  const items = itemsOf(tour.states, "states");
  if (items.length === 0 || items.length > MAX_STATES) {
    throw mistake(root, `the tour has ${items.length} states`, `Give 1 to the limit of ${MAX_STATES}.`);
  }
  const states: State[] = [];
  for (const item of items) {
    const { label, window = tour.window, steps } = fieldsOf(item, "a state", STATE);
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
  return { states, timeoutMs: tour.timeout };
}
