// Words to arguments.
import { parseArgs } from "@std/cli/parse-args";
import { type DeskError, usageError } from "../../backends/errors.ts";
import { didYouMean, plural, quote } from "../../backends/text.ts";
import type { Command, Registry, Shape } from "./define.ts";
import { globalOptions } from "./globals.ts";
import { unknownCommand, verbsOf } from "./lookup.ts";

export type Input = Record<string, unknown>;

export interface CommandLine {
  command: Command;
  input: Input;
  globals: Input;
}

/** Only `--word` is a flag, so -5, -rf and "-- a dash" are plain values. */
const FLAG = /^--([a-z][\w-]*)(?:=(.*))?$/is;
/** Put before each value, or `parseArgs` would take -5 for a flag and "true" for a switch's. No word can hold it. */
const VALUE = "\0";

export function flagName(key: string): string {
  return `--${key.replaceAll("_", "-")}`;
}

/** An argument as the CLI's user knows it: its flag, or its name in the usage line. */
export function cliLabel(command: Command, key: string): string {
  if (!command.positional?.includes(key)) return flagName(key);
  const { placeholder, choices } = command.args[key].info;
  return choices || placeholder === "N" ? key.toUpperCase() : placeholder;
}

/** A word as `parseArgs` must see it: flags by their keys, and a switch closed, so that it takes no next word. */
function respelt(word: string, shape: Shape): string {
  const [, name, attached] = word.match(FLAG) ?? [];
  if (name === undefined) return word === "--" ? word : VALUE + word;
  const key = name.toLowerCase().replaceAll("-", "_");
  if (attached !== undefined) return `--${key}=${VALUE}${attached}`;
  if (Object.hasOwn(shape, key)) return shape[key].info.type === "boolean" ? `--${key}=` : `--${key}`;
  return key.startsWith("no_") && shape[key.slice(3)]?.info?.type === "boolean" ? `--no-${key.slice(3)}` : `--${key}`;
}

/** Puts the flags into `globals` and `input`, and gives the other words. Without a command, it stops at the first. */
function takeFlags(words: string[], globals: Input, input: Input = {}, command?: Command): string[] {
  // A command's own `timeout` is the global one, listed for its tool.
  const { timeout: _, ...own } = command?.args ?? {};
  const shape: Shape = { ...globalOptions, ...own };
  const [keys, spelt, unknown] = [Object.keys(shape), words.map((word) => respelt(word, shape)), [] as string[]];
  const parsed = parseArgs(spelt, {
    "--": true,
    string: keys,
    collect: keys,
    negatable: keys,
    stopEarly: !command,
    unknown: (word, key) => key === undefined || !unknown.push(words[spelt.indexOf(word)]),
  });
  for (const [key, { info: { type, placeholder } }] of Object.entries(shape)) {
    const values = parsed[key] === false ? [false] : parsed[key].map((value) => value === "" || value.slice(1));
    if (type !== "boolean" && values.includes(true)) {
      throw usageError(
        `${flagName(key)} needs a value`,
        `Write ${flagName(key)} ${placeholder}, or ${flagName(key)}=VALUE for one that starts with two dashes.`,
      );
    }
    const into = key in own ? input : globals;
    if (values.length > 0) into[key] = type === "array" ? [into[key] ?? [], values].flat() : values.at(-1);
  }
  if (unknown.length > 0) throw unknownFlag(unknown[0], shape, command);
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return command ? parsed._.map((value) => value.slice(1)) : words.slice(end - parsed._.length);
}

function unknownFlag(word: string, shape: Shape, command?: Command): DeskError {
  const flag = word.split("=")[0];
  const guess = didYouMean(flag, Object.keys(shape).map(flagName));
  const help = `\`ccdesk help${command ? ` ${command.name}` : ""}\``;
  const hint = guess || `${help} lists the options. Put -- before text that starts with two dashes.`;
  return usageError(`${command?.name ?? "ccdesk"} has no option ${quote(flag)}`, hint);
}

function assignPositionals(command: Command, values: string[], input: Input): void {
  for (const key of command.positional ?? []) {
    if (values.length === 0) return;
    if (input[key] === undefined) {
      input[key] = command.args[key].info.type === "array" ? values.splice(0) : values.shift();
    }
  }
  if (values.length === 0) return;
  // The spare word is not repeated: it may be half of a password.
  const hint = `Put quotes around text with spaces. \`ccdesk help ${command.name}\` shows the usage.`;
  throw usageError(`${command.name} was given ${plural(values.length, "more word")} than it takes`, hint);
}

/** Fills `globals` as it goes, so that a caller can honour `--json` when this throws. */
export async function parseCommandLine(argv: string[], registry: Registry, globals: Input = {}): Promise<CommandLine> {
  let words = argv;
  const nextName = (): string | undefined => {
    const { length } = takeFlags(words.map((word) => word === "--version" ? "-V" : word), globals);
    const name = words[words.length - length];
    words = words.slice(words.length - length + 1);
    if (name !== "-h") return name === "-V" || name === "--version" ? "version" : name;
    globals.help = true;
    return nextName();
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

  if (words.length === 1 && words[0] === "-h") return helpFor(names);
  const input: Input = {};
  const values = takeFlags(words, globals, input, command);
  if (globals.help) return helpFor(names);
  const [{ afterDashes }, rest] = [command, words.includes("--") ? words.slice(words.indexOf("--") + 1) : []];
  assignPositionals(command, afterDashes ? values : [...values, ...rest], input);
  if (afterDashes && rest.length > 0) input[afterDashes] = [input[afterDashes] ?? [], rest].flat();
  return { command, input, globals };
}
