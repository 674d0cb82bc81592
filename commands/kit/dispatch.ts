// The one route by which a command runs, for the CLI, MCP, batches and flows.
import { DeskError, isDeskError, toDeskError } from "../../backends/errors.ts";
import { exists } from "../../backends/os/files.ts";
import { after } from "../../backends/os/wait.ts";
import { oneLine } from "../../backends/text.ts";
import { AuditEntry } from "../../safety/audit/entry.ts";
import { type Call, newCall } from "../../safety/call.ts";
import type { Desk } from "../../safety/types.ts";
import type { Recorder } from "../record/recorder.ts";
import type { Observer } from "../shared/changes/observe.ts";
import { infoOf } from "./args.ts";
import type { Command, Context, Picture, Reply, Step, StepOptions } from "./define.ts";
import type { Input } from "./flags.ts";
import { findStepCommand } from "./lookup.ts";
import { recordingMarker } from "./marker.ts";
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
  parent?: {
    call: Call;
    observer?: Observer;
    /** The step is a part of a call that a recording takes as one. */
    isRecordable: boolean;
  };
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
  const callOff = after(timeoutMs + ("lang" in command.args ? OCR_GRACE_MS : GRACE_MS), () => {
    const hint = "Give it a longer timeout.";
    late.abort(new DeskError("timeout", `${command.name} did not finish within ${timeoutMs / 1000} s`, { hint }));
  });
  return { signal: AbortSignal.any([signal, late.signal]), [Symbol.dispose]: callOff };
}

async function readStep(session: Session, { tool, ...given }: Step): Promise<Pick<Request, "command" | "readArgs">> {
  const command = await findStepCommand(tool, session.registry);
  if (command.runsSteps) {
    throw new DeskError("usage", `${command.name} cannot be a step`, { hint: "List its steps here." });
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

async function run(session: Session, request: Request, args: Input, call: Call): Promise<Reply> {
  const { command, parent, progress } = request;
  const timeoutMs = args.timeout as number | undefined ?? request.timeoutMs;
  if (timeoutMs !== undefined) call.endsAt = performance.now() + timeoutMs;
  using deadline = deadlineFor(timeoutMs, request);
  const { signal } = deadline;

  const wantsChanges = (args.changes ?? session.caller.kind === "agent") || args.show_change === true;
  using ownObserver = command.effect === "acts" && wantsChanges && !parent?.observer
    ? new (await import("../shared/changes/observe.ts")).Observer(args.show_change === true ? "show" : "tell")
    : undefined;
  const observer = ownObserver ?? parent?.observer;

  const pictures: Picture[] = [];
  const note = (text: string): void => void call.notes.add(text);
  const open = async (screen?: string | null): Promise<Desk> => {
    const { openDesk } = await import("../../safety/desk.ts");
    const name = screen === undefined ? await session.screen(signal, note) : screen;
    return openDesk(await session.desktops.connect(name, signal), call, signal);
  };
  using held = new DisposableStack();
  const isRecordable = command.tool !== undefined && !command.runsSteps;
  let recorder: Recorder | undefined;
  let piped: Uint8Array | undefined;
  const openOwn = async (): Promise<Desk> => {
    const plain = await open();
    session.onDesktop?.(plain.address);
    if (!isRecordable || parent?.isRecordable || !exists(recordingMarker(plain.address))) return plain;
    const { Recorder } = await import("../record/recorder.ts");
    const subject = { command, args, piped: () => piped, audit: call.audit, isObserved: ownObserver !== undefined };
    recorder = held.use(await Recorder.join(plain, subject, context));
    return recorder?.desk ?? plain;
  };
  // In a step, a dash is a dash.
  const isDash = parent !== undefined && args.text === "-" && args.secret !== true;
  let desk: Promise<Desk> | undefined;
  const context: Context = {
    caller: session.caller,
    conversation: session.conversation,
    options: session.options,
    registry: session.registry,
    readInput: async (path, maxBytes) => {
      return piped = isDash ? new TextEncoder().encode("-") : await session.readInput(path, maxBytes);
    },
    write: session.write,
    signal,
    progress,
    note,
    attach: (picture) => void pictures.push(picture),
    waitMs: (defaultMs) => timeoutMs ?? defaultMs,
    desk: (screen) => screen === undefined ? desk ??= openOwn() : open(screen),
    check: async (step) => (await readStep(session, step)).readArgs(),
    call: async (step, options = {}) =>
      dispatch(session, {
        ...await readStep(session, step),
        ...options,
        signal: options.signal ? AbortSignal.any([signal, options.signal]) : signal,
        timeoutMs,
        progress,
        parent: { call, observer, isRecordable },
      }),
  };
  call.onSending = (action) => {
    observer?.sending(action);
    recorder?.sending(action);
  };
  call.onRead = () => observer?.read();
  call.beforeFirstAction = async (receiver) => {
    await recorder?.beforeAction(await receiver());
    // Whoever wants no changes must not pay for a picture that would only tell them later.
    if (args.changes === false && !observer) return;
    const taken = await observer?.beforeAction(context, await receiver());
    const seen = await context.desk();
    if (!seen.backend.capabilities.includes("damage") && !taken) return;
    held.use(await (await import("../shared/changes/last_action.ts")).rememberScreen(context, seen, taken));
  };

  const result = await command.run(args, context).catch(async (error: unknown) => {
    const explained = isDeskError(error) && ownObserver ? await ownObserver.explain(error, context) : error;
    await recorder?.failed(failureOf(explained, signal));
    throw explained;
  });
  const text = command.text(result, args);
  const changes = await ownObserver?.finish(context, text);
  const exitCode = command.exitCode?.(result) ?? 0;
  await recorder?.done({ data: { ...result }, text, exitCode }, changes?.text);
  const notes = [...call.notes];
  const lines = [text, changes?.text, ...notes.map((each) => `Note: ${oneLine(each)}`)];
  return {
    data: {
      ...result,
      ...changes?.data,
      ...call.yieldedMs === undefined ? {} : { yielded_ms: call.yieldedMs },
      ...notes.length === 0 ? {} : { notes },
    },
    text: (session.caller.via === "cli" && !parent ? lines.slice(0, 2) : lines).filter(Boolean).join("\n"),
    exact: command.exact?.(result),
    pictures,
    exitCode,
  };
}

/** Runs the command and logs it. Whatever fails is thrown as a `DeskError`. */
export async function dispatch(session: Session, request: Request): Promise<Reply> {
  const { command, signal } = request;
  const audit = new AuditEntry(session.options.auditLog, {
    caller: session.caller,
    screen: session.options.screen,
    command: command.name,
    privateArguments: Object.keys(command.args).filter((key) => infoOf(command.args[key]).isPrivate),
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
    audit.isSkipped = command.unlogged?.(args) ?? false;
    const reply = await run(session, request, args, newCall(session.caller, args, audit, request.parent?.call));
    log(reply.text);
    return reply;
  } catch (thrown) {
    const error = failureOf(thrown, signal);
    log(error);
    throw error;
  }
}
