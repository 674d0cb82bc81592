// One line of a repl, as a call.
import { usageError } from "../../backends/errors.ts";
import { splitWords } from "../../backends/os/words.ts";
import * as arg from "../kit/args.ts";
import type { Command, Registry } from "../kit/define.ts";
import { flagName, type Input, parseCommandLine } from "../kit/flags.ts";
import { globalOptions } from "../kit/globals.ts";
import { findStepCommand } from "../kit/lookup.ts";
import { readArguments, readCliArguments, readToolArguments } from "../kit/validate.ts";
import { parseSteps, toStep } from "../shared/steps/parse.ts";
import type { ArgsOf } from "../kit/define.ts";

export interface Line {
  command: Command;
  /** `secret` is for its text. */
  readArgs(secret?: string): Input;
  globals: ArgsOf<typeof globalOptions>;
  /** The environment variable that holds its text. */
  secretSource?: string;
  isStep: boolean;
}

/** These have stdin or stdout to themselves for as long as they run. */
export const SERVERS = ["repl", "mcp", "events", "panel", "screen run"];
export const TAKES_SECRETS = ["type", "set-value", "clipboard"];
/** The others say who is calling, which is settled when the repl starts. */
const FOR_A_LINE = ["json", "timeout", "screen", "approved", "read_only", "help"];
/** Elsewhere null means left out, which here would let a check pass for a mistake in its script. */
const EXPECTED = ["text", "element", "value", "matches", "count", "state", "picture"];
const SECRET_FLAG = /^--secret[-_]env(?:=(.*))?$/;
const VARIABLE = arg.custom(
  { type: "string", description: "", placeholder: "" },
  "an environment variable's name",
  (given) =>
    // Not repeated in an error: what is written may be the password itself.
    /^[A-Z_][A-Z\d_]*$/.test(String(given)) ? String(given) : undefined,
);

/** Undefined for a blank line and a comment. */
export function wordsOf(text: string): string[] | undefined {
  // A # that starts a word, outside quotes.
  const code = text.match(/^(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|(?<=\S)#|[^#])*/s)![0];
  const words = splitWords(code);
  return words.length === 0 ? undefined : words.slice(words[0] === "ccdesk" ? 1 : 0);
}

async function readCommandLine(words: string[], registry: Registry): Promise<Omit<Line, "globals"> & { given: Input }> {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const at = words.slice(0, end).findIndex((word) => SECRET_FLAG.test(word));
  const attached = words[at]?.match(SECRET_FLAG)?.[1];
  const secretSource = at < 0 ? undefined : attached ?? words[at + 1] ?? "";
  const rest = at < 0 ? words : words.toSpliced(at, attached === undefined ? 2 : 1);
  const { command, input, globals: given } = await parseCommandLine(rest, registry);
  const readArgs = (text?: string): Input => readCliArguments(command, { ...input, ...text !== undefined && { text } });
  return { command, given, readArgs, secretSource, isStep: false };
}

async function readStep(text: string, registry: Registry): Promise<Omit<Line, "globals"> & { given: Input }> {
  const { tool, secret_env: secretSource, ...input } = toStep((await parseSteps(text, "the step"))[0]);
  const command = Object.hasOwn(registry, tool)
    ? (await registry[tool]()).default
    : await findStepCommand(tool, registry);
  const blank = command.name === "expect" && EXPECTED.find((key) => input[key] === null);
  if (blank) throw usageError(`${blank} has no value`, "Give one, or leave it out to expect nothing of it.");
  const readArgs = (text?: string): Input =>
    readToolArguments(command, { ...input, ...text !== undefined && { text } }, "cli");
  return { command, given: {}, readArgs, secretSource: secretSource as string | null ?? undefined, isStep: true };
}

/** Undefined for a line with nothing to do. */
export async function readLine(text: string, registry: Registry): Promise<Line | undefined> {
  if (/\r./s.test(text)) throw usageError("A line ends with a carriage return alone", "End each with a line feed.");
  const words = /^\s*\{/.test(text) ? null : wordsOf(text);
  if (words === undefined) return undefined;
  const { given, ...line } = await (words ? readCommandLine(words, registry) : readStep(text, registry));
  const { command: { name }, secretSource } = line;
  if (SERVERS.includes(name)) throw usageError(`${name} cannot run inside a repl`, "Start it as a program of its own.");
  const other = Object.keys(given).find((key) => !FOR_A_LINE.includes(key));
  if (other) throw usageError(`${flagName(other)} holds for a whole repl`, "Give it to `ccdesk repl` itself.");
  if (secretSource !== undefined) {
    if (!TAKES_SECRETS.includes(name)) {
      throw usageError(`${name} takes no secret`, `Those that do are ${TAKES_SECRETS.join(", ")}.`);
    }
    const info = { ...VARIABLE, info: { ...VARIABLE.info, isPrivate: true } };
    readArguments({ secret_env: info }, { secret_env: secretSource }, flagName, "Such as: APP_PASSWORD");
  }
  return { ...line, globals: readArguments(globalOptions, given, flagName, "`ccdesk help` lists the options.") };
}
