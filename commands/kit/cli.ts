// One invocation from a shell: words in; text or JSON, and a status, out.
import { DeskError, messageOf, toDeskError, usageError } from "../../backends/errors.ts";
import { readLimited, readUserFile } from "../../backends/os/files.ts";
import { unlessAborted } from "../../backends/os/wait.ts";
import { oneLine } from "../../backends/text.ts";
import { Desktops } from "../../safety/desktop/desktops.ts";
import type { ArgsOf, Command } from "./define.ts";
import { dispatch } from "./dispatch.ts";
import { flagName, type Input, parseCommandLine } from "./flags.ts";
import { GLOBAL_VARIABLES, globalOptions } from "./globals.ts";
import type { Session } from "./session.ts";
import { readArguments, readCliArguments } from "./validate.ts";

/** Whoever reads stdout has had enough, as `head` does. */
class PipeClosed extends DeskError {
  constructor() {
    super("interrupted", "The reader closed the pipe");
  }
}

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, output: Uint8Array | string): void {
  let bytes = typeof output === "string" ? new TextEncoder().encode(output) : output;
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(stream.writeSync(bytes));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) throw new PipeClosed();
      if (error instanceof Deno.errors.WouldBlock) continue;
      throw new DeskError("unavailable", `The output cannot be written: ${messageOf(error)}`, {
        hint: "Free some space, or send it elsewhere. What the call did has been done.",
      });
    }
  }
}

/** The call is over, so a reader that has gone changes nothing. */
function printLine(stream: Parameters<typeof writeAll>[0], line: string): void {
  try {
    if (line !== "") writeAll(stream, `${line}\n`);
  } catch (error) {
    if (!(error instanceof PipeClosed)) throw error;
  }
}

/** Words on stderr that cannot be written must change neither a call nor its status. */
function printAside(line: string): void {
  try {
    printLine(Deno.stderr, line);
  } catch { /* There is nowhere left to say so. */ }
}

/** JSON leaves these as they are, and a terminal acts on them. */
function printJson(value: unknown): void {
  printLine(Deno.stdout, oneLine(JSON.stringify(value)));
}

function readGlobals(given: Input, command: Command): ArgsOf<typeof globalOptions> {
  const labels: Record<string, string> = {};
  const input = { ...given };
  for (const [key, variable] of Object.entries(GLOBAL_VARIABLES)) {
    // STOP holds for every screen and agent, so a bad variable must not stand in its way.
    if (input[key] !== undefined || command.name === "stop") continue;
    input[key] = Deno.env.get(variable) || undefined;
    labels[key] = variable;
  }
  const globals = readArguments(
    globalOptions,
    input,
    (key) => labels[key] ?? flagName(key),
    "`ccdesk help` lists the options.",
  );
  if (globals.background && given.screen !== undefined) {
    throw usageError("--background and --screen each name a screen", "Give one of them.");
  }
  return globals;
}

function readStdin(maxBytes: number, signal: AbortSignal): Promise<Uint8Array> {
  if (Deno.stdin.isTerminal()) printAside("Reading from the terminal; end with Ctrl-D.");
  return unlessAborted(readLimited(Deno.stdin.readable, maxBytes, "The input"), signal);
}

function printError(error: DeskError, json: boolean): void {
  const { code, name, message, hint, details, report } = error;
  if (json) printJson({ error: { code, name, message, hint }, ...details });
  else {
    const label = Deno.stderr.isTerminal() && !Deno.noColor ? "\x1b[31mccdesk:\x1b[0m" : "ccdesk:";
    printAside(`${label} ${[message, hint, report].filter(Boolean).join("\n").split("\n").map(oneLine).join("\n")}`);
  }
  if (error.cause instanceof Error && Deno.env.get("CCDESK_DEBUG")) printAside(error.cause.stack ?? "");
}

/** Returns the exit status. */
export async function runCli(
  argv: string[],
  { registry, listeners }: Pick<Session, "registry" | "listeners">,
  signal: AbortSignal,
): Promise<number> {
  const given: Input = {};
  try {
    const { command, input } = await parseCommandLine(argv, registry, given);
    const globals = readGlobals(given, command);
    const background = globals.background ? await import("../../backends/screens/background.ts") : undefined;
    const screen = background?.BACKGROUND ?? globals.screen ?? null;
    await using desktops = new Desktops(globals.backend);
    let wroteOutput = false;
    const session: Session = {
      caller: {
        kind: globals.agent === undefined ? "script" : "agent",
        via: "cli",
        name: globals.agent ?? null,
        readOnly: globals.read_only,
        allowLaunch: true,
        approved: globals.approved && globals.agent === undefined,
        onMyScreen: globals.on_my_screen,
        inBackground: globals.background,
        confirmKeys: globals.confirm_keys,
        yieldMs: globals.yield_ms,
      },
      conversation: { maxEdge: Infinity, scaledShots: [] },
      options: { screen, backend: globals.backend, json: globals.json, auditLog: globals.audit_log },
      registry,
      listeners,
      desktops,
      screen: (signal) => background?.backgroundScreen(signal) ?? Promise.resolve(screen),
      readInput: (path, maxBytes) => path === "-" ? readStdin(maxBytes, signal) : readUserFile(path, maxBytes),
      write: (output) => {
        wroteOutput = true;
        return Promise.try(() => writeAll(Deno.stdout, output));
      },
    };
    const reply = await dispatch(session, {
      command,
      readArgs() {
        if (!globals.approved || session.caller.approved) return readCliArguments(command, input);
        throw new DeskError("denied", "An agent cannot pass --approved", { hint: "Ask the person to do this step." });
      },
      signal,
      timeoutMs: globals.timeout,
      progress: printAside,
    });
    // A command that wrote to stdout itself, such as a picture for `-`, has it to itself.
    if (!globals.json) {
      if (reply.exact !== undefined && !Deno.stdout.isTerminal()) writeAll(Deno.stdout, reply.exact);
      else printLine(wroteOutput ? Deno.stderr : Deno.stdout, reply.text);
      for (const note of reply.data.notes as string[] | undefined ?? []) {
        printAside(`Note: ${oneLine(note)}`);
      }
    } else if (!wroteOutput) printJson(reply.data);
    return reply.exitCode;
  } catch (thrown) {
    if (thrown instanceof PipeClosed) return 0;
    const error = toDeskError(thrown);
    // A bad word stops the parser before a later --json.
    const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
    try {
      printError(error, given.json === true || options.includes("--json"));
    } catch {
      printError(error, false);
    }
    return error.code;
  }
}
