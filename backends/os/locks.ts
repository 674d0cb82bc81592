import { explaining } from "../errors.ts";
import { ifThere } from "./files.ts";
import { until } from "./wait.ts";

function openLockFile(path: string): Deno.FsFile {
  const open = (): Deno.FsFile => Deno.openSync(path, { create: true, write: true, mode: 0o600 });
  return explaining(
    `Cannot open the lock file ${path}`,
    "Check that its folder exists, is writable and has space.",
    open,
  );
}

/** An exclusive lock that the kernel frees when its holder dies. Undefined when it stays taken for `limitMs`. */
export async function takeLock(path: string, limitMs: number, signal: AbortSignal): Promise<Disposable | undefined> {
  using stack = new DisposableStack();
  const file = stack.use(openLockFile(path));
  const taken = await until(() => file.tryLockSync(true) || undefined, { limitMs, signal, everyMs: 10 });
  return taken && stack.move();
}

/** Whether a live process holds that lock. Unlike a pid, this cannot be stale. */
export function isLocked(path: string): boolean {
  using file = ifThere(() => Deno.openSync(path));
  return file !== undefined && !file.tryLockSync(false);
}
