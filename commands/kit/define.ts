import type { BackendName, ResolvedApp, StartedApp, WindowInfo } from "../../backends/types.ts";
import type { Touched } from "../../safety/policy.ts";
import type { Caller, Desk } from "../../safety/types.ts";
import type { Arg } from "./args.ts";

export type Shape = Record<string, Arg<unknown>>;
export type ArgsOf<S extends Shape> = { [Name in keyof S]: S[Name] extends Arg<infer Value> ? Value : never };

/** One call, as batches and flows write it: `tool` is a tool's or a command's name, the rest its arguments. */
export interface Step {
  tool: string;
  [argument: string]: unknown;
}

export interface StepOptions {
  /** Ends this step early, as the call's own signal does. */
  signal?: AbortSignal;
  /** Its text is a secret, whichever field it goes to. */
  isSecret?: boolean;
  /** Takes out of a text the secrets that an app may show back, before it is logged. */
  hide?(text: string): string;
  /** Hears of an app that it has started. */
  onLaunch?(app: ResolvedApp, started: StartedApp): void;
}

export interface Picture {
  png: Uint8Array;
  caption: string;
}

/** What a call came to. `data` is what `--json` prints, and `text` what is printed otherwise. */
export interface Reply {
  data: Record<string, unknown>;
  text: string;
  exact?: string;
  pictures: Picture[];
  exitCode: number;
}

/** What lasts from one call of an MCP connection to the next. A CLI call has one to itself. */
export interface Conversation {
  /** The longest side of a picture that is sent inline. */
  maxEdge: number;
  /**
   * What scaled or cropped pictures have been shown of, with null for the screen. While one of those is still there, a
   * point must say which picture it is in.
   */
  scaledShots: (Pick<WindowInfo, "id" | "pid"> | null)[];
  /** The time of the last notification that was reported. One can come after the answer to the action that caused it. */
  notifiedUntilMs?: number;
  /** For a server that may move between the person's desktop and the background. */
  place?: { isInBackground: boolean };
}

export interface Context {
  caller: Caller;
  conversation: Conversation;
  /** Aborted by a signal, by a cancelled request, or shortly after `--timeout`. Its reason is a `DeskError`. */
  signal: AbortSignal;
  /** The global options `--screen`, `--backend`, `--json` and `--audit-log`. */
  options: { screen: string | null; backend?: BackendName; json: boolean; auditLog?: string };
  registry: Registry;
  /** How long to wait for something: the caller's `timeout`, else the given default. */
  waitMs(defaultMs: number): number;
  /** Connects on first use. Name a private screen, or null for the person's desktop, to look at another than the call's. */
  desk(screen?: string | null): Promise<Desk>;
  /** As the command's `touches`, for what shows only while it runs, such as a secret in a flow's file. */
  permit(touched: Touched): Promise<void>;
  /** Runs another command as part of this one, as the same caller. */
  call(step: Step, options?: StepOptions): Promise<Reply>;
  /** Checks a step without running it, and gives its arguments as its command would get them. */
  check(step: Step): Promise<Record<string, unknown>>;
  /** A file that the user named, or stdin for `-`. Refused over MCP. */
  readInput(path: string, maxBytes: number): Promise<Uint8Array>;
  /** Writes to stdout as the command goes: a picture for `-`, a followed log. Refused over MCP. */
  write(output: Uint8Array | string): Promise<void>;
  /** A line for stderr, or an MCP progress notification. */
  progress(text: string): void;
  /** A remark that goes with the result: what was not checked, or a cheaper call. */
  note(text: string): void;
  /** Tells whoever runs this call as a step. */
  launched?: StepOptions["onLaunch"];
  /** A picture that goes with the result over MCP. */
  attach(picture: Picture): void;
}

/** How a command is offered over MCP. */
export interface Tool<Name extends string = string> {
  name: string;
  /** Listed without `--tools`. */
  standard: boolean;
  /** Where the summary does not suit a model. */
  description?: string;
  /** The arguments to list, each with its few words for a model ("" for none). The rest still work, but cost no bytes. */
  listed: { [Argument in Name]?: string };
  /** Arguments whose name differs over MCP. */
  rename?: { [Argument in Name]?: string };
  /** Lists that are offered as one text, which they also take. */
  asText?: Name[];
  /** Listed as required, though the CLI can do without them. */
  required?: Name[];
  /** What hosts approve by. It is true of a tool that does more than look, unless this says otherwise. */
  destructive?: boolean;
  /** Arguments that only the CLI may give, such as a path to write to. */
  cliOnly?: Name[];
}

export interface Definition<S extends Shape, Result extends object> {
  /** As typed: `click`, `screen start`. */
  name: string;
  summary: string;
  /** More for `help` and the reference. */
  details?: string;
  /** Made with `./args.ts`. A key in snake_case is a flag in kebab-case. */
  args: S;
  /** Arguments given by position, in order. A list takes all that remain. */
  positional?: (keyof S & string)[];
  /** The list that takes the words after `--`, so that they cannot be taken for an optional positional before it. */
  afterDashes?: keyof S & string;
  /** The words after the name. Shown in help, and parsed by a test. */
  examples: string[][];
  /** The dispatcher holds a call to this before it runs. Without `input` or `desktop`, its desk takes no action. */
  touches: { [Kind in keyof Touched]: Touched[Kind] | ((args: ArgsOf<S>, context: Context) => Touched[Kind]) };
  /** It runs other commands, and `--timeout` is for each of them, not for the whole. */
  runsSteps?: boolean;
  /** Kept out of help, completions and the reference: ccdesk calls it itself, or it is only a tool. */
  hidden?: boolean;
  /** True for a call that must leave no trace on disk, such as a dry run. It cannot then act on a desktop. */
  unlogged?(args: ArgsOf<S>): boolean;
  /** Without one, it is neither a tool nor a step. */
  tool?: Tool<keyof S & string>;
  /** Rules across arguments, which throw a usage error. A batch runs this for every step before the first. */
  check?(args: ArgsOf<S>): void;
  /** Returns the `--json` fields. It never prints or exits. */
  run(args: ArgsOf<S>, context: Context): Promise<Result>;
  /** Short text, with all that came from a screen or a user put through `quote` or `oneLine`. "" prints nothing. */
  text(result: Result, args: ArgsOf<S>, caller: Caller): string;
  /** What goes to a pipe or a file in place of `text`, byte for byte. */
  exact?(result: Result): string | undefined;
  /** For a command whose status is its answer. */
  exitCode?(result: Result): number;
}

export type Command = Definition<Shape, object>;

export function defineCommand<S extends Shape, Result extends object>(definition: Definition<S, Result>): Command {
  return definition as unknown as Command;
}

/** Commands by name, each behind a literal `import()` so that a call loads only its own. */
export type Registry = Record<string, () => Promise<{ default: Command }>>;
