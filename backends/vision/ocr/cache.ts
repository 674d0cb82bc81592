// What lines of ink have been read as. It holds text from the screen, so it lives in the runtime folder.
import { encodeBase64 } from "@std/encoding/base64";
import { isDeskError } from "../../errors.ts";
import { readState, writeState } from "../../os/files.ts";
import { folder } from "../../os/paths.ts";
import type { Ink } from "./ink.ts";
import type { VotedWord } from "./readings.ts";

/** Raised whenever the same pixels may be read differently. */
const VERSION = 2;
const FILE = "ocr.json";
export const MAX_CACHE_BYTES = 1024 * 1024;

export type Readings = Map<string, VotedWord[]>;

interface Stored {
  /** The most recently used first. */
  entries: [key: string, words: VotedWord[]][];
}

export function readCacheFile<Content>(name: string): Content | undefined {
  const file = readState<Content & { version: number } | null>(`${folder("runtime")}/${name}`);
  return file?.version === VERSION ? file : undefined;
}

export function writeCacheFile(name: string, content: object): void {
  try {
    writeState(`${folder("runtime")}/${name}`, { version: VERSION, ...content });
  } catch (error) {
    // A full folder makes the next call slower, and this one no less right.
    if (!isDeskError(error, "unavailable")) throw error;
  }
}

/** A page chooses its own pixels, so the hash is one that it cannot make two texts share. */
export async function fingerprintOf(ink: Ink): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", ink.levels), 0, 16);
  return `${ink.width} ${encodeBase64(hash)}`;
}

export function recall(): Readings {
  return new Map(readCacheFile<Stored>(FILE)?.entries);
}

/** The file is replaced whole. When two calls write at once, one's lines are lost and get read again. */
export function remember(used: Readings): void {
  const older = [...recall()].filter(([key]) => !used.has(key));
  const encoder = new TextEncoder();
  let bytes = 64;
  const entries = [...used, ...older].filter((entry) => {
    return (bytes += encoder.encode(JSON.stringify(entry)).length + 1) <= MAX_CACHE_BYTES;
  });
  writeCacheFile(FILE, { entries } satisfies Stored);
}
