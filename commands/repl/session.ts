// Runs a repl's lines, each as a call of its own, over connections that stay open.
import { DeskError, toDeskError, usageError } from "../../backends/errors.ts";
import { decodeText } from "../../backends/os/files.ts";
import { linesOf } from "../../backends/os/lines.ts";
import { unlessAborted } from "../../backends/os/wait.ts";
import { backgroundScreen } from "../../backends/screens/background.ts";
import { Desktops } from "../../safety/desktop/desktops.ts";
import { Values } from "../flow/variables.ts";
import type { Context, Reply } from "../kit/define.ts";
import { dispatch } from "../kit/dispatch.ts";
import { PipeClosed, printAside, printError, printReply, prompt } from "../kit/print.ts";
import type { Session } from "../kit/session.ts";
import { listeners } from "../listeners.ts";
import { type Line, readLine } from "./line.ts";

/** Room for the largest clipboard, in base64. */
const MAX_LINE_CHARACTERS = 32 * 2 ** 20;
const MAX_FILE_BYTES = 16 * 2 ** 20;

export interface ReplOptions {
  file: string | undefined;
  keepGoing: boolean;
  screen: string | null;
  /** The end of stdin ends the line that is running. */
  endsWithStdin: boolean;
}

class Secrets {
  readonly #known = new Map<string, { text: string; values: Values }>();

  /** It leaves the environment, which the apps that are launched would inherit. */
  take(source: string): string | undefined {
    const text = Deno.env.get(source);
    if (text) {
      this.#known.set(source, { text, values: new Values([{ file: "", line: 0, name: source, source }], [], "run") });
    }
    return this.#known.get(source)?.text;
  }

  hide<Data>(data: Data): Data {
    return this.#known.values().reduce((rest, { values }) => values.hide(rest), data);
  }

  hideIn(error: DeskError): DeskError {
    return this.#known.values().reduce((rest, { values }) => values.hideIn(rest), error);
  }
}

class Repl {
  readonly secrets = new Secrets();

  constructor(
    private readonly options: ReplOptions,
    private readonly desktops: Desktops,
    private readonly context: Context,
  ) {}

  #sessionFor({ globals, isStep }: Line, onWrite: () => void): Session {
    const { caller, options, registry, readInput, write } = this.context;
    if (globals.approved && caller.kind === "agent") {
      throw new DeskError("denied", "An agent cannot pass --approved", { hint: "Ask the person to do this step." });
    }
    const [screen, json] = [globals.screen ?? this.options.screen, globals.json || options.json];
    const hasStdin = this.options.file !== undefined;
    return {
      caller: {
        ...caller,
        isConnected: true,
        readOnly: caller.readOnly || globals.read_only,
        approved: caller.approved || globals.approved,
      },
      conversation: this.context.conversation,
      options: { ...options, screen, json },
      registry,
      listeners,
      desktops: this.desktops,
      screen: (signal) => caller.inBackground && !globals.screen ? backgroundScreen(signal) : Promise.resolve(screen),
      dashIsText: isStep || !hasStdin,
      readInput: (path, maxBytes) =>
        path !== "-" || hasStdin ? readInput(path, maxBytes) : Promise.reject(
          usageError(
            "stdin has the repl's commands",
            "Give the text or a file, and a secret with --secret-env NAME.",
          ),
        ),
      write: (output) =>
        json ? Promise.reject(usageError("stdout has the repl's answers", "Name a file.")) : (onWrite(), write(output)),
    };
  }

  async #secretOf({ secretSource: source }: Line): Promise<string | undefined> {
    if (source === undefined) return undefined;
    await this.context.permit({ secret: source });
    const text = this.secrets.take(source);
    if (text) return text;
    throw usageError(`The secret ${source} has no value`, "Set that environment variable for the repl.");
  }

  /** Gives its status. */
  async run(text: string, number: number): Promise<number> {
    const { context, secrets } = this;
    let [json, wroteOutput, isSecret] = [context.options.json, false, false];
    try {
      const line = await readLine(text, context.registry);
      if (!line) return 0;
      json ||= line.globals.json;
      const secret = await this.#secretOf(line);
      isSecret = secret !== undefined;
      const timeoutMs = line.globals.timeout ?? context.waitMs(-1);
      const reply: Reply = await dispatch(this.#sessionFor(line, () => wroteOutput = true), {
        command: line.command,
        readArgs: () => line.readArgs(secret),
        signal: context.signal,
        timeoutMs: timeoutMs < 0 ? undefined : timeoutMs,
        progress: printAside,
        isSecret,
        hide: (said) => secrets.hide(said),
      });
      // Without `exact`, so that each answer ends its line.
      printReply(secrets.hide({ data: reply.data, text: reply.text }), { json, wroteOutput });
      if (reply.exitCode !== 0 && !json) printAside(`ccdesk: line ${number}: it ended with status ${reply.exitCode}`);
      return reply.exitCode;
    } catch (thrown) {
      if (thrown instanceof PipeClosed || context.signal.aborted) throw thrown;
      const failure = secrets.hideIn(toDeskError(thrown));
      // These quote the text, or the part of it that the app took.
      const error = isSecret && ["no_effect", "usage"].includes(failure.name)
        ? new DeskError(failure.name, "The app did not take the secret")
        : failure;
      printError(
        error.with({
          message: json ? error.message : `line ${number}: ${error.message}`,
          details: json && "line" in error.details ? {} : { line: number },
        }),
        json,
      );
      return error.code;
    }
  }
}

/** Gives the status of the first line that failed. */
export async function runRepl(options: ReplOptions, context: Context): Promise<number> {
  const [{ file }, callers] = [options, context.signal];
  await using desktops = new Desktops(context.options.backend);
  const orphaned = new AbortController();
  if (options.endsWithStdin) context = { ...context, signal: AbortSignal.any([context.signal, orphaned.signal]) };
  const repl = new Repl(options, desktops, context);
  const script = file === undefined ? undefined : decodeText(await context.readInput(file, MAX_FILE_BYTES), file);
  for (const [, source] of script?.matchAll(/secret[-_]env\W+([A-Z_][A-Z\d_]*)/g) ?? []) repl.secrets.take(source);
  const lines = script?.split(/\r\n?|\n/).values() ?? linesOf(Deno.stdin.readable, MAX_LINE_CHARACTERS);
  const isPrompted = script === undefined && Deno.stdin.isTerminal();
  // From here on stdout is the answers'.
  await context.write("");
  let coming: Promise<IteratorResult<string>> | undefined;
  for (let [number, status] = [1, 0];; number++) {
    if (isPrompted) prompt("ccdesk> ");
    const { done, value } = await unlessAborted(coming ?? Promise.resolve(lines.next()), callers);
    if (done || isPrompted && /^\s*(exit|quit)\s*$/.test(value)) return isPrompted ? 0 : status;
    if (options.endsWithStdin) {
      coming = Promise.resolve(lines.next());
      coming.then(({ done }) => done && orphaned.abort(new DeskError("terminated", "Its caller has gone")), () => {});
    }
    const own = await repl.run(value, number);
    status ||= own;
    if (own !== 0 && !isPrompted && !options.keepGoing) return status;
  }
}
