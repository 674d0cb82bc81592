// What can be typed after `ccdesk`, in a form that each shell's completion script is written from.
import type { Command, Shape } from "../kit/define.ts";
import { flagName } from "../kit/flags.ts";
import { globalOptions } from "../kit/globals.ts";

export interface Word {
  text: string;
  meaning: string;
}

/** What a value can be completed to. */
export type Value = "file" | readonly string[];

export interface Flag extends Word {
  /** Undefined for a switch. */
  value?: Value;
}

/** What may follow some command words: none, `screen`, or `screen start`. */
export interface Position {
  path: string;
  /** Commands, verbs, or the choices of the first argument. */
  next: Word[];
  takesFiles: boolean;
  flags: Flag[];
}

function flagsOf(shape: Shape, except: string[] = []): Flag[] {
  return Object.keys(shape).filter((key) => !except.includes(key)).map((key) => {
    const { type, description, choices, isPath, default: byDefault } = shape[key].info;
    const value = type === "boolean" ? undefined : isPath ? "file" : choices ?? [];
    return { text: flagName(byDefault === true ? `no_${key}` : key), meaning: description, value };
  });
}

export function grammarOf(commands: Command[]): Position[] {
  const groups = Map.groupBy(commands, ({ name }) => name.split(" ")[0]);
  const verbsOf = (members: Command[]): Word[] =>
    members.filter(({ name }) => name.includes(" ")).map((each) => ({
      text: each.name.split(" ")[1],
      meaning: each.summary,
    }));
  const firstWords = [...groups].map(([text, members]) => {
    return { text, meaning: verbsOf(members).map((verb) => verb.text).join(", ") || members[0].summary };
  });
  const bare = { takesFiles: false, flags: flagsOf(globalOptions) };
  return [
    { path: "", next: firstWords, ...bare },
    ...[...groups].map(([path, members]) => ({ path, next: verbsOf(members), ...bare })).filter(({ next }) =>
      next.length
    ),
    ...commands.map(({ name, args, positional = [] }) => {
      const infos = positional.map((key) => args[key].info);
      const choices = infos.at(0)?.choices?.map((text) => ({ text, meaning: infos[0].description })) ?? [];
      return {
        path: name,
        next: name === "help" ? firstWords : choices,
        takesFiles: infos.some(({ isPath }) => isPath),
        flags: flagsOf({ ...globalOptions, ...args }, positional),
      };
    }),
  ];
}
