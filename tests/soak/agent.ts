// One of the soak's agents: it works only in a form of its own, and types only letters of its own.
import { assert } from "@std/assert";
import type { Desktop } from "../support/desktop.ts";
import { type Form, startForm } from "../support/form.ts";
import { type Mcp, startMcp } from "../support/mcp.ts";

export type Random = (below: number) => number;

/** The longest that ccdesk waits for anything but a person is 30 s, for the seat. */
const HANG_MS = 75_000;
/** Whatever broke, a call ends with one of these: done, or a cause that is true of a broken desktop. */
const HONEST_CODES = [0, 2, 3, 6, 7, 8, 9, 10, 17];
export const KILLED = 137;
/** On ccdesk's processes and all that they start, and on nothing else. */
export const MARK = "CCDESK_SOAK";

export class Agent {
  form!: Form;
  mcp: Mcp | undefined;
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

  constructor(readonly desktop: Desktop, readonly index: number, readonly letters: string, readonly random: Random) {
    this.name = `agent${index}`;
  }

  async openForm() {
    this.form = await startForm(this.desktop, { title: this.name, at: `${20 + this.index * 400},40` });
    this.typed = [];
    this.email = "";
  }

  async openServer() {
    const args = ["--agent", this.name, "--yield-ms", "0", "--tools", "all"];
    this.mcp = await startMcp(this.desktop, args, { env: { [MARK]: this.desktop.dir } });
  }

  async #send(steps: object[]): Promise<[number, string]> {
    if (this.mcp) {
      const [{ tool, ...input }] = steps.length === 1 ? steps : [{ tool: "batch", steps }];
      const { isError, text } = await this.mcp.call(tool, input).catch((error) => {
        if (!this.mayBeKilled) throw error;
        return { isError: true, text: `[${KILLED}]` };
      });
      return [isError ? Number(text.match(/^\[(\d+)\]/)![1]) : 0, text];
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
    const choice = this.random(10);
    if (choice < 3) {
      const toEnd = [{ tool: "focus_element", ref: "Name", window }, { tool: "press_key", key: "End", window }];
      const { code } = await this.call(...toEnd, { tool: "type_text", text: word, window });
      if (code === 0) this.typed.push(word);
      else this.failedTypings++;
    } else if (choice < 5) {
      const { code } = await this.call({ tool: "set_value", ref: "Email", text: word, window });
      this.email = code === 0 ? word : undefined;
    } else {
      const others = [
        { tool: "click_element", ref: "I accept the terms", window },
        { tool: "ui_tree", window },
        { tool: "screenshot", window },
        { tool: "list_windows" },
        { tool: "press_key", key: "shift+F9", window },
      ];
      await this.call(others[choice - 5]);
    }
  }
}
