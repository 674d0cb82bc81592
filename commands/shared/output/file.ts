import { DeskError, messageOf } from "../../../backends/errors.ts";
import { writeAtomic } from "../../../backends/os/files.ts";
import { oneLine } from "../../../backends/text.ts";

function isPlainOrNew(path: string): boolean {
  try {
    return Deno.lstatSync(path).isFile;
  } catch {
    return true;
  }
}

/** A file that the user named. Renaming over a link, a pipe or a device such as /dev/null would replace it. */
export function writeOutput(path: string, content: string | Uint8Array, mode = 0o600): void {
  if (isPlainOrNew(path)) return writeAtomic(path, content, mode);
  try {
    const options = { write: true, create: true, truncate: true, mode };
    using file = Deno.openSync(path, options);
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
  } catch (error) {
    throw new DeskError("unavailable", oneLine(`Cannot write ${path}: ${messageOf(error)}`), {
      hint: "Check that it is a writable file, or leads to one.",
    });
  }
}
