/** Scripts branch on these numbers, so an entry is never renumbered or removed. */
export const EXIT_CODES = {
  usage: 1,
  outside: 2,
  wrong_window: 3,
  lock_mismatch: 4,
  ambiguous: 5,
  not_found: 6,
  timeout: 7,
  stale: 8,
  unavailable: 9,
  denied: 10,
  flow_error: 11,
  user_active: 12,
  stopped: 13,
  no_screen: 14,
  user_busy: 15,
  app_policy: 16,
  no_effect: 17,
  internal: 70,
  interrupted: 130,
  terminated: 143,
} as const;

export type ErrorName = keyof typeof EXIT_CODES;

export interface DeskErrorOptions {
  /** The next step. Write a command as `ccdesk tree` in backticks: over MCP it becomes that tool's name. */
  hint?: string;
  /** Fields that `--json` prints beside `error`, such as the matches or how much was typed. */
  details?: Record<string, unknown>;
  /** Lines that follow the hint, about what was done before the failure. */
  report?: string;
  cause?: unknown;
}

/** A failure that the user can act on. Its name decides the exit status and the MCP error. */
export class DeskError extends Error {
  override readonly name: ErrorName;
  readonly hint: string;
  readonly details: Record<string, unknown>;
  readonly report: string;

  constructor(name: ErrorName, message: string, options: DeskErrorOptions = {}) {
    super(message, { cause: options.cause });
    this.name = name;
    this.hint = options.hint ?? "";
    this.details = options.details ?? {};
    this.report = options.report ?? "";
  }

  /** The same failure, with more said about it. */
  with(more: { message?: string; details?: Record<string, unknown>; report?: string }): DeskError {
    return new DeskError(this.name, more.message ?? this.message, {
      hint: this.hint,
      details: { ...this.details, ...more.details },
      report: [this.report, more.report].filter(Boolean).join("\n"),
      cause: this.cause,
    });
  }

  get code(): number {
    return EXIT_CODES[this.name];
  }
}

export function usageError(message: string, hint: string): DeskError {
  return new DeskError("usage", message, { hint });
}

export function isDeskError(error: unknown, ...names: ErrorName[]): error is DeskError {
  return error instanceof DeskError && (names.length === 0 || names.includes(error.name));
}

/** Undefined where it fails, for whatever reason. */
export function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Where the system turns the work down, the error is what could not be done, the system's reason, and the hint. */
export function explaining<Value>(what: string, hint: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw new DeskError("unavailable", `${what}: ${messageOf(error)}`, { hint });
  }
}

/** For `catch`: makes undefined of these failures, or with no names of any foreseen one. An abort is never passed over. */
export function passOver(signal: AbortSignal, ...names: ErrorName[]): (error: unknown) => undefined {
  return (error) => {
    if (signal.aborted || !isDeskError(error, ...names)) throw error;
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything that was thrown, as an error with an exit code. What nobody foresaw is a bug. */
export function toDeskError(error: unknown): DeskError {
  if (error instanceof DeskError) return error;
  // `await using` wraps the first failure when the clean-up fails too, and the first one is the cause.
  if (error instanceof SuppressedError) return toDeskError(error.suppressed);
  return new DeskError("internal", `ccdesk met an error it does not know: ${messageOf(error)}`, {
    hint: "This is a bug in ccdesk. Run the command again with CCDESK_DEBUG=1 and report what it prints.",
    cause: error,
  });
}
