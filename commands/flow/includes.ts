// The flows that a flow names as its `before` and `after`.
import { dirname, isAbsolute, join } from "@std/path/posix";
import { orNothing } from "../../backends/errors.ts";
import { oneLine } from "../../backends/text.ts";
import type { Registry } from "../kit/define.ts";
import { type Flow, type Include, parseFlow } from "./file.ts";
import { at, mistake } from "./nodes.ts";
import { readSaved, type Source } from "./saved.ts";

const MOST_STEPS = 10_000;

/** `chain` has the files that led here, by their real paths. */
async function include(named: Include, chain: string[], registry: Registry): Promise<Flow> {
  const path = isAbsolute(named.path) ? named.path : join(dirname(named.file), named.path);
  const source = await at(named, () => readSaved(path));
  const real = Deno.realPathSync(path);
  if (chain.includes(real)) {
    const loop = [...chain.slice(chain.indexOf(real)), real].map(oneLine).join(" → ");
    throw mistake(named, `the flows include each other: ${loop}`, "Take one of those out.");
  }
  const flow = await loadFlow(source, registry, chain);
  if (flow.rules.length === 0) return flow;
  throw mistake(named, `${oneLine(path)} has screens`, "An included flow has only steps. Move its screens here.");
}

/** With the steps of its `before` among its own, and those of its `after` as its tear-down. */
export async function loadFlow({ text, file }: Source, registry: Registry, outer: string[] = []): Promise<Flow> {
  const flow = await parseFlow(text, file, registry);
  const chain = [...outer, orNothing(() => Deno.realPathSync(file)) ?? file];
  const load = async (all: Include[]): Promise<Flow[]> => {
    const flows: Flow[] = [];
    for (const named of all) flows.push(await include(named, chain, registry));
    return flows;
  };
  const [before, after] = [await load(flow.before), await load(flow.after)];
  const steps = [...before.flatMap((each) => each.steps), ...flow.steps];
  const tearDown = [
    ...after.flatMap((each) => [...each.steps, ...each.tearDown]),
    ...before.toReversed().flatMap((each) => each.tearDown),
  ];
  if (steps.length + tearDown.length > MOST_STEPS && before.length + after.length > 0) {
    throw mistake(
      { file, line: 1 },
      `with what it includes, the flow is over the limit of ${MOST_STEPS} steps`,
      "Include less.",
    );
  }
  // The flow's own value for a variable wins.
  const all = [flow, ...before, ...after].flatMap(({ variables }) => variables);
  const variables = all.filter((each, index) => all.findIndex(({ name }) => name === each.name) === index);
  const timeoutMs = flow.timeoutMs ?? before.find((each) => each.timeoutMs !== undefined)?.timeoutMs;
  return { ...flow, steps, tearDown, variables, timeoutMs };
}
