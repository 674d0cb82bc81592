// Pictures are megabytes of buffers, and V8 lets 64 MiB of dead ones pile up before it looks for them.
const SLACK_BYTES = 4 * 2 ** 20;
/** For what outlives the quick collection. A full one takes up to 40 ms, which the next call would have to wait for. */
const OLD_SLACK_BYTES = 8 * 2 ** 20;

/** The flags that run the bundle expose it. */
declare const gc: ((options?: { type: "minor" }) => void) | undefined;

const liveBytes = { afterAny: 0, afterFull: 0 };

function usedBytes(): number {
  const { external, heapUsed } = Deno.memoryUsage();
  return external + heapUsed;
}

/** For after an answer has gone out, while the model thinks. */
export function freeGarbage(): void {
  if (typeof gc !== "function" || usedBytes() - liveBytes.afterAny < SLACK_BYTES) return;
  gc({ type: "minor" });
  if (usedBytes() - liveBytes.afterFull >= OLD_SLACK_BYTES) {
    gc();
    liveBytes.afterFull = usedBytes();
  }
  liveBytes.afterAny = usedBytes();
}
