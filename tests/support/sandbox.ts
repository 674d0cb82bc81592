// Runs the built ccdesk, and witnesses, in an environment that knows nothing of the desktop of whoever runs the tests.
import { assertEquals } from "@std/assert";

export const ROOT = decodeURIComponent(new URL("../..", import.meta.url).pathname).replace(/\/$/, "");
export const CCDESK = Deno.env.get("CCDESK_TEST_EXECUTABLE") ?? `${ROOT}/dist/ccdesk`;
export const FIXTURES = `${ROOT}/tests/fixtures`;
/** The distribution's own, which has PyGObject and PyQt. */
export const PYTHON = "/usr/bin/python3";

/** An emulated machine gets this many times as long for everything. */
const SLOWNESS = Number(Deno.env.get("CCDESK_TEST_SLOWNESS") ?? 1);

export interface Ran {
  code: number;
  stdout: string;
  stderr: string;
  bytes: Uint8Array;
}

export interface RunOptions {
  stdin?: string | Uint8Array;
  /** Over the sandbox's; undefined removes a variable. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  limitMs?: number;
}

/** Retries `check` until it neither throws nor gives false or undefined, and returns what it gave. */
export async function eventually<T>(check: () => T | Promise<T>, limitMs = 20_000): Promise<NonNullable<T>> {
  const end = performance.now() + limitMs * SLOWNESS;
  for (let pauseMs = 10;; pauseMs = Math.min(pauseMs * 1.5, 200)) {
    let failure: unknown = new Error(`Still not so after ${limitMs} ms: ${check}`);
    try {
      const value = await check();
      if (value !== false && value !== undefined && value !== null) return value;
    } catch (error) {
      failure = error;
    }
    if (performance.now() > end) throw failure;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** Waits until `read` gives that value. */
export async function becomes(read: () => unknown, expected: unknown, limitMs?: number) {
  // The summary of a run has only the first line of each failure.
  const brief = (value: unknown) => JSON.stringify(value)?.slice(0, 180);
  await eventually(async () => {
    const value = await read();
    assertEquals(value, expected, `${brief(value)} did not become ${brief(expected)}`);
    return true;
  }, limitMs);
}

export function kill(pid: number, signal: Deno.Signal = "SIGKILL") {
  try {
    Deno.kill(pid, signal);
  } catch { /* It has ended already. */ }
}

export class Sandbox implements AsyncDisposable {
  /** Short, since socket paths are made under it. */
  readonly dir = `/tmp/cct${crypto.randomUUID().slice(0, 8)}`;
  readonly env: Record<string, string>;
  /** Run last first, at disposal. */
  readonly cleanUp = new AsyncDisposableStack();

  constructor() {
    for (const name of ["", "home", "run"]) Deno.mkdirSync(`${this.dir}/${name}`, { mode: 0o700 });
    this.env = {
      PATH: Deno.env.get("PATH") ?? "/usr/bin:/bin",
      HOME: `${this.dir}/home`,
      USER: Deno.env.get("USER") ?? "tester",
      LANG: "C.UTF-8",
      XDG_RUNTIME_DIR: `${this.dir}/run`,
      // Deno keeps compiled code there, and a new one for each sandbox would make every call a cold one.
      DENO_DIR: Deno.env.get("DENO_DIR") ?? `${Deno.env.get("HOME")}/.cache/deno`,
      CCDESK_DISCOVER: "0",
      CCDESK_DEBUG: Deno.env.get("CCDESK_DEBUG") ?? "",
      NO_COLOR: "1",
      ...Object.fromEntries(
        ["config", "data", "state", "cache"].map((kind) => [`CCDESK_${kind.toUpperCase()}_DIR`, `${this.dir}/${kind}`]),
      ),
      CCDESK_RUNTIME_DIR: `${this.dir}/run/ccdesk`,
    };
    this.cleanUp.defer(async () =>
      void await eventually(() => Deno.remove(this.dir, { recursive: true }).then(() => true))
    );
  }

  /** The environment of witnesses and apps. On a private screen it is more than ccdesk's own calls get. */
  get appEnv(): Record<string, string> {
    return this.env;
  }

  #command(argv: string[], base: Record<string, string>, options: RunOptions, rest: Deno.CommandOptions) {
    const env = Object.entries({ ...base, ...options.env }).filter(([, value]) => value !== undefined);
    const common = { args: argv.slice(1), env: Object.fromEntries(env) as Record<string, string>, clearEnv: true };
    return new Deno.Command(argv[0], { ...common, cwd: options.cwd ?? this.dir, ...rest });
  }

  #start(argv: string[], base: Record<string, string>, options: RunOptions) {
    const { stdin, limitMs = 90_000 } = options;
    const streams = { stdin: stdin === undefined ? "null" : "piped", stdout: "piped", stderr: "piped" } as const;
    const child = this.#command(argv, base, options, streams).spawn();
    if (stdin !== undefined) {
      ReadableStream.from([typeof stdin === "string" ? new TextEncoder().encode(stdin) : stdin]).pipeTo(child.stdin)
        .catch(() => {});
    }
    let isRunning = true;
    const timer = setTimeout(() => kill(child.pid), limitMs * SLOWNESS);
    const done = child.output().then(({ code, stdout, stderr }): Ran => {
      isRunning = false;
      clearTimeout(timer);
      const decoder = new TextDecoder();
      return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr), bytes: stdout };
    });
    return { pid: child.pid, done, kill: (signal: Deno.Signal) => isRunning && kill(child.pid, signal) };
  }

  /** Starts ccdesk without waiting for it, to signal it or to act meanwhile. */
  start(args: (string | number)[], options: RunOptions = {}) {
    const started = this.#start([CCDESK, ...args.map(String)], this.env, options);
    this.cleanUp.defer(() => void started.kill("SIGKILL"));
    return started;
  }

  /** ccdesk, whatever its status. */
  run(args: (string | number)[], options: RunOptions = {}): Promise<Ran> {
    return this.#start([CCDESK, ...args.map(String)], this.env, options).done;
  }

  /** ccdesk, which must succeed. Gives its stdout. */
  async ok(args: (string | number)[], options?: RunOptions): Promise<string> {
    const ran = await this.run(args, options);
    assertEquals(ran.code, 0, `ccdesk ${args.join(" ").slice(0, 200)}: ${ran.stderr}${ran.stdout}`);
    return ran.stdout;
  }

  /** ccdesk --json, which must succeed. */
  async json(args: (string | number)[], options?: RunOptions) {
    return JSON.parse(await this.ok(["--json", ...args], options));
  }

  /** ccdesk --json, which must fail with that status. Gives the error's fields, and those beside it. */
  async fails(code: number, args: (string | number)[], options?: RunOptions) {
    const ran = await this.run(["--json", ...args], options);
    assertEquals(ran.code, code, `ccdesk ${args.join(" ").slice(0, 200)}: ${ran.stderr}${ran.stdout}`);
    const { error, ...details } = JSON.parse(ran.stdout);
    assertEquals(error.code, code);
    return { ...details, ...error };
  }

  /** Another program, run to its end, whatever its status. */
  exec(argv: string[], options: RunOptions = {}): Promise<Ran> {
    return this.#start(argv, this.appEnv, options).done;
  }

  /** Another program, which must succeed. Gives its stdout without the last newline. */
  async witness(argv: string[], options?: RunOptions): Promise<string> {
    const ran = await this.exec(argv, options);
    assertEquals(ran.code, 0, `${argv.join(" ")}: ${ran.stderr}`);
    return ran.stdout.replace(/\n$/, "");
  }

  /** An app or a server, in a process group of its own that ends with the sandbox. `output()` is its stdout so far. */
  spawn(argv: string[], options: RunOptions = {}) {
    const log = Deno.makeTempFileSync({ dir: this.dir, suffix: ".out" });
    const redirected = ["sh", "-c", 'exec "$@" >"$0" 2>"$0.err"', log, ...argv];
    const child = this.#command(redirected, this.appEnv, options, {
      stdin: "null",
      stdout: "null",
      stderr: "null",
      detached: true,
    }).spawn();
    let hasEnded = false;
    const status = child.status.finally(() => hasEnded = true);
    const stop = async () => {
      // SIGTERM first, so that an X server takes its lock and socket away.
      if (!hasEnded) (["SIGTERM", "SIGCONT"] as const).forEach((signal) => kill(-child.pid, signal));
      const timer = setTimeout(() => kill(-child.pid), 2000);
      await status;
      clearTimeout(timer);
      kill(-child.pid);
    };
    let stopped: Promise<void> | undefined;
    this.cleanUp.defer(() => stopped ??= stop());
    return {
      pid: child.pid,
      status,
      hasEnded: () => hasEnded,
      output: () => Deno.readTextFileSync(log),
      errors: () => Deno.readTextFileSync(`${log}.err`),
      stop: () => stopped ??= stop(),
    };
  }

  /** Writes a file under the sandbox, and gives its path. */
  write(name: string, content: string | Uint8Array): string {
    const path = `${this.dir}/${name}`;
    Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
    Deno.writeFileSync(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
    return path;
  }

  configure(toml: string) {
    this.write("config/config.toml", toml);
  }

  auditLog() {
    return Deno.readTextFileSync(`${this.dir}/state/audit.log`).split("\n").filter(Boolean).map((line) =>
      JSON.parse(line)
    );
  }

  [Symbol.asyncDispose]() {
    return this.cleanUp.disposeAsync();
  }
}

/** Runs `setUp`, and takes the sandbox down again should it fail. */
export async function prepared<S extends Sandbox>(sandbox: S, setUp: (sandbox: S) => Promise<unknown>): Promise<S> {
  try {
    await setUp(sandbox);
    return sandbox;
  } catch (error) {
    await sandbox[Symbol.asyncDispose]();
    throw error;
  }
}
