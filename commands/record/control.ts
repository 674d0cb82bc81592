// Starting, stopping and describing recordings, for the commands, the tool and the server.
import { DeskError, isDeskError, usageError } from "../../backends/errors.ts";
import { exists, removeIfThere, writeState } from "../../backends/os/files.ts";
import { makeFolder } from "../../backends/os/paths.ts";
import { plural } from "../../backends/text.ts";
import type { DesktopAddress } from "../../backends/types.ts";
import type { Context } from "../kit/define.ts";
import { recordingMarker } from "./marker.ts";
import { type Heading, RECORDING_VERSION } from "./format.ts";
import { bytesIn, folderOf, type Marker, readRecording, recordingAt, recordingNames, Writer } from "./store.ts";

export const DEFAULT_MAX_MB = 200;

export interface Summary {
  name: string;
  on: boolean;
  screen: string | null;
  started: string;
  steps: number;
  bytes: number;
  full: boolean;
  path: string;
}

export function summarise(name: string): Summary {
  const { marker, screen, started, steps, folder: path, full } = readRecording(name);
  return {
    name,
    on: recordingAt(marker) === name,
    screen,
    started,
    steps: steps.length,
    bytes: bytesIn(path),
    full,
    path,
  };
}

export function describe({ name, on, screen, steps, bytes, full }: Summary): string {
  const place = screen === null ? "the desktop" : `the screen ${screen}`;
  const size = `${(bytes / 2 ** 20).toFixed(1)} MiB${full ? ", at its size cap" : ""}`;
  return `${name}: ${on ? "recording" : "recorded"} on ${place}, ${plural(steps, "step")}, ${size}`;
}

/** Oldest first. One that a newer ccdesk made is left out. */
export function allRecordings(): Summary[] {
  return recordingNames().flatMap((name) => {
    try {
      return [summarise(name)];
    } catch (error) {
      if (!isDeskError(error, "usage", "not_found")) throw error;
      return [];
    }
  }).sort((a, b) => a.started.localeCompare(b.started));
}

function freeName(): string {
  const stamp = new Date().toISOString().replace(/[-:]|\..*/g, "").replace("T", "-");
  for (let count = 1;; count++) {
    const name = count === 1 ? stamp : `${stamp}-${count}`;
    if (!exists(folderOf(name))) return name;
  }
}

/** Gives its name. `hold` takes a lock in the recording's folder, and gives the lock's path. */
export function beginRecording(
  address: DesktopAddress,
  { name = freeName(), maxMb = DEFAULT_MAX_MB }: { name?: string; maxMb?: number },
  hold?: (folder: string) => string,
): string {
  const marker = recordingMarker(address);
  const running = recordingAt(marker);
  if (running !== undefined) {
    throw usageError(`The recording ${running} is already on here`, "Stop it first.");
  }
  if (exists(folderOf(name))) {
    throw usageError(`There is already a recording ${name}`, `Choose another name, or delete ${folderOf(name)}.`);
  }
  const heading: Heading = {
    version: RECORDING_VERSION,
    started: new Date().toISOString(),
    screen: address.screen,
    max_bytes: Math.round(maxMb * 2 ** 20),
    marker,
  };
  writeState(`${makeFolder(folderOf(name))}/recording.json`, heading);
  writeState(marker, { name, heldBy: hold?.(folderOf(name)) } satisfies Marker);
  return name;
}

export async function startRecording(options: { name?: string; maxMb?: number }, context: Context): Promise<Summary> {
  return summarise(beginRecording((await context.desk()).address, options));
}

export async function currentRecording(context: Context): Promise<Summary | null> {
  const name = recordingAt(recordingMarker((await context.desk()).address));
  return name === undefined ? null : summarise(name);
}

export async function stopRecording(context: Context): Promise<Summary> {
  const desk = await context.desk();
  const marker = recordingMarker(desk.address);
  const name = recordingAt(marker);
  if (name === undefined) {
    throw new DeskError("not_found", "No recording is on here", { hint: "`ccdesk record list` shows where one is." });
  }
  removeIfThere(marker);
  // What the last action came to may show only now.
  const writer = new Writer(name);
  const snapshots = new (await import("./snapshots.ts")).Snapshots(desk, writer, context.signal);
  writer.add({ end: await snapshots.store({ ...await snapshots.take(await desk.focused()), pixels: undefined }) });
  return summarise(name);
}
