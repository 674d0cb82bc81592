// One of the soak's agents: it works only in a form of its own, and types only letters of its own.
import { assert } from "@std/assert";
import { linesOf } from "../../backends/os/lines.ts";
import { type Form, startForm } from "../support/form.ts";
import { type Mcp, startMcp } from "../support/mcp.ts";
import { CCDESK, kill, type Sandbox } from "../support/sandbox.ts";

export type Random = (below: number) => number;

/** The longest that ccdesk waits for anything but a person is 30 s, for the seat. */
const HANG_MS = 75_000;
/** Whatever broke, a call ends with one of these: done, or a cause that is true of a broken desktop. */
const HONEST_CODES = [0, 2, 3, 6, 7, 8, 9, 10, 17];
export const KILLED = 137;
/** On ccdesk's processes and all that they start, and on nothing else. */
export const MARK = "CCDESK_SOAK";

/** A process that stays up between calls. */
interface Server {
  pid: number;
  send(step: { tool: string }): Promise<[code: number, text: string]>;
}

function overMcp(mcp: Mcp): Server {
  return {
    pid: mcp.pid,
    async send({ tool, ...input }) {
      const { isError, text } = await mcp.call(tool, input);
      return [isError ? Number(text.match(/^\[(\d+)\]/)![1]) : 0, text];
    },
  };
}

function overRepl(desktop: Sandbox, args: string[], env: Record<string, string>): Server {
  const child = new Deno.Command(CCDESK, {
    args: ["--json", "repl", "--keep-going", ...args],
    env: { ...desktop.env, ...env },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const [input, lines] = [child.stdin.getWriter(), linesOf(child.stdout, Infinity)];
  desktop.cleanUp.defer(async () => {
    await input.close().catch(() => {});
    await child.status;
    await lines.return(undefined);
  });
  return {
    pid: child.pid,
    async send(step) {
      await input.write(new TextEncoder().encode(`${JSON.stringify(step)}\n`));
      const { value } = await lines.next();
      return [JSON.parse(value).error?.code ?? 0, value];
    },
  };
}

/** The first two agents speak MCP, the third has a repl, and the last runs a command line for each call. */
export class Agent {
  form!: Form;
  server: Server | undefined;
  /** Its command line that is running now. */
  running: { kill(signal: Deno.Signal): void } | undefined;
  mayBeKilled = false;
  /** Since the last check: the words that ccdesk said it had typed, and how many calls that type have failed. */
  typed: string[] = [];
  failedTypings = 0;
  /** What ccdesk last said that it had set Email to; undefined after a failure, when it may hold either. */
  email: string | undefined = "";
  readonly codes = new Map<number, number>();
  readonly name: string;

  constructor(readonly desktop: Sandbox, readonly index: number, readonly letters: string, readonly random: Random) {
    this.name = `agent${index}`;
  }

  async openForm() {
    this.form = await startForm(this.desktop, { title: this.name, at: `${20 + this.index * 400},40` });
    this.typed = [];
    this.email = "";
  }

  async openServer() {
    const [args, env] = [["--agent", this.name, "--yield-ms", "0"], { [MARK]: this.desktop.dir }];
    this.server = this.index === 2
      ? overRepl(this.desktop, args, env)
      : overMcp(await startMcp(this.desktop, [...args, "--tools", "all"], { env }));
  }

  signal(name: Deno.Signal) {
    if (this.server) kill(this.server.pid, name);
    else this.running?.kill(name);
  }

  async #send(steps: object[]): Promise<[number, string]> {
    if (this.server) {
      return await this.server.send(steps.length === 1 ? steps[0] : { tool: "batch", steps }).catch((error) => {
        if (!this.mayBeKilled) throw error;
        return [KILLED, ""];
      });
    }
    const options = { stdin: JSON.stringify(steps), env: { [MARK]: this.desktop.dir } };
    const running = this.running = this.desktop.start(["batch", "-", "--agent", this.name, "--yield-ms", "0"], options);
    const { code, stderr } = await running.done;
    return [code, stderr];
  }

  async call(...steps: object[]) {
    const start = performance.now();
    const [code, text] = await this.#send(steps.map((step) => ({ timeout: 3, ...step })));
    const what = `${this.name} ${JSON.stringify(steps)}: ${text}`;
    assert(performance.now() - start < HANG_MS, `It hung: ${what}`);
    assert(HONEST_CODES.includes(code) || code === KILLED && this.mayBeKilled, `Exit ${code}: ${what}`);
    this.codes.set(code, (this.codes.get(code) ?? 0) + 1);
    return { code, text };
  }

  async work() {
    const window = `title:${this.name}`;
    const word = Array.from({ length: 6 + this.random(40) }, () => this.letters[this.random(this.letters.length)]).join(
      "",
    );
    const choice = this.random(16);
    if (choice < 3) {
      const toEnd = [{ tool: "focus_element", ref: "Name", window }, { tool: "press_key", key: "End", window }];
      const { code } = await this.call(...toEnd, { tool: "type_text", text: word, window });
      if (code === 0) this.typed.push(word);
      else this.failedTypings++;
    } else if (choice < 5) {
      const { code } = await this.call({ tool: "set_value", ref: "Email", text: word, window });
      this.email = code === 0 ? word : undefined;
    } else {
      const status = { x: "50%", y: "96%", relative: true, shot: "screen", window };
      const others = [
        [{ tool: "click_element", ref: "I accept the terms", window }],
        [{ tool: "ui_tree", window }],
        [{ tool: "screenshot", window }],
        [{ tool: "list_windows" }],
        [{ tool: "press_key", key: "shift+F9", window }],
        [{ tool: "select_text", text: this.email || word, element: "Email", window }],
        [{ tool: "drag", path: "20%,96% 50%,94% 80%,96%", relative: true, shot: "screen", window }],
        [{ tool: "move", element: "Submit", window }],
        [{ tool: "press_key", key: "shift", down: true, window }, { tool: "click", ...status }],
        [{ tool: "click", ...status, down: true }, { tool: "click", ...status, x: "70%", up: true }],
        [{ tool: "wait_for", element: "text field:", count: 2, window }],
      ];
      await this.call(...others[choice - 5]);
    }
  }
}
