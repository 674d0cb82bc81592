// One invocation from a shell: words in; text or JSON, and a status, out.
import { DeskError, toDeskError, usageError } from "../../backends/errors.ts";
import { readLimited, readUserFile } from "../../backends/os/files.ts";
import { unlessAborted } from "../../backends/os/wait.ts";
import { Desktops } from "../../safety/desktop/desktops.ts";
import type { ArgsOf, Command } from "./define.ts";
import { dispatch } from "./dispatch.ts";
import { flagName, type Input, parseCommandLine } from "./flags.ts";
import { GLOBAL_VARIABLES, globalOptions } from "./globals.ts";
import { PipeClosed, printAside, printError, printReply, writeAll } from "./print.ts";
import type { Session } from "./session.ts";
import { readArguments, readCliArguments } from "./validate.ts";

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
    printReply(reply, { json: globals.json, wroteOutput });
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
