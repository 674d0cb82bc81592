import { type DeskError, usageError } from "../../backends/errors.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import type { Command, Registry } from "./define.ts";

/** Hidden ones too. */
export async function loadAll(registry: Registry): Promise<Command[]> {
  return (await Promise.all(Object.values(registry).map((load) => load()))).map((module) => module.default);
}

/** The verbs of a command such as `screen`; none for any other word. */
export function verbsOf(word: string, registry: Registry): string[] {
  return Object.keys(registry).filter((name) => name.startsWith(`${word} `)).map((name) => name.slice(word.length + 1));
}

export async function unknownCommand([word, verb]: string[], registry: Registry): Promise<DeskError> {
  const modules = await Promise.all(verbsOf(word, registry).map((each) => registry[`${word} ${each}`]()));
  const verbs = verbsOf(word, registry).filter((_, index) => !modules[index].default.hidden);
  if (verbs.length > 0) {
    const problem = verb === undefined ? "needs a verb" : `has no verb ${quote(verb)}`;
    const hint = `${didYouMean(verb ?? "", verbs)} Its verbs are ${verbs.join(", ")}.`.trim();
    return usageError(`ccdesk ${word} ${problem}`, hint);
  }
  const guess = didYouMean(word, Object.keys(registry).map((name) => name.split(" ")[0]));
  return usageError(`There is no command ${quote(word)}`, `${guess} \`ccdesk help\` lists the commands.`.trim());
}

/** The command that a step names, by its tool's name or its own. */
export async function findStepCommand(name: string, registry: Registry): Promise<Command> {
  const ownName = name.toLowerCase().replaceAll("_", "-");
  const direct = Object.hasOwn(registry, ownName) ? (await registry[ownName]()).default : undefined;
  if (direct?.tool) return direct;
  const [names, ownNames]: string[][] = [[], []];
  // One by one: the usual tools come first, and loading all takes a fifth of a second.
  for (const load of Object.values(registry)) {
    const command = (await load()).default;
    if (command.tool?.name === ownName.replaceAll("-", "_")) return command;
    if (!command.tool) continue;
    names.push(command.tool.name);
    ownNames.push(command.name);
  }
  const hint = (!direct && (didYouMean(name, names) || didYouMean(name, ownNames))) ||
    `The tools are ${names.join(", ")}.`;
  throw usageError(direct ? `${direct.name} cannot be a step` : `There is no tool ${quote(name)}`, hint);
}
