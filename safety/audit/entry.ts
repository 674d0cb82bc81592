// One JSON line for each call: what goes into it, and what must not.
import { DeskError, type ErrorName, orNothing } from "../../backends/errors.ts";
import { countCharacters, shorten } from "../../backends/text.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { appendRecord, AUDIT_VERSION, type AuditRecord, writeIntent } from "./file.ts";
import type { Caller } from "../types.ts";

const TEXT_LIMIT = 200;
const LIST_LIMIT = 50;

const REFUSALS: ErrorName[] = [
  "wrong_window",
  "lock_mismatch",
  "denied",
  "user_active",
  "stopped",
  "user_busy",
  "app_policy",
];

const QUOTE_THE_TEXT: ErrorName[] = ["no_effect", "usage", "not_found"];

export interface Withheld {
  hidden: string[];
  /** Lists of NAME=VALUE. */
  assignments: string[];
  result: boolean;
}

interface Subject {
  caller: Caller;
  screen: string | null;
  command: string;
  privateArguments: string[];
}

function lengthOf(value: unknown): { length: number } {
  return { length: Array.isArray(value) ? value.length : countCharacters(String(value)) };
}

function abridge(value: unknown): unknown {
  if (typeof value === "string") return shorten(value, TEXT_LIMIT);
  return Array.isArray(value) ? value.slice(0, LIST_LIMIT).map(abridge) : value;
}

export class AuditEntry {
  args: Record<string, unknown> = {};
  /** Of the text that a dash stood for. */
  pipedLength: number | undefined;
  screen: string | null;
  window: WindowInfo | null = null;
  /** For a call that promises to leave no trace. One that comes to send anything is logged all the same. */
  isSkipped = false;
  /** Where the call's text went. Until a guard has seen an ordinary field take it, it may be a password. */
  #destination: "unknown" | "ordinary" | "secret" = "unknown";
  #intent: Disposable | undefined;
  readonly #startedAt = Date.now();

  constructor(private readonly file: string | undefined, private readonly subject: Subject) {
    this.screen = subject.screen;
  }

  textGoesTo(destination: "ordinary" | "secret"): void {
    if (this.#destination !== "secret") this.#destination = destination;
  }

  /** Whether the call's text is known to be a secret. */
  get isSecret(): boolean {
    return this.#destination === "secret" || this.args.secret === true;
  }

  get isKnownNoSecret(): boolean {
    return this.#destination === "ordinary" && !this.isSecret;
  }

  /** What is kept out of the log, and so out of a recording: these arguments, the values of those, and the result. */
  withheld(stage: "begun" | "failed" | "done"): Withheld {
    const { command, privateArguments } = this.subject;
    // Text that begins in an ordinary field may yet reach a password field. A call that is done and wrote into no
    // field, such as one that ticked a box, has reached none.
    const mayBeSecret = stage === "begun" || this.isSecret ||
      stage === "failed" && this.#destination === "unknown" && /^(type|set-value)$/.test(command);
    const hidden = [...privateArguments, ...mayBeSecret || command === "clipboard" ? ["text"] : []];
    if (mayBeSecret && command === "key") hidden.push(...Object.keys(this.args));
    // Variables are how tokens reach a program.
    const assignments = ["env", "var"];
    return { hidden, assignments, result: this.isSecret || privateArguments.length > 0 || command === "clipboard" };
  }

  /** Before anything is sent: throws when the log cannot be written, and leaves a trace should this process be killed. */
  intend(): void {
    if (this.#intent) return;
    const record = this.#record("error", "ccdesk was killed before it could log the outcome", this.withheld("begun"));
    this.#intent = writeIntent(this.file, record);
  }

  /** For one whose work another entry tells of. */
  withdraw(): void {
    orNothing(() => this.#intent?.[Symbol.dispose]());
  }

  /** Never throws: by now the call has happened, and its caller needs the outcome. */
  finish(outcome: string | DeskError): void {
    if (this.isSkipped && !this.#intent) return;
    const withheld = this.withheld(outcome instanceof DeskError ? "failed" : "done");
    const record = outcome instanceof DeskError
      ? this.#record(
        REFUSALS.includes(outcome.name) ? "denied" : "error",
        `[${outcome.code}] ${outcome.name}${
          this.isSecret && QUOTE_THE_TEXT.includes(outcome.name) ? "" : `: ${outcome.message}`
        }`,
        withheld,
      )
      : this.#record("ok", withheld.result ? "" : outcome, withheld);
    try {
      appendRecord(this.file, record);
      this.#intent?.[Symbol.dispose]();
    } catch { /* Input is refused while this lasts, and an intent that was written stays for the next call to log. */ }
  }

  #record(outcome: AuditRecord["outcome"], result: string, { hidden, assignments }: Withheld): AuditRecord {
    const { caller, command } = this.subject;
    const piped = this.pipedLength === undefined
      ? {}
      : { text: hidden.includes("text") ? { length: this.pipedLength } : "-" };
    const args = Object.entries({ ...this.args, ...piped, approved: caller.approved })
      .filter(([, value]) => value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0))
      .map(([key, value]) => {
        if (hidden.includes(key) && (typeof value === "string" || Array.isArray(value))) return [key, lengthOf(value)];
        const isAssignments = assignments.includes(key) && Array.isArray(value);
        return [key, abridge(isAssignments ? value.map((each) => String(each).split("=")[0]) : value)];
      });
    const { window } = this;
    return {
      version: AUDIT_VERSION,
      time: new Date(this.#startedAt).toISOString(),
      agent: caller.name ?? (caller.kind === "agent" ? "mcp" : null),
      via: caller.via,
      by: caller.isPerson ? "person" : undefined,
      screen: this.screen,
      command,
      arguments: Object.fromEntries(args),
      window: window &&
        { id: window.id, title: shorten(window.title, TEXT_LIMIT), class: shorten(window.class, TEXT_LIMIT) },
      outcome,
      result: shorten(result.split("\n", 1)[0], TEXT_LIMIT),
      duration_ms: Date.now() - this.#startedAt,
    };
  }
}
