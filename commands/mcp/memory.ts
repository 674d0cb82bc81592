// Pictures are megabytes of buffers, and V8 lets 64 MiB of dead ones pile up before it looks for them.
const SLACK_BYTES = 8 * 2 ** 20;
/** A full collection takes 40 ms, which the next call would have to wait for. */
const OLD_SLACK_BYTES = 24 * 2 ** 20;

/** The flags that run the bundle expose it. */
declare const gc: ((options?: { type: "minor" }) => void) | undefined;

const liveBytes = { afterAny: 0, afterFull: 0 };

function bufferBytes(): number {
  return Deno.memoryUsage().external;
}

/** For after an answer has gone out, while the model thinks. */
export function freeOldPictures(): void {
  if (typeof gc !== "function" || bufferBytes() - liveBytes.afterAny < SLACK_BYTES) return;
  gc({ type: "minor" });
  if (bufferBytes() - liveBytes.afterFull >= OLD_SLACK_BYTES) {
    gc();
    liveBytes.afterFull = bufferBytes();
  }
  liveBytes.afterAny = bufferBytes();
}
