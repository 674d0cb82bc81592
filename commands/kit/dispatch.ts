// The one route by which a command runs, for the CLI, MCP, batches and flows.
import { DeskError, toDeskError, usageError } from "../../backends/errors.ts";
import { stretched } from "../../backends/os/crowding.ts";
import { after, once } from "../../backends/os/wait.ts";
import { countCharacters, oneLine } from "../../backends/text.ts";
import { AuditEntry } from "../../safety/audit/entry.ts";
import { type Call, newCall } from "../../safety/call.ts";
import { permit } from "../../safety/policy.ts";
import type { Desk } from "../../safety/types.ts";
import type { Command, Context, Picture, Reply, Step, StepOptions } from "./define.ts";
import type { Input } from "./flags.ts";
import type { Report, Run } from "./listener.ts";
import { findStepCommand } from "./lookup.ts";
import type { Session } from "./session.ts";
import { readToolArguments } from "./validate.ts";

export interface Request extends Omit<StepOptions, "signal"> {
  command: Command;
  /** Gives the checked arguments. It runs inside the call, so that a bad argument is logged like any failure. */
  readArgs(): Input;
  signal: AbortSignal;
  timeoutMs?: number;
  progress(text: string): void;
  /** Set for a step of another command. */
  parent?: Run;
}

/** A wait that runs out reports its own last obstacle, and gets this long to do so before the call is cut off. */
const GRACE_MS = 5000;
/** For the commands that take a language: on a huge screen or a crowded machine, one look by OCR takes that long. */
const OCR_GRACE_MS = 20_000;

function deadlineFor(
  timeoutMs: number | undefined,
  { command, signal }: Request,
): { signal: AbortSignal } & Disposable {
  // For a command made of steps, or one that serves, the timeout is each step's.
  if (timeoutMs === undefined || command.runsSteps) return { signal, [Symbol.dispose]: () => {} };
  const late = new AbortController();
  const callOff = after(timeoutMs + stretched("lang" in command.args ? OCR_GRACE_MS : GRACE_MS), () => {
    const hint = "Give it a longer timeout.";
    late.abort(new DeskError("timeout", `${command.name} did not finish within ${timeoutMs / 1000} s`, { hint }));
  });
  return { signal: AbortSignal.any([signal, late.signal]), [Symbol.dispose]: callOff };
}

async function readStep(session: Session, { tool, ...given }: Step): Promise<Pick<Request, "command" | "readArgs">> {
  const command = await findStepCommand(tool, session.registry);
  if (command.runsSteps) {
    throw usageError(`${command.name} cannot be a step`, "List its steps here.");
  }
  if (command.tool && session.tools?.has(command.tool.name) === false) {
    throw new DeskError("denied", `The tool ${command.tool.name} is not switched on for this server`, {
      hint: "Ask the person to add it to the server's --tools.",
    });
  }
  return { command, readArgs: () => readToolArguments(command, given, session.caller.via) };
}

/** After an abort, whatever broke first only echoes it; the gate's own account says how much was sent. */
function failureOf(thrown: unknown, signal: AbortSignal): DeskError {
  return toDeskError(signal.aborted && !(thrown instanceof DeskError) ? signal.reason : thrown);
}

function prepare(session: Session, request: Request, args: Input, call: Call, pictures: Picture[]): Run {
  const { command, parent, progress, signal, timeoutMs } = request;
  const note = (text: string): void => void call.notes.add(text);
  const open = async (screen?: string | null): Promise<Desk> => {
    const { openDesk } = await import("../../safety/desk.ts");
    const name = screen === undefined ? await session.screen(signal, note) : screen;
    return openDesk(await session.desktops.connect(name, signal), call, signal);
  };
  const ownDesk = once(async () => {
    const desk = await open();
    for (const listener of run.listeners) await listener.opened?.(desk);
    return desk;
  });
  // In a step, a dash is a dash.
  const isDash = (parent !== undefined || session.dashIsText) && args.text === "-" && args.secret !== true;
  const context: Context = {
    caller: session.caller,
    conversation: session.conversation,
    options: session.options,
    registry: session.registry,
    readInput: async (path, maxBytes) => {
      run.piped = isDash ? new TextEncoder().encode("-") : await session.readInput(path, maxBytes);
      if ("text" in command.args && path === "-") {
        call.audit.pipedLength = countCharacters(new TextDecoder().decode(run.piped).replace(/\r?\n$/, ""));
      }
      return run.piped;
    },
    write: session.write,
    signal,
    progress,
    note,
    launched: request.onLaunch,
    attach: (picture) => void pictures.push(picture),
    waitMs: (defaultMs) => timeoutMs ?? defaultMs,
    desk: (screen) => screen === undefined ? ownDesk() : open(screen),
    permit: (touched) => permit(touched, call, signal),
    check: async (step) => (await readStep(session, step)).readArgs(),
    call: async (step, options = {}) =>
      dispatch(session, {
        ...await readStep(session, step),
        ...options,
        signal: options.signal ? AbortSignal.any([signal, options.signal]) : signal,
        timeoutMs,
        progress,
        parent: run,
      }),
  };
  const run: Run = { command, args, call, context, parent, listeners: call.listeners };
  return run;
}

