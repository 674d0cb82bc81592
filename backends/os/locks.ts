import { DeskError, messageOf } from "../errors.ts";
import { until } from "./wait.ts";

function openLockFile(path: string): Deno.FsFile {
  try {
    return Deno.openSync(path, { create: true, write: true, mode: 0o600 });
  } catch (error) {
    throw new DeskError("unavailable", `Cannot open the lock file ${path}: ${messageOf(error)}`, {
      hint: "Check that its folder exists, is writable and has space.",
    });
  }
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
  try {
    using file = Deno.openSync(path);
    return !file.tryLockSync(false);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}
