import { endMarked, MARK_VARIABLE, markingWords, newMark } from "../os/process_marks.ts";
import { signalChild } from "../os/programs.ts";
import { NEVER_ABORTED, Wakeup } from "../os/wait.ts";
import { commandEnvironment } from "./environment.ts";
import type { ScreenState } from "./state_file.ts";

const PASSED_SIGNALS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR2"] as const;
/** A terminal sends these to the command itself, and a second one would cut its clean-up short. */
const TERMINAL_SIGNALS: readonly string[] = ["SIGINT", "SIGQUIT"];
const GRACE_MS = 5000;

export interface FinishedCommand extends AsyncDisposable {
  status: number;
  timedOut: boolean;
}

/** Runs a command on the screen with this process's streams and signals. Disposal ends what it left running. */
export async function runOnScreen(screen: ScreenState, argv: string[], limitMs: number): Promise<FinishedCommand> {
  const mark = newMark(screen.family);
  const [program, ...args] = [...markingWords(mark), ...argv];
  const env = { ...commandEnvironment(screen), [MARK_VARIABLE]: mark };
  const child = new Deno.Command(program, { args, env, clearEnv: true, stdin: "inherit" }).spawn();
  const ended = new Wakeup();
  child.status.then(ended.notify);
  const send = (signal: Deno.Signal): void => signalChild(child, signal);

  using listening = new DisposableStack();
  const onTerminal = Deno.stdin.isTerminal();
  for (const signal of PASSED_SIGNALS) {
    const pass = (): void => onTerminal && TERMINAL_SIGNALS.includes(signal) ? undefined : send(signal);
    Deno.addSignalListener(signal, pass);
    listening.defer(() => Deno.removeSignalListener(signal, pass));
  }
  const timedOut = !await ended.wait(limitMs, NEVER_ABORTED);
  if (timedOut) {
    send("SIGTERM");
    if (!await ended.wait(GRACE_MS, NEVER_ABORTED)) send("SIGKILL");
  }
  return { status: (await child.status).code, timedOut, [Symbol.asyncDispose]: () => endMarked(mark) };
}
