// What lines of ink have been read as. It holds text from the screen, so it lives in the runtime folder.
import { isDeskError } from "../../errors.ts";
import { readState, writeState } from "../../os/files.ts";
import { folder } from "../../os/paths.ts";
import type { Ink } from "./ink.ts";
import type { VotedWord } from "./readings.ts";

/** Raised whenever the same ink may be read differently. */
const VERSION = 1;
export const MAX_CACHE_BYTES = 1024 * 1024;

type Entry = [key: string, words: VotedWord[]];

interface CacheFile {
  version: number;
  /** The most recently used first. */
  entries: Entry[];
}

export type Readings = Map<string, VotedWord[]>;

function cachePath(): string {
  return `${folder("runtime")}/ocr.json`;
}

/** A page chooses its own pixels, so the hash is one that it cannot make two texts share. */
export async function keyOf(ink: Ink, languages: string): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", ink.levels), 0, 16);
  return `${languages} ${ink.width} ${hash.toBase64({ omitPadding: true })}`;
}

export function recall(): Readings {
  const file = readState<CacheFile | null>(cachePath());
  return new Map(file?.version === VERSION ? file.entries : []);
}

/** The file is replaced whole. When two calls write at once, one's lines are lost and get read again. */
export function remember(used: Readings): void {
  const older = [...recall()].filter(([key]) => !used.has(key));
  const encoder = new TextEncoder();
  let bytes = 64;
  const entries = [...used, ...older].filter((entry) => {
    return (bytes += encoder.encode(JSON.stringify(entry)).length + 1) <= MAX_CACHE_BYTES;
  });
  try {
    writeState(cachePath(), { version: VERSION, entries } satisfies CacheFile);
  } catch (error) {
    // A full folder makes the next call slower, and this one no less right.
    if (!isDeskError(error, "unavailable")) throw error;
  }
}
