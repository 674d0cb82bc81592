import { shellQuote } from "../../backends/text.ts";
import type { Command, Shape } from "./define.ts";
import { cliLabel, flagName } from "./flags.ts";
import { globalOptions } from "./globals.ts";

export type HelpRow = [term: string, meaning: string];

function meaningOf(shape: Shape, key: string): string {
  const { description, default: byDefault, type } = shape[key].info;
  const isWorthSaying = byDefault !== undefined && type !== "boolean" && String(byDefault) !== "";
  return isWorthSaying ? `${description} (default: ${byDefault})` : description;
}

/** One row for each flag of the shape. A switch that is on by default is shown by the flag that turns it off. */
export function flagRows(shape: Shape, except: string[] = []): HelpRow[] {
  return Object.keys(shape).filter((key) => !except.includes(key)).map((key) => {
    const { placeholder, default: byDefault } = shape[key].info;
    const flag = byDefault === true ? `--[no-]${flagName(key).slice(2)}` : flagName(key);
    return [`${flag} ${placeholder}`.trim(), meaningOf(shape, key)];
  });
}

function positionalTerm(command: Command, key: string): string {
  const { choices, type } = command.args[key].info;
  return `${choices?.join("|") ?? cliLabel(command, key)}${type === "array" ? "..." : ""}`;
}

export function positionalRows(command: Command): HelpRow[] {
  return (command.positional ?? []).map((key) => [cliLabel(command, key), meaningOf(command.args, key)]);
}

export function usageLine(command: Command): string {
  const positionals = (command.positional ?? []).map((key) => {
    return command.args[key].info.required ? positionalTerm(command, key) : `[${positionalTerm(command, key)}]`;
  });
  const options = Object.keys(command.args).length > positionals.length ? ["[OPTIONS]"] : [];
  return ["ccdesk", command.name, ...options, ...positionals].join(" ");
}

export function exampleLines(command: Command): string[] {
  return command.examples.map((words) => ["ccdesk", command.name, ...words.map(shellQuote)].join(" "));
}

function section(title: string, rows: HelpRow[]): string[] {
  const width = Math.min(26, Math.max(...rows.map(([term]) => term.length)));
  const lines = rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`);
  return rows.length === 0 ? [] : [[`${title}:`, ...lines].join("\n")];
}

function stepForm(command: Command): string {
  const { args, positional = [], tool } = command;
  const field = (key: string, value: string): string => `"${tool?.rename?.[key] ?? key}": ${value}`;
  const fields = [`"tool": "${tool?.name}"`, ...positional.map((key) => field(key, cliLabel(command, key)))];
  const options = Object.keys(args).filter((key) => !positional.includes(key));
  const named = options.filter((key) => tool?.rename?.[key]).concat(
    options.find((key) => key.includes("_")) ?? options.slice(0, 1),
  );
  const examples = [...new Set(named)].map((key) =>
    `${flagName(key)} is ${field(key, args[key].info.placeholder || "true")}`
  );
  return `As a step: {${fields.join(", ")}}${
    examples.length > 0 ? `, with its options by name: ${examples.join(", ")}` : ""
  }`;
}

export function commandHelp(command: Command): string {
  return [
    `${command.summary}.`,
    `Usage: ${usageLine(command)}`,
    ...command.details ? [command.details] : [],
    ...section("Arguments", positionalRows(command)),
    ...section("Options", flagRows(command.args, command.positional)),
    ["Examples:", ...exampleLines(command).map((line) => `  ${line}`)].join("\n"),
    ...command.tool && !command.runsSteps ? [stepForm(command)] : [],
  ].join("\n\n");
}

function groupOf({ touches }: Command): string {
  return touches.looks ? "Look" : touches.input ? "Act" : "Manage";
}

export function overview(commands: Command[]): string {
  return [
    "ccdesk: eyes and hands for the Linux desktop.",
    "Usage: ccdesk [OPTIONS] COMMAND [ARGUMENTS]",
    ...["Look", "Act", "Manage"].flatMap((title) => {
      return section(
        title,
        commands.filter((each) => groupOf(each) === title).map((each) => [each.name, each.summary]),
      );
    }),
    ...section("Options for every command", flagRows(globalOptions)),
    "`ccdesk help COMMAND` explains one, with examples.",
  ].join("\n\n");
}
