import { ifThere } from "./files.ts";

const TAIL_BYTES = 2000;
const TAIL_LINES = 10;

/** Up to `length` bytes of a file as text, from `start`, which counts from the end when negative. "" when it is missing. */
export function readPart(path: string, start: number, length: number): string {
  using file = ifThere(() => Deno.openSync(path));
  file?.seekSync(start < 0 ? Math.max(0, file.statSync().size + start) : start, Deno.SeekMode.Start);
  const bytes = new Uint8Array(length);
  return new TextDecoder().decode(bytes.subarray(0, file?.readSync(bytes) ?? 0));
}

export function readEnd(path: string, length: number): string {
  return readPart(path, -length, length);
}

/** The last lines of a program's log, or "" when there is none. */
export function logTail(path: string): string {
  return readEnd(path, TAIL_BYTES).split(/[\r\n]+/).filter((line) => line.trim()).slice(-TAIL_LINES).join("\n");
}
