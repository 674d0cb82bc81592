// The typed client, less the methods that scripts/client/generate.ts adds. It only passes calls to a child `ccdesk repl`.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export interface DesktopOptions {
  /** A private screen that is running. */
  screen?: string;
  /** Call as this agent: every guard holds, and actions report changes. */
  agent?: string;
  /** For each call: seconds, or a duration such as "500ms". */
  timeout?: number | string;
  read_only?: boolean;
  /** By default, the one of this package. */
  executable?: string;
}

export interface ScreenOptions extends Omit<DesktopOptions, "screen"> {
  /** Such as "1280x800". */
  size?: string;
  server?: "xvfb" | "xvnc" | "wayland";
  gl?: boolean;
  wm?: string;
  workspaces?: number;
}

export interface DeskEvent {
  time: string;
  kind: "window" | "focus" | "value" | "state" | "text" | "notification" | "missed";
  window: { id: string; title: string; class: string; pid: number | null } | null;
  element: { ref: string; role: string; name: string; value: string | null; states: string[] } | null;
  change?: string;
  was?: string | string[] | null;
  text?: string;
  count?: number;
}

export interface DeskEvents extends AsyncIterable<DeskEvent> {
  /** All that happens from then on is told. */
  ready: Promise<void>;
  close(): Promise<void>;
}

export class CcdeskError extends Error {
  /** ccdesk's exit code. `name` is its word for it, such as "not_found". */
  readonly code: number;
  readonly hint: string;
  readonly details: Record<string, unknown>;

  constructor(
    error: { code: number; name: string; message: string; hint?: string },
    details: Record<string, unknown> = {},
  ) {
    super(error.message);
    [this.code, this.name, this.hint, this.details] = [error.code, error.name, error.hint ?? "", details];
  }
}

class Child {
  readonly process: ChildProcessWithoutNullStreams;
  readonly ended: Promise<string>;
  readonly #lines: AsyncIterator<string>;

  constructor({ executable, ...options }: DesktopOptions, words: string[]) {
    const flags = Object.entries(options).flatMap(([name, value]) => value === undefined ? [] : [`--${name}=${value}`]);
    const program = executable ?? fileURLToPath(new URL("../bin/ccdesk", import.meta.url));
    this.process = spawn(program, [words[0], "--json", ...flags, ...words.slice(1)]);
    let said = "";
    this.process.stderr.on("data", (bytes: Uint8Array) => said = (said + String(bytes)).slice(-2000));
    // The next read tells why.
    this.process.stdin.on("error", () => {});
    this.ended = new Promise((resolve) => {
      this.process.on("error", ({ message }: Error) => resolve(message));
      this.process.on("close", (status: number | null) => resolve(`It ended with status ${status}. ${said}`.trim()));
    });
    this.#lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
  }

  /** Undefined at its end. */
  async read<Answer>(): Promise<Answer | undefined> {
    const { done, value } = await this.#lines.next();
    if (done) return undefined;
    const { error, ...rest } = JSON.parse(value);
    if (error) throw new CcdeskError(error, rest);
    return rest;
  }
}

class Line {
  /** The private screen that it works on, or undefined for the one of its environment. */
  screen: string | undefined;
  readonly #options: DesktopOptions;
  readonly #child: Child;
  #turn: Promise<unknown> = Promise.resolve();
  readonly #streams = new Set<DeskEvents>();

  constructor(options: DesktopOptions | ScreenOptions, words: string[] = []) {
    this.#options = options;
    this.screen = "screen" in options ? options.screen : undefined;
    this.#child = new Child(options, ["repl", "--keep-going", "--with-stdin", ...words]);
  }

  /** Any command, by its name. Calls run in the order in which they are made. */
  call<Result = Record<string, unknown>>(command: string, args: object = {}): Promise<Result> {
    const answer = this.#turn.then(async () => {
      // With null for undefined, so that `expect` can tell a value that is missing from one that is not asked for.
      const step = JSON.stringify({ ...args, tool: command }, (_key, value: unknown) => value ?? null);
      this.#child.process.stdin.write(`${step}\n`);
      const result = await this.#child.read<Result>();
      if (result) return result;
      throw new CcdeskError({
        code: 9,
        name: "unavailable",
        message: `ccdesk is not running. ${await this.#child.ended}`,
      });
    });
    this.#turn = answer.catch(() => {});
    return answer;
  }

  /** What happens on the screen, or in one window, from a child of its own. */
  events({ window }: { window?: string } = {}): DeskEvents {
    const { agent, executable } = this.#options;
    const child = new Child({ agent, executable, screen: this.screen }, ["events", ...window ? ["--", window] : []]);
    let isClosed = false;
    const ready = child.read().then(() => {});
    // Whoever does not wait for it hears of a failure from the iterator.
    ready.catch(() => {});
    const events: DeskEvents = {
      ready,
      close: async () => {
        isClosed = true;
        this.#streams.delete(events);
        child.process.kill();
        child.process.stdout.resume();
        await child.ended;
      },
      async *[Symbol.asyncIterator]() {
        try {
          await ready;
          for (let event; (event = await child.read<DeskEvent>());) yield event;
        } catch (error) {
          if (!isClosed) throw error;
        } finally {
          await events.close();
        }
      },
    };
    this.#streams.add(events);
    return events;
  }

  /** After the calls that have been made. A private screen of its own ends with it. */
  async close(): Promise<void> {
    await Promise.all([...this.#streams].map((events) => events.close()));
    await this.#turn;
    this.#child.process.stdin.end();
    await this.#child.ended;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

export class Desk extends Line {}

async function connected(desk: Desk, first: () => Promise<unknown>): Promise<Desk> {
  try {
    await first();
    return desk;
  } catch (error) {
    await desk.close();
    throw error;
  }
}

/** The desktop of this environment, or a named private screen. */
export function desktop(options: DesktopOptions = {}): Promise<Desk> {
  const desk = new Desk(options);
  return connected(desk, () => desk.call("version"));
}

/** A new private screen, which ends with `close()`, or with this process. */
export function privateScreen(options: ScreenOptions = {}): Promise<Desk> {
  const desk = new Desk(options, ["--headless"]);
  return connected(desk, async () => desk.screen = (await desk.call<{ name: string }>("screen env")).name);
}
