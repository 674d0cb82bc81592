// A plan as a flow. It is written by hand, since a YAML library leaves raw the characters that reorder or hide text.
import { oneLine, shellQuote } from "../../../backends/text.ts";
import type { Command } from "../../kit/define.ts";
import { escapeReferences } from "../../flow/variables.ts";
import { environmentName, PATIENCE_SECONDS, type Plan } from "./plan.ts";
import type { Planned, Value } from "./planned.ts";

/** Words that any YAML reader takes for text, also inside brackets. */
const PLAIN = /^(--)?[\p{L}/][\p{L}\p{N}_./+@='-]*([: ][\p{L}\p{N}_./+@='-]+)*$/u;
const LONGEST_LINE = 110;
const NOT_TEXT = /^(true|false|yes|no|on|off|y|n|null)$/i;

function scalar(value: Value): string {
  if (typeof value === "object") return `"${value.prefix}\${${value.variable}}"`;
  if (typeof value !== "string") return String(value);
  return PLAIN.test(value) && !NOT_TEXT.test(value) ? value : oneLine(JSON.stringify(escapeReferences(value)));
}

function written(value: Value | Value[]): string {
  if (!Array.isArray(value)) return scalar(value);
  const line = `[${value.map(scalar).join(", ")}]`;
  return line.length <= LONGEST_LINE ? line : value.map((each) => `\n      - ${scalar(each)}`).join("");
}

/** A flow splits one text as a shell would. */
function commandLine(words: Value[]): Value | Value[] {
  const line = words.map((word) => shellQuote(String(word))).join(" ");
  return line.length <= LONGEST_LINE ? line : words;
}

function linesOf({ command, args, remark }: Planned, commands: Map<string, Command>): string[] {
  const lines = remark === undefined ? [] : [`  # ${oneLine(remark)}`];
  if (command === undefined) return lines;
  const { positional = [], tool } = commands.get(command) as Command;
  const pair = (key: string, value: Value | Value[]): string => `${key}: ${written(value)}`.replace(": \n", ":\n");
  const given = positional.every((key) => args[key] !== undefined) ? positional : [];
  // A point and a menu's path read best on one line, and a field's text best under its name.
  const first = ["set-value", "clipboard"].includes(command) ? given.slice(0, 1) : given;
  const values = first.flatMap((key) => args[key]);
  const rest = Object.entries(args).filter(([key]) => !first.includes(key))
    .map(([key, value]) => pair(tool?.rename?.[key] ?? key, value));
  if (values.length === 0) return [...lines, `  - ${command}:`, ...rest.map((line) => `      ${line}`)];
  const head = pair(command, command === "launch" ? commandLine(values) : values.length === 1 ? values[0] : values);
  return [...lines, `  - ${head}`, ...rest.map((line) => `    ${line}`)];
}

export function flowText({ name, steps, secrets }: Plan, commands: Map<string, Command>): string {
  return [
    "version: 1",
    `description: Recorded as ${name}`,
    `timeout: ${PATIENCE_SECONDS}s`,
    ...secrets.length > 0 ? ["secrets:", ...secrets.map((each) => `  ${each}: ${environmentName(each)}`)] : [],
    "steps:",
    ...steps.flatMap((step) => linesOf(step, commands)),
    "",
  ].join("\n");
}
