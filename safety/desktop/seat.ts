import { DeskError, isDeskError } from "../../backends/errors.ts";
import { takeLock } from "../../backends/os/locks.ts";

const SEAT_WAIT_MS = 30_000;

/** The right to send input to one desktop. Whoever holds it may take it again, as the steps of a batch do. */
export class Seat {
  #lock: Disposable | undefined;
  #holds = 0;

  constructor(private readonly stateDir: string) {}

  /** The call's own deadline also ends the wait, and would not say what it was for. */
  async #wait(signal: AbortSignal): Promise<Disposable> {
    signal.throwIfAborted();
    const start = performance.now();
    const lock = await takeLock(`${this.stateDir}/seat`, SEAT_WAIT_MS, signal).catch((error: unknown) => {
      if (!isDeskError(error, "timeout")) throw error;
    });
    if (lock) return lock;
    const seconds = Math.round((performance.now() - start) / 1000);
    throw new DeskError("timeout", `Another ccdesk call has been sending input here for over ${seconds} s`, {
      hint: "Try again when it has finished.",
    });
  }

  async take(signal: AbortSignal): Promise<Disposable> {
    this.#lock ??= await this.#wait(signal);
    this.#holds++;
    const hold = new DisposableStack();
    hold.defer(() => {
      if (--this.#holds > 0) return;
      this.#lock?.[Symbol.dispose]();
      this.#lock = undefined;
    });
    return hold;
  }
}
