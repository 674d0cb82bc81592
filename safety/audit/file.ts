// The audit log on disk: whole lines from many writers, a file a day, and the intents of calls under way.
import { basename, dirname } from "@std/path/posix";
import { DeskError, messageOf, orNothing } from "../../backends/errors.ts";
import { listFolder, readState, removeIfThere } from "../../backends/os/files.ts";
import { isLocked } from "../../backends/os/locks.ts";
import { folder } from "../../backends/os/paths.ts";
import { oneLine } from "../../backends/text.ts";

export const AUDIT_VERSION = 1;
const KEPT_DAYS = 7;
const DAY_MS = 86_400_000;

export interface AuditRecord {
  version: number;
  time: string;
  /** Null for a script. */
  agent: string | null;
  via: "cli" | "mcp";
  /** For what the person did in the panel. */
  by?: "person";
  /** Null for a person's desktop. */
  screen: string | null;
  command: string;
  arguments: Record<string, unknown>;
  window: { id: string; title: string; class: string } | null;
  outcome: "ok" | "denied" | "error";
  result: string;
  duration_ms: number;
}

/** `chosen` is the user's `--audit-log`. */
export function auditPath(chosen: string | undefined): string {
  return chosen ?? `${folder("state")}/audit.log`;
}

function dayOf(timeMs: number): string {
  return new Date(timeMs).toISOString().slice(0, 10);
}

/** The files beside the log whose name is its own and that suffix, oldest first. */
function companions(path: string, suffix: RegExp): string[] {
  const name = basename(path);
  return listFolder(dirname(path))
    .filter((each) => each.startsWith(name) && suffix.test(each.slice(name.length)))
    .map((each) => `${dirname(path)}/${each}`);
}

export function earlierDays(path: string): string[] {
  return companions(path, /^\.\d{4}-\d\d-\d\d$/);
}

function openForAppend(path: string): Deno.FsFile {
  return Deno.openSync(path, { create: true, append: true, mode: 0o600 });
}

/** One write to a file in append mode is never mixed with another's. A full disk can cut it short, and that is undone. */
function writeLine(file: Deno.FsFile, record: AuditRecord): void {
  const line = new TextEncoder().encode(`${oneLine(JSON.stringify(record))}\n`);
  const written = file.writeSync(line);
  if (written === line.length) return;
  file.truncateSync(file.statSync().size - written);
  throw new Error("the disk is full");
}

/** Logs the calls that were killed between their intent and their outcome. */
export function logAbandonedIntents(path: string): void {
  for (const intent of companions(path, /^\.intent-[\d-]+$/)) {
    const record = readState<AuditRecord>(intent);
    // An empty one belongs to a call that has not yet taken its lock.
    if (!record || isLocked(intent)) continue;
    // Another process may be logging it.
    if (!orNothing(() => (Deno.removeSync(intent), true))) continue;
    using log = openForAppend(path);
    writeLine(log, record);
  }
}

function startNewDay(path: string, file: Deno.FsFile): boolean {
  const { mtime, ino, size } = file.statSync();
  const day = dayOf(mtime?.getTime() ?? Date.now());
  if (size === 0 || day >= dayOf(Date.now())) return false;
  file.lockSync(true);
  // Another writer may have moved this file while the lock was awaited.
  using current = openForAppend(path);
  if (current.statSync().ino === ino) {
    if (earlierDays(path).includes(`${path}.${day}`)) return false;
    Deno.renameSync(path, `${path}.${day}`);
    const oldest = `${path}.${dayOf(Date.now() - KEPT_DAYS * DAY_MS)}`;
    earlierDays(path).filter((each) => each < oldest).forEach(removeIfThere);
    logAbandonedIntents(path);
  }
  return true;
}

export function appendRecord(chosen: string | undefined, record: AuditRecord): void {
  const path = auditPath(chosen);
  using file = openForAppend(path);
  // A file that the user chose is theirs to rotate.
  using fresh = chosen === undefined && startNewDay(path, file) ? openForAppend(path) : undefined;
  writeLine(fresh ?? file, record);
}

let intentCount = 0;

/** Proves that the log can be written, with a record beside it that is locked while this process lives. */
export function writeIntent(chosen: string | undefined, record: AuditRecord): Disposable {
  try {
    const path = auditPath(chosen);
    openForAppend(path).close();
    const intentPath = `${path}.intent-${Date.now()}-${Deno.pid}-${intentCount++}`;
    using stack = new DisposableStack();
    const file = stack.use(openForAppend(intentPath));
    stack.defer(() => removeIfThere(intentPath));
    file.lockSync(true);
    writeLine(file, record);
    return stack.move();
  } catch (error) {
    throw new DeskError("denied", `Nothing was sent, because the audit log cannot be written: ${messageOf(error)}`, {
      hint: "Free some space or mend the permissions of its folder, or choose another file with --audit-log.",
    });
  }
}
