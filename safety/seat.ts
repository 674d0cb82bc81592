import { DeskError } from "../backends/errors.ts";
import { takeLock } from "../backends/os/locks.ts";

const SEAT_WAIT_MS = 30_000;

/** The right to send input to one desktop. Whoever holds it may take it again, as the steps of a batch do. */
export class Seat {
  #lock: Disposable | undefined;
  #holds = 0;

  constructor(private readonly stateDir: string) {}

  async take(signal: AbortSignal): Promise<Disposable> {
    this.#lock ??= await takeLock(`${this.stateDir}/seat`, SEAT_WAIT_MS, signal);
    if (!this.#lock) {
      throw new DeskError(
        "timeout",
        `Another ccdesk call has been sending input here for over ${SEAT_WAIT_MS / 1000} s`,
        {
          hint: "Try again when it has finished.",
        },
      );
    }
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
