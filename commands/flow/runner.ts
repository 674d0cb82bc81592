// Runs checked steps one by one, and keeps an account of them.
import { DeskError, type ErrorName, EXIT_CODES, toDeskError } from "../../backends/errors.ts";
import { until } from "../../backends/os/wait.ts";
import type { Context, Reply, StepOptions } from "../kit/define.ts";
import { DEFAULT_WAIT_MS } from "../shared/look_until.ts";
import { matchWindows } from "../shared/windows/find.ts";
import { Crashes } from "./crashes.ts";
import { describePlace } from "./nodes.ts";
import type { ReadyStep } from "./prepare.ts";

export interface StepResult {
  line: number;
  step: string;
  ok: boolean;
  summary: string;
  duration_ms: number;
  /** The baseline that it wrote. */
  updated?: string;
}

/** Their time is their own: a flow's `timeout` is for finding things. */
const UNHURRIED = ["wait", "shell"];

/** Some commands answer with a status, not with an error. */
function requireSuccess({ exitCode, text }: Reply): void {
  if (exitCode === 0) return;
  const name = (Object.keys(EXIT_CODES) as ErrorName[]).find((each) => EXIT_CODES[each] === exitCode);
  throw new DeskError(name === "timeout" ? name : "no_effect", `It ended with status ${exitCode}`, { report: text });
}

function seesAppEnd({ step: { tool }, args }: ReadyStep): boolean {
  return tool === "expect" && args.gone === true && (args.text ?? args.element) === undefined ||
    /^(close|kill)$/.test(String(args.action));
}

export class Runner {
  readonly results: StepResult[] = [];
  #crashes: Crashes | undefined;

  constructor(
    private readonly context: Context,
    private readonly timeoutMs: number | undefined,
    private readonly hide?: StepOptions["hide"],
  ) {}

  failAtCrashes(): Crashes {
    return this.#crashes = new Crashes();
  }

  /** A step's own timeout comes first, then the caller's, then the flow's. */
  #timeoutOf({ step, args }: ReadyStep): number | undefined {
    const callers = this.context.waitMs(-1);
    const flows = UNHURRIED.includes(step.tool) ? undefined : this.timeoutMs;
    return args.timeout as number | undefined ?? (callers >= 0 ? callers : flows);
  }

  /** A dialog that the last step has answered may take a moment to go, and has its app's class until then. */
  async #awaitOneWindow(selector: string, limitMs: number, signal: AbortSignal): Promise<void> {
    const desk = await this.context.desk();
    const isClear = async (): Promise<true | undefined> => {
      return (await matchWindows(selector, await desk.windows())).length <= 1 || undefined;
    };
    await until(isClear, { limitMs, signal, everyMs: 50 });
  }

  /** `count` says where the step stands, such as "2/5". */
  async run(ready: ReadyStep, count: string, signal?: AbortSignal): Promise<void> {
    const { context } = this;
    const { line, label, step, args, isSecret } = ready;
    context.progress(`[${count}] line ${line}: ${label}`);
    const start = performance.now();
    const account = (ok: boolean, summary: string, updated?: string): void => {
      const duration_ms = Math.round(performance.now() - start);
      this.results.push({ line, step: label, ok, summary, duration_ms, ...updated && { updated } });
    };
    try {
      const timeoutMs = this.#timeoutOf(ready);
      if (typeof args.window === "string" && !["expect", "windows"].includes(step.tool)) {
        const ends = signal ? AbortSignal.any([signal, context.signal]) : context.signal;
        await this.#awaitOneWindow(args.window, timeoutMs ?? DEFAULT_WAIT_MS, ends);
      }
      const timed = timeoutMs === undefined ? step : { ...step, timeout: `${timeoutMs}ms` };
      const reply = await context.call(timed, { signal, isSecret, hide: this.hide, onLaunch: this.#crashes?.watch });
      requireSuccess(reply);
      reply.pictures.forEach(context.attach);
      account(true, isSecret ? "Sent a secret" : reply.text, (reply.data as Pick<StepResult, "updated">).updated);
    } catch (thrown) {
      const error = toDeskError(thrown);
      // These quote the text, or the part of it that the app took.
      const quotes = isSecret && ["no_effect", "usage"].includes(error.name);
      const safe = quotes ? new DeskError(error.name, "The app did not take the secret") : error;
      account(false, safe.message);
      throw safe.with({ message: `${describePlace(ready)}: ${label} failed: ${safe.message}`, details: { line } });
    }
  }

  async runAll(steps: ReadyStep[], prefix = "", signal?: AbortSignal): Promise<void> {
    for (const [index, step] of steps.entries()) {
      const isLastAction = index === steps.length - 1 && step.step.tool !== "expect";
      if (this.#crashes) {
        this.#crashes.isEndExpected = isLastAction || steps.slice(Math.max(0, index - 1), index + 2).some(seesAppEnd);
      }
      await this.run(step, `${prefix}${index + 1}/${steps.length}`, signal);
    }
  }
}
