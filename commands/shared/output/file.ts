import { dirname } from "@std/path/posix";
import { explaining, orNothing } from "../../../backends/errors.ts";
import { writeAtomic } from "../../../backends/os/files.ts";
import { makeFolder } from "../../../backends/os/paths.ts";
import { oneLine } from "../../../backends/text.ts";

/** A file that the user named. Renaming over a link, a pipe or a device such as /dev/null would replace it. */
export function writeOutput(path: string, content: string | Uint8Array, mode = 0o600): void {
  if (orNothing(() => Deno.lstatSync(path).isFile) !== false) return writeAtomic(path, content, mode);
  explaining(oneLine(`Cannot write ${path}`), "Check that it is a writable file, or leads to one.", () => {
    using file = Deno.openSync(path, { write: true, create: true, truncate: true, mode });
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
  });
}

/** Before a run, so that it does not end in a report that cannot be written, nor leave an older run's standing. */
export function emptyReport(path: string): void {
  makeFolder(dirname(path));
  writeOutput(path, "");
}
