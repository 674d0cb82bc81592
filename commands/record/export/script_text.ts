// A plan as a POSIX shell script, in which every text is one quoted word.
import { oneLine, shellQuote } from "../../../backends/text.ts";
import type { Command } from "../../kit/define.ts";
import { flagName } from "../../kit/flags.ts";
import { environmentName, PATIENCE_SECONDS, type Plan } from "./plan.ts";
import type { Planned, Value } from "./planned.ts";

function word(value: Value): string {
  if (typeof value !== "object") return shellQuote(String(value));
  return `"${value.prefix}$${environmentName(value.variable).toLowerCase()}"`;
}

function lineOf({ command = "", args }: Planned, commands: Map<string, Command>): string {
  const { positional = [] } = commands.get(command) as Command;
  const { text } = args;
  // Other programs can see a command's arguments, and a dash means stdin.
  const isSecret = typeof text === "object" && !Array.isArray(text);
  const isPiped = isSecret || text === "-" && ["type", "set-value", "clipboard"].includes(command);
  const given = isPiped ? { ...args, text: "-", ...isSecret && command === "type" ? { secret: true } : {} } : args;
  const flags = Object.entries(given).filter(([key]) => !positional.includes(key)).flatMap(([key, value]) => {
    if (typeof value === "boolean") return [flagName(value ? key : `no_${key}`)];
    return [value].flat().map((each) => `${flagName(key)}=${word(each)}`);
  });
  const values = positional.flatMap((key) => given[key as keyof typeof given] ?? []).map(word);
  const needsDashes = command === "launch" || values.some((each) => /^'?-./.test(each));
  const words = needsDashes && values.length > 0 ? [...flags, "--", ...values] : [...values, ...flags];
  const pipe = isPiped ? `printf %s ${word(text as Value)} | ` : "";
  return [`${pipe}step`, command, ...words].join(" ");
}

/** Nothing stays down from one command line to the next, so the steps of a hold become one batch. */
function withHoldsJoined(steps: Planned[]): Planned[] {
  let [down, held] = [0, [] as Planned[]];
  return steps.flatMap((step, index): Planned[] => {
    down += step.args.down ? 1 : step.args.up ? -1 : 0;
    if (held.length === 0 && down <= 0) return [step];
    held.push(step);
    if (down > 0 && index < steps.length - 1) return [];
    const batch = held.flatMap(({ command, args }) => command ? [{ tool: command, ...args }] : []);
    held = [];
    return [{ command: "batch", args: { steps: JSON.stringify(batch) } }];
  });
}

export function scriptText({ name, steps, secrets }: Plan, commands: Map<string, Command>): string {
  const variables = secrets.map(environmentName);
  return [
    "#!/bin/sh",
    `# Recorded as ${name}. It stops at the first step that fails, with that step's status.`,
    "set -eu",
    ...variables.map((each) => `${each.toLowerCase()}=\${${each}:?is not set}`),
    ...variables.length > 0
      ? ["# The apps that it launches must not inherit them.", `unset ${variables.join(" ")}`]
      : [],
    `step() { "\${CCDESK:-ccdesk}" --timeout ${PATIENCE_SECONDS}s "$@"; }`,
    "",
    ...withHoldsJoined(steps).flatMap((step) => [
      ...step.remark === undefined ? [] : [`# ${oneLine(step.remark)}`],
      ...step.command === undefined ? [] : [lineOf(step, commands)],
    ]),
    "",
  ].join("\n");
}