async function perform(session: Session, request: Request, args: Input, call: Call): Promise<Reply> {
  const timeoutMs = args.timeout as number | undefined ?? request.timeoutMs;
  if (timeoutMs !== undefined) call.endsAt = performance.now() + timeoutMs;
  using deadline = deadlineFor(timeoutMs, request);
  const pictures: Picture[] = [];
  const run = prepare(session, { ...request, timeoutMs, signal: deadline.signal }, args, call, pictures);
  const { command, context, listeners } = run;

  const touched = Object.entries(command.touches)
    .map(([kind, value]) => [kind, typeof value === "function" ? value(args, context) : value]);
  await context.permit(Object.fromEntries(touched));
  call.audit.isSkipped = command.unlogged?.(args) ?? false;

  using held = new DisposableStack();
  for (const listen of session.listeners) {
    const listener = await listen(run);
    if (listener) listeners.push(held.adopt(listener, (each) => each[Symbol.dispose]?.()));
  }
  const running = command.run(args, context).finally(() => call.atEnd[Symbol.asyncDispose]());
  const result = await running.catch(async (thrown: unknown) => {
    let error = failureOf(thrown, context.signal);
    for (const listener of listeners.toReversed()) error = await listener.failed?.(error) ?? error;
    throw error;
  });
  const text = command.text(result, args, session.caller);
  const hasActed = call.hasActed || command.runsSteps && command.touches.input === true;
  const outcome = hasActed && !("outcome" in result) && { outcome: "sent" };
  const answer = { data: { ...result, ...outcome }, text, exitCode: command.exitCode?.(result) ?? 0 };
  const reports: Report[] = [];
  for (const listener of listeners.toReversed()) {
    const report = await listener.done?.(answer, reports);
    if (report) reports.push(report);
  }
  const notes = [...call.notes];
  // The command line prints its notes on stderr.
  const noteLines = session.caller.via === "cli" && !run.parent ? [] : notes.map((each) => `Note: ${oneLine(each)}`);
  return {
    data: {
      ...Object.assign(answer.data, ...reports.map(({ data }) => data)),
      ...call.yieldedMs === undefined ? {} : { yielded_ms: call.yieldedMs },
      ...notes.length === 0 ? {} : { notes },
    },
    text: [text, ...reports.map((report) => report.text), ...noteLines].filter(Boolean).join("\n"),
    exact: command.exact?.(result),
    pictures,
    exitCode: answer.exitCode,
  };
}

/** Runs the command and logs it. Whatever fails is thrown as a `DeskError`. */
export async function dispatch(session: Session, request: Request): Promise<Reply> {
  const { command, signal } = request;
  const audit = new AuditEntry(session.options.auditLog, {
    caller: session.caller,
    screen: session.options.screen,
    command: command.name,
    privateArguments: Object.keys(command.args).filter((key) => command.args[key].info.isPrivate),
  });
  const log = (outcome: string | DeskError): void => {
    const { hide } = request;
    if (!hide) return audit.finish(outcome);
    audit.window &&= { ...audit.window, title: hide(audit.window.title) };
    audit.finish(typeof outcome === "string" ? hide(outcome) : outcome.with({ message: hide(outcome.message) }));
  };
  if (request.isSecret) audit.textGoesTo("secret");
  try {
    const args = request.readArgs();
    audit.args = args;
    const reply = await perform(session, request, args, newCall(session.caller, args, audit, request.parent?.call));
    log(reply.text);
    return reply;
  } catch (thrown) {
    const error = failureOf(thrown, signal);
    log(error);
    throw error;
  }
}
