// What the person does in the panel, as calls in the audit log.
import { toDeskError } from "../../backends/errors.ts";
import { AuditEntry } from "../../safety/audit/entry.ts";
import { auditPath } from "../../safety/audit/file.ts";
import { Desktops } from "../../safety/desktop/desktops.ts";
import { letGoForTheKilled } from "../../safety/desktop/let_go.ts";
import { liftStop, setStop } from "../../safety/person/stop.ts";
import type { Caller } from "../../safety/types.ts";
import type { Context } from "../kit/define.ts";
import { dispatch } from "../kit/dispatch.ts";
import type { Input } from "../kit/flags.ts";
import { readToolArguments } from "../kit/validate.ts";
import { listeners } from "../listeners.ts";

export class Calls {
  readonly caller: Caller;
  readonly permit: Context["permit"];

  constructor(private readonly context: Context) {
    this.caller = { ...context.caller, isPerson: true, yieldMs: 0 };
    this.permit = context.permit;
  }

  get backend(): Context["options"]["backend"] {
    return this.context.options.backend;
  }

  get logPath(): string {
    return auditPath(this.context.options.auditLog);
  }

  /** A line of the log, which its caller finishes. `what` reads like "take-over". */
  entry(what: string, screen: string | null = null, args: Input = {}, caller = this.caller): AuditEntry {
    const subject = { caller, screen, command: `panel ${what}`, privateArguments: [] };
    return Object.assign(new AuditEntry(this.context.options.auditLog, subject), { args });
  }

  async logged(what: string, args: Input, work: () => Promise<void>): Promise<void> {
    const entry = this.entry(what, null, args);
    try {
      await work();
      entry.finish("");
    } catch (error) {
      entry.finish(toDeskError(error));
      throw error;
    }
  }

  /** Runs one of ccdesk's commands, and gives its `--json` fields. */
  async run(
    name: string,
    given: Input,
    signal: AbortSignal,
    write: (text: string) => void = () => {},
  ): Promise<object> {
    const { conversation, options, registry, readInput } = this.context;
    const command = (await registry[name]()).default;
    await using desktops = new Desktops(options.backend);
    const session = {
      caller: this.caller,
      conversation,
      options: { ...options, json: true },
      registry,
      listeners,
      desktops,
      screen: () => Promise.resolve(options.screen),
      readInput,
      write: (output: string | Uint8Array) => Promise.resolve(write(String(output))),
    };
    const readArgs = (): Input => readToolArguments(command, given, "cli");
    return (await dispatch(session, { command, readArgs, signal, progress() {} })).data;
  }

  stop(): void {
    setStop("user");
    this.entry("stop").finish("");
    letGoForTheKilled(this.backend).catch(() => {});
  }

  async resume(): Promise<void> {
    await this.permit({ liftsStop: true });
    liftStop("user");
    liftStop("cli");
    this.entry("resume").finish("");
  }
}
