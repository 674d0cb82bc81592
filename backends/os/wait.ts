/** For clean-up, which must run after the call has been aborted. */
export const NEVER_ABORTED: AbortSignal = new AbortController().signal;

/** Past 2^31 ms a timer fires at once. */
const LONGEST_MS = 2 ** 31 - 1;
/** A signal's timer holds its memory until it is due, also when it has been called off. */
const LONGEST_SIGNAL_MS = 120_000;

/** Gives the way to call it off. The first `setTimeout` loads Node's timers, which costs a command 5 ms. */
export function after(ms: number, action: () => void): () => void {
  if (ms > LONGEST_SIGNAL_MS) {
    const timer = setTimeout(action, Math.min(ms, LONGEST_MS));
    return () => clearTimeout(timer);
  }
  const due = AbortSignal.timeout(Math.max(0, ms));
  due.addEventListener("abort", action);
  return () => due.removeEventListener("abort", action);
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Wakeup().wait(ms, signal).then(() => {});
}

/** Lets an event cut a wait short. An event that comes between two waits ends the next one at once. */
export class Wakeup {
  #pending = false;
  #wake: (() => void) | undefined;

  readonly notify = (): void => {
    this.#pending = true;
    this.#wake?.();
  };

  /** True when an event came, false when the time ran out. */
  async wait(ms: number, signal: AbortSignal): Promise<boolean> {
    signal.throwIfAborted();
    if (!this.#pending) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const wake = this.#wake = (): void => resolve();
      const callOff = after(ms, wake);
      signal.addEventListener("abort", wake);
      await promise;
      callOff();
      signal.removeEventListener("abort", wake);
      this.#wake = undefined;
      signal.throwIfAborted();
    }
    const notified = this.#pending;
    this.#pending = false;
    return notified;
  }
}

export interface UntilOptions {
  limitMs: number;
  signal: AbortSignal;
  /** Looks again as soon as this is notified. */
  wakeup?: Wakeup;
  /** The longest time between two looks, for what sends no event. */
  everyMs?: number;
}

/** The first result of `look` that is not undefined, or undefined after a last look at the limit. */
export async function until<Found>(
  look: () => Found | undefined | Promise<Found | undefined>,
  { limitMs, signal, wakeup = new Wakeup(), everyMs = 100 }: UntilOptions,
): Promise<Found | undefined> {
  const end = performance.now() + limitMs;
  for (let pauseMs = 2;; pauseMs = Math.min(2 * pauseMs, everyMs)) {
    signal.throwIfAborted();
    const found = await look();
    const leftMs = end - performance.now();
    if (found !== undefined || leftMs <= 0) return found;
    await wakeup.wait(Math.min(pauseMs, leftMs), signal);
  }
}

/** Gives up on work that cannot itself be aborted, with the error that `late` makes. */
export async function withDeadline<Value>(
  work: Promise<Value>,
  limitMs: number,
  signal: AbortSignal,
  late: () => Error,
): Promise<Value> {
  const done = new Wakeup();
  work.then(done.notify, done.notify);
  if (await done.wait(limitMs, signal)) return await work;
  throw late();
}

/** For a read of stdin, which cannot be cancelled, and which Ctrl-C must not wait for. */
export function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  signal.throwIfAborted();
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  return Promise.race([work, aborted]);
}

/** Makes the value on first use. A failure is not remembered, so a later call tries again. */
export function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () =>
    made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    });
}
