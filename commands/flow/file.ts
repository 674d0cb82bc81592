// The format of a flow.
import { quote } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import type { Registry } from "../kit/define.ts";
import { entriesOf, fieldsOf, itemsOf, mistake, NODE, type Node, type Place, rootOf, textOf } from "./nodes.ts";
import { readStep, readSteps, type WrittenStep } from "./steps.ts";
import { parseNodes } from "./yaml.ts";

export interface Rule<Step> extends Place {
  name: string;
  /** An `expect`. */
  when: Step;
  kind: "do" | "goal" | "error";
  steps: Step[];
  /** What an error screen means. */
  message: string;
}

export interface Variable extends Place {
  name: string;
  byDefault?: string;
  /** For a secret: the environment variable that holds it. */
  source?: string;
}

/** Another flow, by its path from the folder of the one that names it. */
export interface Include extends Place {
  path: string;
}

export interface Flow<Step = WrittenStep> {
  file: string;
  description: string;
  timeoutMs: number | undefined;
  variables: Variable[];
  steps: Step[];
  before: Include[];
  after: Include[];
  /** They run at the end, also after a failure. */
  tearDown: Step[];
  rules: Rule<Step>[];
  maxRounds: number;
  maxTimeMs: number;
  repeatAfterMs: number;
}

const FLOW = {
  ...{ version: NODE, name: NODE, vars: NODE, secrets: NODE, steps: NODE, screens: NODE, before: NODE, after: NODE },
  description: arg.optional(arg.text("what the flow does")),
  timeout: arg.optional(arg.duration("how long each step waits")),
  max_rounds: arg.withDefault(arg.integer("how many times rules may run", { min: 1, max: 100_000 }), 20),
  max_time: arg.withDefault(arg.duration("how long the goal may take"), "2m"),
  repeat_after: arg.withDefault(arg.duration("how long a screen may stay before its rule runs again"), "3s"),
};
const SCREEN = { name: NODE, when: NODE, do: NODE, goal: arg.flag("whether the flow ends here"), error: NODE };
const WORD = /^[A-Za-z_]\w*$/;

function readVariables(vars: Node | undefined, secrets: Node | undefined): Variable[] {
  const variables: Variable[] = [];
  const add = (name: string, node: Node, more: Partial<Variable>): void => {
    if (!WORD.test(name)) throw mistake(node, `${quote(name)} cannot name a variable`, "Use letters, digits and _.");
    if (variables.some((each) => each.name === name)) throw mistake(node, `${name} is given twice`, "Rename one.");
    variables.push({ file: node.file, line: node.line, name, ...more });
  };
  for (const [name, node] of entriesOf(vars, "vars")) {
    add(name, node, node.kind === "text" && node.isBlank ? {} : { byDefault: textOf(node, name) });
  }
  for (const [name, node] of entriesOf(secrets, "secrets")) {
    const source = textOf(node, name).replace(/^\$\{?(\w+)\}?$/, "$1");
    // Only capitals, and not repeated here: what is written may be the password itself.
    if (!/^[A-Z_][A-Z\d_]*$/.test(source)) {
      throw mistake(node, `the secret ${quote(name)} must name an environment variable`, "Such as: APP_PASSWORD");
    }
    add(name, node, { source });
  }
  return variables;
}

function readIncludes(node: Node | undefined, what: string): Include[] {
  const items = node?.kind === "text" && !node.isBlank ? [node] : itemsOf(node, what);
  return items.map((item) => ({ file: item.file, line: item.line, path: textOf(item, what) }));
}

/** `when` takes the arguments of `expect`, and `icon`. */
function conditionStep(when: Node, registry: Registry): Promise<WrittenStep> {
  const given = when.kind === "map" ? [...when.entries] : [["text", when] as const];
  const entries = given.map(([key, value]): [string, Node] => {
    if (key.toLowerCase() !== "icon") return [key, value];
    return ["element", { ...value, kind: "text", text: `icon:${textOf(value, key)}`, isBlank: false }];
  });
  const inner: Node = { ...when, kind: "map", entries: new Map(entries) };
  return readStep({ ...inner, entries: new Map([["expect", inner]]) }, registry);
}

async function readRule(node: Node, registry: Registry): Promise<Rule<WrittenStep>> {
  const fields = fieldsOf(node, "a screen", SCREEN);
  const steps = await readSteps(fields.do, "do", registry);
  const kinds = (["do", "goal", "error"] as const).filter((kind) => kind === "do" ? steps.length > 0 : fields[kind]);
  if (!fields.when || kinds.length !== 1) {
    const hint = "Write when: {text: Welcome}, and under it do: with steps, goal: true or error: MESSAGE.";
    throw mistake(node, "a screen needs when, and one of do, goal and error", hint);
  }
  const when = await conditionStep(fields.when, registry);
  const name = fields.name
    ? textOf(fields.name, "name")
    : String(when.args.text ?? when.args.element ?? when.args.window);
  const message = fields.error ? textOf(fields.error, "error") : "";
  return { file: node.file, line: node.line, name, when, kind: kinds[0], steps, message };
}

export async function parseFlow(text: string, file: string, registry: Registry): Promise<Flow> {
  const root = rootOf(parseNodes(text, file), "steps");
  const fields = fieldsOf(root, "a flow", FLOW);
  const flow: Flow = {
    file,
    description: fields.description ?? (fields.name ? textOf(fields.name, "description") : ""),
    timeoutMs: fields.timeout,
    maxRounds: fields.max_rounds,
    maxTimeMs: fields.max_time,
    repeatAfterMs: fields.repeat_after,
    variables: readVariables(fields.vars, fields.secrets),
    steps: await readSteps(fields.steps, "steps", registry),
    before: readIncludes(fields.before, "before"),
    after: readIncludes(fields.after, "after"),
    tearDown: [],
    rules: [],
  };
  for (const item of itemsOf(fields.screens, "screens")) flow.rules.push(await readRule(item, registry));
  if (flow.rules.some(({ kind }) => kind === "goal")) return flow;
  const endless = flow.rules.find(({ kind }) => kind === "do");
  if (endless) throw mistake(endless, "no screen is the goal", "Add one with goal: true.");
  if (flow.steps.length + flow.before.length === 0) {
    throw mistake(root, "the flow has no steps", "List them under steps.");
  }
  return flow;
}
