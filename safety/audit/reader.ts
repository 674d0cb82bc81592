// Reads the audit log from its end, so that the last lines of a long one cost no more than those of a short one.
import * as z from "zod/mini";
import { fromJsonLines } from "../../backends/json.ts";
import { ifThere } from "../../backends/os/files.ts";
import { sleep } from "../../backends/os/wait.ts";
import { type AuditRecord, earlierDays } from "./file.ts";

const BLOCK_BYTES = 2 ** 18;
const NEWLINE = 0x0a;
const FOLLOW_EVERY_MS = 100;
const RECORD = z.object({ time: z.string(), command: z.string() });

function readRange(file: Deno.FsFile, start: number, end: number): Uint8Array {
  const bytes = new Uint8Array(end - start);
  file.seekSync(start, Deno.SeekMode.Start);
  for (let filled = 0; filled < bytes.length;) filled += file.readSync(bytes.subarray(filled)) ?? bytes.length;
  return bytes;
}

/** A line that is no record, such as one that an editor left, is passed over. */
function recordsIn(bytes: Uint8Array): AuditRecord[] {
  return fromJsonLines(new TextDecoder().decode(bytes), RECORD) as AuditRecord[];
}

/** Newest first, through the earlier days too. */
export function* recordsBackwards(path: string): Generator<AuditRecord> {
  for (const each of [path, ...earlierDays(path).reverse()]) {
    using file = ifThere(() => Deno.openSync(each));
    for (let end = file?.statSync().size ?? 0, span = BLOCK_BYTES; file && end > 0;) {
      const start = Math.max(0, end - span);
      const block = readRange(file, start, end);
      const skipped = start === 0 ? 0 : block.subarray(0, -1).indexOf(NEWLINE) + 1;
      if (start > 0 && skipped === 0) span *= 2;
      else {
        yield* recordsIn(block.subarray(skipped)).reverse();
        end = start + skipped;
      }
    }
  }
}

/** Gives the records that are logged from this call on, across the change of file at midnight, until aborted. */
export function followRecords(path: string, signal: AbortSignal): AsyncGenerator<AuditRecord> {
  let file = ifThere(() => Deno.openSync(path));
  let offset = file?.statSync().size ?? 0;
  return (async function* (): AsyncGenerator<AuditRecord> {
    try {
      for (;; await sleep(FOLLOW_EVERY_MS, signal)) {
        // Opened before the old file is drained, so that no line written to the old one is missed.
        const current = ifThere(() => Deno.openSync(path));
        if (file) {
          const size = file.statSync().size;
          const fresh = readRange(file, Math.min(offset, size), size);
          const whole = fresh.subarray(0, fresh.lastIndexOf(NEWLINE) + 1);
          offset = Math.min(offset, size) + whole.length;
          yield* recordsIn(whole);
        }
        if (current?.statSync().ino !== file?.statSync().ino) offset = 0;
        file?.close();
        file = current;
      }
    } finally {
      file?.close();
    }
  })();
}
