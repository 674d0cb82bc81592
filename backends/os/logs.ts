const TAIL_BYTES = 2000;
const TAIL_LINES = 10;

/** The last lines of a program's log, or "" when there is none. */
export function logTail(path: string): string {
  try {
    using file = Deno.openSync(path);
    const start = Math.max(0, file.statSync().size - TAIL_BYTES);
    file.seekSync(start, Deno.SeekMode.Start);
    const bytes = new Uint8Array(TAIL_BYTES);
    const text = new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
    return text.split(/[\r\n]+/).filter((line) => line.trim()).slice(-TAIL_LINES).join("\n");
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return "";
    throw error;
  }
}
