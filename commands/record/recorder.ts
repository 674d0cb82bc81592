// Takes down one call while a recording is on. It only looks, and its own failure never fails the call.
import { DeskError, messageOf } from "../../backends/errors.ts";
import { decodeText } from "../../backends/os/files.ts";
import { absolutePath } from "../../backends/os/paths.ts";
import { shorten } from "../../backends/text.ts";
import type { Element, WindowInfo } from "../../backends/types.ts";
import type { Action, Desk } from "../../safety/types.ts";
import type { Context, Reply } from "../kit/define.ts";
import type { Run } from "../kit/listener.ts";
import { observerOf } from "../shared/changes/listeners.ts";
import { recordingMarker } from "./marker.ts";
import { Observer } from "../shared/changes/observe.ts";
import { keptArguments } from "./arguments.ts";
import { Snapshots } from "./snapshots.ts";
import type { RecordedStep } from "./format.ts";
import { recordingAt, Writer } from "./store.ts";
import { Target } from "./target.ts";

const LONGEST_RESULT = 2000;
/** What any other command reads is a file, such as an icon. */
const READ_STDIN = ["type", "set-value", "clipboard"];
const KILLED = new DeskError("terminated", "ccdesk was killed before it could record the outcome");

export class Recorder implements Disposable {
  readonly #snapshots: Snapshots;
  readonly #target: Target;
  readonly #observer: Observer | undefined;
  readonly #context: Context;
  readonly #id = crypto.randomUUID().slice(0, 13);
  readonly #startedAt = Date.now();
  #hasSent = false;

  private constructor(
    private readonly desk: Desk,
    private readonly writer: Writer,
    private readonly run: Run,
  ) {
    const { context } = run;
    this.#snapshots = new Snapshots(desk, writer, context.signal);
    this.#target = new Target(desk, this.#snapshots, run.args, context.signal);
    // A call with an observer of its own waits for the app's reaction and reports it. A batch does so only at its end.
    this.#observer = observerOf(run) && !observerOf(run.parent) ? undefined : new Observer("onlooker");
    // With a conversation of its own, it takes no notification away from the caller's report.
    this.#context = { ...context, conversation: { ...context.conversation, notifiedUntilMs: undefined } };
  }

  /** Undefined when the recording has just ended, and for the call that manages it. */
  static async join(desk: Desk, run: Run): Promise<Recorder | undefined> {
    const name = run.command.name.startsWith("record ") ? undefined : recordingAt(recordingMarker(desk.address));
    if (name === undefined) return undefined;
    const recorder = new Recorder(desk, new Writer(name), run);
    await recorder.#snapshots.lookForWithheldApps();
    await recorder.#safely(() => recorder.#target.beforeCall());
    return recorder;
  }

  async #safely(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!this.#context.signal.aborted) {
        this.#context.note(`The recording lacks part of this call: ${messageOf(error)}`);
      }
    }
  }

  /** A password field shows dots. A secret that was marked as one may be going anywhere. */
  async #withholdUnlessMasked(action: Action, receiver: WindowInfo): Promise<void> {
    const field: Element | null | undefined = action.kind === "element"
      ? action.element
      : await this.#snapshots.ifReadable(async () => {
        const [elements, { signal }] = [await this.desk.elements(receiver), this.#context];
        return elements.focused(await elements.tree({}, signal), signal);
      });
    if (field?.role !== "password field") this.#snapshots.withhold(receiver);
  }

  async beforeAction(action: Action, receiver: WindowInfo | null): Promise<void> {
    // Not safely: where this cannot be written down, the secret must not go out to be photographed.
    if (this.run.call.audit.isSecret && receiver) await this.#withholdUnlessMasked(action, receiver);
    await this.#safely(() => {
      return Promise.all([
        this.#target.beforeAction(action, receiver),
        this.#observer?.beforeAction(this.#context, receiver),
      ]);
    });
  }

  sending(action: Action): void {
    this.#observer?.sending(action);
    if (!this.#hasSent) this.#safely(() => this.writer.add(this.#step("begun", KILLED)));
    this.#hasSent = true;
  }

  #args(): Record<string, unknown> {
    const { command, args } = this.run;
    const piped = READ_STDIN.includes(command.name) ? this.run.piped : undefined;
    const text = piped && decodeText(piped, "stdin");
    return {
      ...args,
      ...text === undefined ? {} : { text: command.name === "set-value" ? text.replace(/\r?\n$/, "") : text },
      ...typeof args.cwd === "string" ? { cwd: absolutePath(args.cwd) } : {},
    };
  }

  #step(stage: "begun" | "failed" | "done", error: DeskError | null): RecordedStep {
    const { command, call: { audit } } = this.run;
    const { caller } = this.#context;
    const [args, withheld] = [this.#args(), audit.withheld(stage)];
    const kept = keptArguments(command, args, withheld);
    const isPrivate = withheld.result && withheld.hidden.some((key) => key in kept);
    const mayQuoteSecret = stage === "failed" && (isPrivate || this.#snapshots.mayShowSecret);
    // A value that `expect` has found is text on the screen, like that in the pictures. No password field gives one.
    if (stage === "done" && command.name === "expect" && "value" in kept && !this.#snapshots.mayShowSecret) {
      kept.value = String(args.value);
    }
    const isLook = command.touches.looks || !command.touches.input && stage === "done" && !this.#hasSent;
    return {
      id: this.#id,
      time: new Date(this.#startedAt).toISOString(),
      duration_ms: Date.now() - this.#startedAt,
      agent: caller.name ?? (caller.kind === "agent" ? "mcp" : null),
      command: command.name,
      kind: isLook ? "look" : "action",
      arguments: kept,
      result: null,
      error: error &&
        {
          code: error.code,
          name: error.name,
          message: mayQuoteSecret ? "" : error.message,
          ..."question" in error.details && { asked: true },
        },
      hit: {},
      changes: null,
      before: null,
      after: null,
    };
  }

  async #finish(step: RecordedStep, data: Reply["data"], said: string, reported: string | undefined): Promise<void> {
    const [snapshots, target] = [this.#snapshots, this.#target];
    let changes = reported;
    await this.#safely(async () => {
      if (step.kind === "look") return void (step.hit = await target.hit(data));
      changes ??= (await this.#observer?.finish(this.#context, said, step.error === null))?.text;
      const after = await snapshots.ifReadable(() => snapshots.take(target.window));
      step.hit = await target.hit(data, after);
      step.before = target.before ? await snapshots.store(target.before) : null;
      step.after = after ? await snapshots.store(after) : null;
    });
    if (!snapshots.mayShowSecret) {
      // A look's answer can be a whole document, and is of no use to a replay.
      const result = step.kind === "look" ? said.split("\n", 1)[0] : said;
      step.result = this.run.call.audit.withheld("done").result ? null : shorten(result, LONGEST_RESULT) || null;
      step.changes = changes || null;
    }
    await this.#safely(() => {
      if (!this.writer.add(step)) this.#context.note("The recording has reached its size cap, and has ended.");
    });
  }

  done(
    { data, text, exitCode }: Pick<Reply, "data" | "text" | "exitCode">,
    changes: string | undefined,
  ): Promise<void> {
    const step = this.#step("done", null);
    if (exitCode !== 0) step.error = { code: exitCode, name: "status", message: `It ended with status ${exitCode}` };
    return this.#finish(step, data, text, changes);
  }

  failed(error: DeskError): Promise<void> {
    return this.#finish(this.#step("failed", error), {}, "", error.report || undefined);
  }

  [Symbol.dispose](): void {
    this.#observer?.[Symbol.dispose]();
  }
}
