import { DeskError, explaining, messageOf, orNothing } from "../errors.ts";

function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

/** Undefined where the file or folder that it works on is missing. */
export function ifThere<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
}

export function exists(path: string): boolean {
  return explaining(`Cannot look at ${path}`, "Check its permissions.", () => !!ifThere(() => Deno.statSync(path)));
}

export function removeIfThere(path: string): void {
  ifThere(() => Deno.removeSync(path, { recursive: true }));
}

/** The names in a folder, sorted; none when it is missing. */
export function listFolder(path: string): string[] {
  return ifThere(() => [...Deno.readDirSync(path)].map((entry) => entry.name).sort()) ?? [];
}

/** A reader sees the old content or the new, never a part. */
export function writeAtomic(path: string, content: string | Uint8Array, mode = 0o600): void {
  const temporary = `${path}.${Deno.pid}.tmp`;
  try {
    Deno.writeFileSync(temporary, typeof content === "string" ? new TextEncoder().encode(content) : content, { mode });
    Deno.renameSync(temporary, path);
  } catch (error) {
    orNothing(() => Deno.removeSync(temporary));
    throw new DeskError("unavailable", `Cannot write ${path}: ${messageOf(error).replace(/: \w+ '.*$/s, "")}`, {
      hint: "Check that its folder exists, is writable and has space.",
    });
  }
}

/** One of ccdesk's own runtime files. Undefined when it is missing or torn: such state can always be made again. */
export function readState<State>(path: string): State | undefined {
  const text = ifThere(() => Deno.readTextFileSync(path));
  return text === undefined ? undefined : orNothing(() => JSON.parse(text) as State);
}

export function writeState(path: string, state: unknown): void {
  writeAtomic(path, JSON.stringify(state));
}

/** Text as editors save it: UTF-8 with or without a BOM, or UTF-16 with one. */
export function decodeText(bytes: Uint8Array, what: string): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new DeskError("usage", `${what} is not valid ${encoding.toUpperCase()} text`, { hint: "Save it as UTF-8." });
  }
}

/** All of a stream, refusing early one that is over the limit. */
export async function readLimited(
  stream: ReadableStream<Uint8Array>,
  maxBytes: number,
  what: string,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > maxBytes) {
      const limit = maxBytes % 2 ** 20 === 0 ? `${maxBytes / 2 ** 20} MiB` : `${maxBytes} bytes`;
      throw new DeskError("usage", `${what} is over the limit of ${limit}`, { hint: "Split it into smaller parts." });
    }
    chunks.push(chunk);
  }
  return await new Blob(chunks as BlobPart[]).bytes();
}

/** A file that a user named. */
export async function readUserFile(path: string, maxBytes: number): Promise<Uint8Array> {
  try {
    return await readLimited((await Deno.open(path)).readable, maxBytes, path);
  } catch (error) {
    if (error instanceof DeskError) throw error;
    const cause = isMissing(error) ? "there is no such file" : messageOf(error);
    throw new DeskError("usage", `Cannot read ${path}: ${cause}`, { hint: "Check the path." });
  }
}
