// Recordings on disk: a folder each, with a heading, a line for each step, and pictures.
import * as z from "zod/mini";
import { DeskError, usageError } from "../../backends/errors.ts";
import { fromJsonLines } from "../../backends/json.ts";
import { exists, listFolder, readState, removeIfThere, writeAtomic } from "../../backends/os/files.ts";
import { isLocked } from "../../backends/os/locks.ts";
import { folderPath } from "../../backends/os/paths.ts";
import { didYouMean, quote } from "../../backends/text.ts";
import {
  HEADING,
  type Heading,
  LINES,
  type Look,
  type RecordedStep,
  type Recording,
  RECORDING_VERSION,
} from "./format.ts";

/** The rest of the cap is kept for the steps themselves, which a flow is made from. */
const SHARE_FOR_PICTURES = 0.8;

export interface Marker {
  name: string;
  /** A lock that a server holds for as long as it lives, since a killed one cannot end its recording. */
  heldBy?: string;
}

function recordingsFolder(): string {
  return `${folderPath("data")}/recordings`;
}

/** No name that a user can give has a slash. One that lies elsewhere goes by its path. */
export function folderOf(name: string): string {
  return name.startsWith("/") ? name : `${recordingsFolder()}/${name}`;
}

function headingOf(name: string): Heading | undefined {
  return readState<Heading>(`${folderOf(name)}/recording.json`);
}

export function recordingNames(): string[] {
  return listFolder(recordingsFolder()).filter(headingOf);
}

/** The recording that a marker names. One whose server has died or whose folder has gone is ended here. */
export function recordingAt(marker: string): string | undefined {
  const { name, heldBy } = readState<Marker>(marker) ?? {};
  if (name === undefined) return undefined;
  if (headingOf(name)?.version === RECORDING_VERSION && (heldBy === undefined || isLocked(heldBy))) return name;
  removeIfThere(marker);
}

export function bytesIn(folder: string): number {
  // Another process's temporary file may have been renamed since the listing.
  const names = listFolder(folder).filter((name) => !name.endsWith(".tmp"));
  return names.reduce((sum, name) => sum + Deno.statSync(`${folder}/${name}`).size, 0);
}

/** The lines of a file that any process may have been killed while adding to. */
export function readLines<Line>(path: string): Line[] {
  return exists(path) ? fromJsonLines(Deno.readTextFileSync(path), z.custom<Line>()) : [];
}

/** One write, which begins with a line break to close whatever was left torn before it. */
export function appendLine(path: string, line: unknown): void {
  Deno.writeTextFileSync(path, `\n${JSON.stringify(line)}`, { append: true, mode: 0o600 });
}

export class Writer {
  readonly folder: string;
  readonly #heading: Heading;

  constructor(name: string) {
    this.folder = folderOf(name);
    this.#heading = readHeading(name);
  }

  #fits(bytes: number, share: number): boolean {
    if (bytesIn(this.folder) + bytes <= this.#heading.max_bytes * share) return true;
    writeAtomic(`${this.folder}/full`, "");
    return false;
  }

  /** Its file's name. The same pixels are kept once. */
  async addPicture(digest: string, encode: () => Promise<Uint8Array>): Promise<string | null> {
    const file = `${digest}.png`;
    if (exists(`${this.folder}/${file}`)) return file;
    if (exists(`${this.folder}/full`)) return null;
    const png = await encode();
    if (!this.#fits(png.length, SHARE_FOR_PICTURES)) return null;
    writeAtomic(`${this.folder}/${file}`, png);
    return file;
  }

  /** False when there is no room. That ends the recording, since a flow with a step missing would do harm. */
  add(line: RecordedStep | { end: Look }): boolean {
    const fits = this.#fits(new TextEncoder().encode(JSON.stringify(line)).length + 1, 1);
    if (fits) appendLine(`${this.folder}/steps.jsonl`, line);
    else removeIfThere(this.#heading.marker);
    return fits;
  }
}

/** What does not fit is not passed over, or an exported flow would lack a step without a word. */
function whole<Value>(value: unknown, schema: z.ZodMiniType<Value>, path: string): Value {
  if (schema.safeParse(value).success) return value as Value;
  throw usageError(`${path} is damaged`, "Undo the edit to it, or remove its folder.");
}

function readHeading(name: string): Heading {
  const heading = headingOf(name);
  if (!heading) {
    throw new DeskError("not_found", `There is no recording ${quote(name)}`, {
      hint: didYouMean(name, recordingNames()) || "`ccdesk record list` shows them.",
    });
  }
  if (heading.version === RECORDING_VERSION) return whole(heading, HEADING, `${folderOf(name)}/recording.json`);
  const message = `The recording ${name} has version ${heading.version}, and this ccdesk reads ${RECORDING_VERSION}`;
  throw usageError(message, "Update ccdesk.");
}

export function readRecording(name: string): Recording {
  const [heading, folder] = [readHeading(name), folderOf(name)];
  const steps = new Map<string, RecordedStep>();
  let end: Look | null = null;
  for (const line of whole(readLines(`${folder}/steps.jsonl`), LINES, `${folder}/steps.jsonl`)) {
    if ("end" in line) end = line.end;
    else steps.set(line.id, line);
  }
  return { ...heading, name, folder, steps: [...steps.values()], end, full: exists(`${folder}/full`) };
}
