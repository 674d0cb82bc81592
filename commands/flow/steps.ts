// A step as a flow writes it: as a batch does, or with its command as the first key.
import { splitWords } from "../../backends/os/words.ts";
import { quote, shorten } from "../../backends/text.ts";
import type { Command, Registry } from "../kit/define.ts";
import { findStepCommand } from "../kit/lookup.ts";
import { at, entriesOf, itemsOf, mistake, type Node, type Place, textOf } from "./nodes.ts";

export type Written = string | string[];

export interface WrittenStep extends Place {
  command: Command;
  /** By the command's own names for them, with variables not yet filled in. */
  args: Record<string, Written>;
}

const EXAMPLE = "A step looks like: - click-element: button:OK";

function keyOf(command: Command, written: string): string {
  const spelt = written.toLowerCase().replaceAll("-", "_");
  return Object.entries(command.tool?.rename ?? {}).find(([, name]) => name === spelt)?.[0] ?? spelt;
}

function writtenOf(node: Node, what: string): Written {
  return node.kind === "list" ? node.items.map((item) => textOf(item, what)) : textOf(node, what);
}

/** What follows a command's name: its arguments by name, those that it takes by position, or nothing. */
function argumentsAfter(command: Command, node: Node): [string, Node][] {
  if (node.kind === "map") return [...node.entries];
  if (node.kind === "text" && node.isBlank) return [];
  const values = node.kind === "list" ? [...node.items] : [node];
  const given: [string, Node][] = [];
  for (const key of command.positional ?? []) {
    if (values.length === 0) break;
    const takesRest = node.kind === "list" && command.args[key].info.type === "array";
    // Most likely a text in square brackets, which would lose them.
    if (node.kind === "list" && node.items.length === 1 && !takesRest) textOf(node, key);
    given.push([key, takesRest ? { ...node, items: values.splice(0) } : values.shift() as Node]);
  }
  if (values.length === 0) return given;
  const hint = `\`ccdesk help ${command.name}\` shows the usage.`;
  throw mistake(node, `${command.name} is given more values than it takes`, hint);
}

export async function readStep(node: Node, registry: Registry): Promise<WrittenStep> {
  if (node.kind === "list") throw mistake(node, "a step cannot be a list", EXAMPLE);
  if (node.kind === "text" && /\s|:|^$/.test(node.text)) {
    throw mistake(node, "a step needs a colon and a space after its command", EXAMPLE);
  }
  const entries = node.kind === "map" ? [...node.entries] : [];
  const [, tool] = entries.find(([key]) => key.toLowerCase() === "tool") ?? [];
  const name = node.kind === "text" ? node.text : tool ? textOf(tool, "tool") : entries[0]?.[0] ?? "";
  const command = await at(node, () => findStepCommand(name, registry));
  const given = tool
    ? entries.filter(([, value]) => value !== tool)
      .flatMap(([key, value]): [string, Node][] => key === "arguments" ? [...entriesOf(value, key)] : [[key, value]])
    : [...entries.slice(0, 1).flatMap(([, value]) => argumentsAfter(command, value)), ...entries.slice(1)];
  const args: WrittenStep["args"] = Object.create(null);
  for (const [written, value] of given) {
    const key = keyOf(command, written);
    if (key in args) throw mistake(value, `${key} is given twice`, EXAMPLE);
    if (key === "tool") throw mistake(value, `${command.name} has no argument "tool"`, EXAMPLE);
    args[key] = writtenOf(value, key);
  }
  const line = args.command;
  // Split before variables are filled in, so that a value stays one word.
  if (command.name === "launch" && typeof line === "string") args.command = await at(node, () => splitWords(line));
  const isTextMissing = command.name === "type" || command.name === "clipboard" && /^set$/i.test(String(args.action));
  if (isTextMissing && args.text === undefined) {
    throw mistake(node, `${command.name} has no text`, "Put quotes around a text that starts with #.");
  }
  if (args.secret !== undefined) {
    throw mistake(node, "a flow does not read a secret from stdin", "Name its environment variable under secrets.");
  }
  return { file: node.file, line: node.line, command, args };
}

export async function readSteps(node: Node | undefined, what: string, registry: Registry): Promise<WrittenStep[]> {
  const steps: WrittenStep[] = [];
  for (const item of itemsOf(node, what)) steps.push(await readStep(item, registry));
  return steps;
}

/** For progress and reports. It has no text to type, which may turn out to be a password. */
export function describeStep({ command, args }: WrittenStep): string {
  const types = ["type", "set-value", "clipboard"].includes(command.name);
  const keys = command.name === "expect" ? ["text", "element", "window"] : command.positional ?? [];
  const words = keys.filter((key) => !(types && key === "text") && command.name !== "key")
    .flatMap((key) => args[key] ?? []).concat(/^(true|yes|1)$/i.test(String(args.gone)) ? ["--gone"] : []);
  return shorten(
    [command.name, ...words.map((word) => /^[\w%-]+$/.test(word) ? word : quote(word, 60))].join(" "),
    100,
  );
}
