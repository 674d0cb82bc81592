import { DeskError, orNothing } from "../errors.ts";
import { withDeadline } from "./wait.ts";

const USUAL_PATH = "/usr/local/bin:/usr/bin:/bin";

export function isExecutable(path: string): boolean {
  const info = orNothing(() => Deno.statSync(path));
  return !!info?.isFile && ((info.mode ?? 0) & 0o111) !== 0;
}

/** The program's path, or undefined when it is not installed. */
export function findProgram(name: string, searchPath = Deno.env.get("PATH") ?? USUAL_PATH): string | undefined {
  const candidates = name.includes("/") ? [name] : searchPath.split(":").filter(Boolean).map((dir) => `${dir}/${name}`);
  return candidates.find(isExecutable);
}

/** The caller's PATH, and then the usual places, which cron and MCP clients may have left out. */
export const SYSTEM_PATH: string = [Deno.env.get("PATH"), "/usr/bin", "/bin"].filter(Boolean).join(":");

/** One of the small tools that every Linux has, such as grep or nice. */
export function findSystemProgram(name: string): string | undefined {
  return findProgram(name, SYSTEM_PATH);
}

export function signalChild(child: Deno.ChildProcess, signal: Deno.Signal): void {
  try {
    child.kill(signal);
  } catch { /* It ended by itself meanwhile. */ }
}

export interface RunOptions {
  signal: AbortSignal;
  limitMs?: number;
  /** The whole environment. Without it, ccdesk's own. */
  env?: Record<string, string>;
  /** A promise lets the helper start up while its input is still being made. */
  input?: Uint8Array | Promise<Uint8Array>;
}

export interface RunResult {
  code: number;
  stdout: Uint8Array;
  /** `stdout`, decoded when it is asked for: some helpers write a picture there. */
  readonly text: string;
  stderr: string;
}

/** Runs a helper to its end. It gets none of ccdesk's streams, and is killed when it is late or the call is aborted. */
export async function runProgram(path: string, args: string[], options: RunOptions): Promise<RunResult> {
  const { signal, limitMs = 10_000, env, input } = options;
  signal.throwIfAborted();
  const child = new Deno.Command(path, {
    args,
    env,
    clearEnv: env !== undefined,
    stdin: input ? "piped" : "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  if (input) {
    // A helper that stops reading says why through its status.
    ReadableStream.from([input]).pipeTo(child.stdin).catch(() => {});
  }
  try {
    const { code, stdout, stderr } = await withDeadline(child.output(), limitMs, signal, () => {
      return new DeskError("timeout", `${path} did not finish within ${limitMs / 1000} s`, { hint: "Try again." });
    });
    return {
      code,
      stdout,
      get text() {
        return new TextDecoder().decode(stdout);
      },
      stderr: new TextDecoder().decode(stderr),
    };
  } catch (error) {
    signalChild(child, "SIGKILL");
    throw error;
  }
}
