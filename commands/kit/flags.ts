// Words to arguments. @std/cli's parser is not used: it reads -5 and "- item" as flags, and it cannot tell an unknown
// flag from a positional before the command, and so its flags, are known.
import { DeskError } from "../../backends/errors.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import { infoOf } from "./args.ts";
import type { Command, Registry, Shape } from "./define.ts";
import { globalOptions } from "./globals.ts";
import { unknownCommand, verbsOf } from "./lookup.ts";

export type Input = Record<string, unknown>;

export interface CommandLine {
  command: Command;
  input: Input;
  globals: Input;
}

const SHORT_FLAGS: Record<string, string> = { "-h": "--help", "-V": "--version" };

export function flagName(key: string): string {
  return `--${key.replaceAll("_", "-")}`;
}

/** An argument as the CLI's user knows it: its flag, or its name in the usage line. */
export function cliLabel(command: Command, key: string): string {
  if (!command.positional?.includes(key)) return flagName(key);
  const { placeholder, choices } = infoOf(command.args[key]);
  return choices || placeholder === "N" ? key.toUpperCase() : placeholder;
}

/** Only `--word` is a flag, so -5, -rf and "-- a dash" are plain values. */
function isFlag(word: string): boolean {
  return /^--[a-z][\w-]*(=|$)/i.test(word);
}

/** Takes one flag, and its value, off the front of `words`. False when the shape has no such flag. */
function takeFlag(words: string[], shape: Shape, into: Input): boolean {
  const [, name, attached] = words[0].match(/^--([^=]+)(?:=(.*))?$/s) ?? [];
  const written = name.toLowerCase().replaceAll("-", "_");
  const negated = !Object.hasOwn(shape, written) && written.startsWith("no_");
  const key = negated ? written.slice(3) : written;
  if (!Object.hasOwn(shape, key)) return false;
  const { type, placeholder } = infoOf(shape[key]);
  if (negated && (type !== "boolean" || attached !== undefined)) return false;
  words.shift();
  if (type === "boolean") {
    into[key] = attached ?? !negated;
    return true;
  }
  if (attached === undefined && (words.length === 0 || words[0] === "--" || isFlag(words[0]))) {
    throw new DeskError("usage", `${flagName(key)} needs a value`, {
      hint: `Write ${flagName(key)} ${placeholder}, or ${flagName(key)}=VALUE for one that starts with two dashes.`,
    });
  }
  const value = attached ?? words.shift();
  into[key] = type === "array" ? [...(into[key] as string[] | undefined) ?? [], value] : value;
  return true;
}

function unknownFlag(word: string, shape: Shape, command?: Command): DeskError {
  const flag = word.split("=")[0];
  const guess = didYouMean(flag, Object.keys(shape).map(flagName));
  const help = `\`ccdesk help${command ? ` ${command.name}` : ""}\``;
  return new DeskError("usage", `${command?.name ?? "ccdesk"} has no option ${quote(flag)}`, {
    hint: guess || `${help} lists the options. Put -- before text that starts with two dashes.`,
  });
}

function assignPositionals(command: Command, values: string[], input: Input): void {
  for (const key of command.positional ?? []) {
    if (values.length === 0) return;
    if (input[key] === undefined) {
      input[key] = infoOf(command.args[key]).type === "array" ? values.splice(0) : values.shift();
    }
  }
  if (values.length === 0) return;
  // The spare word is not repeated: it may be half of a password.
  throw new DeskError(
    "usage",
    `${command.name} was given ${values.length} more ${values.length === 1 ? "word" : "words"} than it takes`,
    {
      hint: `Put quotes around text with spaces. \`ccdesk help ${command.name}\` shows the usage.`,
    },
  );
}

/** Fills `globals` as it goes, so that a caller can honour `--json` when this throws. */
export async function parseCommandLine(argv: string[], registry: Registry, globals: Input = {}): Promise<CommandLine> {
  const words = [...argv];
  const nextName = (): string | undefined => {
    while (words.length > 0) {
      words[0] = Object.hasOwn(SHORT_FLAGS, words[0]) ? SHORT_FLAGS[words[0]] : words[0];
      if (words[0] === "--version") words[0] = "version";
      if (!isFlag(words[0])) return words.shift();
      if (!takeFlag(words, globalOptions, globals)) throw unknownFlag(words[0], globalOptions);
    }
  };
  const helpFor = async (names: string[]): Promise<CommandLine> => {
    return { command: (await registry.help()).default, input: { command: names }, globals };
  };

  const first = nextName();
  if (first === undefined) return helpFor([]);
  const verb = verbsOf(first, registry).length > 0 ? nextName() : undefined;
  const names = verb === undefined ? [first] : [first, verb];
  if (!Object.hasOwn(registry, names.join(" "))) {
    if (globals.help) return helpFor(names);
    throw await unknownCommand(names, registry);
  }
  const command = (await registry[names.join(" ")]()).default;

  // A command's own `timeout` is the global one, listed for its tool.
  const { timeout: _, ...own } = command.args;
  const input: Input = {};
  const values: string[] = [];
  const rest: string[] = [];
  if (words.length === 1 && words[0] === "-h") return helpFor(names);
  while (words.length > 0) {
    if (words[0] === "--" && command.afterDashes && words.length > 1) rest.push(...words.splice(0).slice(1));
    else if (words[0] === "--") values.push(...words.splice(0).slice(1));
    else if (!isFlag(words[0])) values.push(words.shift() as string);
    else if (!takeFlag(words, own, input) && !takeFlag(words, globalOptions, globals)) {
      throw unknownFlag(words[0], { ...globalOptions, ...own }, command);
    }
  }
  if (globals.help) return helpFor(names);
  assignPositionals(command, values, input);
  const { afterDashes } = command;
  if (afterDashes && rest.length > 0) {
    input[afterDashes] = [...input[afterDashes] as string[] | undefined ?? [], ...rest];
  }
  return { command, input, globals };
}
