import * as z from "zod/mini";
import { usageError } from "../../backends/errors.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import type { ArgInfo } from "./args.ts";
import type { ArgsOf, Command, Shape } from "./define.ts";
import { cliLabel, type Input } from "./flags.ts";
import { globalOptions } from "./globals.ts";

const MCP_WAIT_LIMIT_MS = 300_000;

/** Checks each argument against its schema. `label` names one as this caller knows it. */
export function readArguments<S extends Shape>(
  shape: S,
  input: Input,
  label: (key: string) => string,
  hint: string,
): ArgsOf<S> {
  // Models send null for what they mean to leave out.
  const given = Object.fromEntries(Object.keys(shape).map((key) => [key, input[key] ?? undefined]));
  const needed = Object.entries(shape)
    .filter(([key, { info }]) => given[key] !== undefined || info.required || "default" in info);
  const { data, error } = z.object(Object.fromEntries(needed.map(([key, it]) => [key, it.schema()]))).safeParse(given);
  if (!error) return { ...given, ...data } as ArgsOf<S>;
  const key = String(error.issues[0].path[0]);
  const [value, { info, expected }] = [given[key], shape[key]];
  if (value === undefined) throw usageError(`${label(key)} is missing`, hint);
  const shown = info.isPrivate ? "" : `, not ${quote(typeof value === "string" ? value : JSON.stringify(value), 60)}`;
  throw usageError(`${label(key)} must be ${expected}${shown}`, hint);
}

export function readCliArguments(command: Command, input: Input): Input {
  const hint = `\`ccdesk help ${command.name}\` shows the usage.`;
  const args = readArguments(command.args, input, (key) => cliLabel(command, key), hint);
  command.check?.(args);
  return args;
}

export function toolLabel(command: Command, key: string): string {
  return command.tool?.rename?.[key] ?? key;
}

/** A number that kept its source is those digits to an argument that takes text, and a number to any other. */
function withDigits(value: unknown, info: ArgInfo): unknown {
  if (typeof value !== "object" || value === null || info.items === "object") return value;
  if (JSON.isRawJSON(value)) return (info.items ?? info.type) === "string" ? value.rawJSON : Number(value.rawJSON);
  if (Array.isArray(value)) return value.map((each) => withDigits(each, info));
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withDigits(each, info)]));
}

/** Arguments as a tool call or a step gives them: by their MCP names or the CLI's, and with no unknown one. */
export function readToolArguments(command: Command, given: Input, via: "cli" | "mcp"): Input {
  const name = command.tool?.name ?? command.name;
  const keys = Object.keys(command.args).filter((key) => via === "cli" || !command.tool?.cliOnly?.includes(key));
  const labels = keys.map((key) => toolLabel(command, key));
  const hint = `${name} takes ${labels.join(", ") || "no arguments"}.`;
  const input: Input = {};
  for (const [written, value] of Object.entries(given)) {
    const spelt = written.toLowerCase().replaceAll("-", "_");
    const key = keys[labels.indexOf(spelt)] ?? [...keys, "timeout"].find((each) => each === spelt);
    if (key === undefined) {
      throw usageError(`${name} has no argument ${quote(written)}`, `${didYouMean(spelt, labels)} ${hint}`.trim());
    }
    if (input[key] !== undefined) throw usageError(`${toolLabel(command, key)} is given twice`, hint);
    input[key] = withDigits(value, (command.args[key] ?? globalOptions.timeout).info);
  }
  const args = readArguments(
    { timeout: globalOptions.timeout, ...command.args },
    input,
    (key) => toolLabel(command, key),
    hint,
  );
  if (via === "mcp" && (args.timeout ?? 0) > MCP_WAIT_LIMIT_MS) {
    throw usageError("timeout is over the limit of 300 s", "It is in seconds. Wait in several calls.");
  }
  command.check?.(args);
  return args;
}
