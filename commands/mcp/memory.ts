// Pictures are megabytes of buffers, and V8 lets 64 MiB of dead ones pile up before it looks for them.
const SLACK_BYTES = 16 * 2 ** 20;

let liveBytes = 0;
let collectGarbage: (() => void) | undefined;

async function garbageCollector(): Promise<() => void> {
  const [v8, vm] = await Promise.all([import("node:v8"), import("node:vm")]);
  v8.setFlagsFromString("--expose-gc");
  return vm.runInNewContext("gc");
}

/** For after an answer has gone out, while the model thinks. */
export async function freeOldPictures(): Promise<void> {
  if (Deno.memoryUsage().external - liveBytes < SLACK_BYTES) return;
  (collectGarbage ??= await garbageCollector())();
  liveBytes = Deno.memoryUsage().external;
}
