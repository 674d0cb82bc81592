// Short names (e12) for what a call has shown, which a later call can act on. Each desktop keeps a log of them. The
// numbers come from one counter for all desktops, so a ref from another screen, or from before a restart, is only stale.
import { DeskError, explaining } from "../../../backends/errors.ts";
import { ifThere, readState, writeAtomic, writeState } from "../../../backends/os/files.ts";
import { takeLock } from "../../../backends/os/locks.ts";
import { folder } from "../../../backends/os/paths.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { shorten } from "../../../backends/text.ts";
import type { Box, Element, WindowInfo } from "../../../backends/types.ts";
import type { Desk } from "../../../safety/types.ts";

/** X gives a closed window's id to a later one, so its process is kept too. */
export type WindowMark = [id: string, pid: number | null];

export type Referent =
  | { window: WindowMark; id: string; role: string; name: string }
  | { window: WindowMark | null; box: Box; text: string; digest: string };

export interface Sighting {
  window: WindowInfo | null;
  box: Box;
  text: string;
  /** `digestOf` the pixels in the box. */
  digest: string;
}

interface Log {
  /** The file as it was when this was read. */
  stamp: string;
  /** From a referent's JSON to its number, oldest first. */
  numbers: Map<string, number>;
}

type Place = Pick<Desk, "address">;

/** A call can show 10,000 cells. Past the limit the older half is forgotten. */
const MOST_REFS = 24_000;
const KEPT_CHARACTERS = 200;
/** On a crowded machine a holder can be kept off the processor for seconds. */
const LOCK_MS = 20_000;
let remembered: Log | undefined;

/** As much of a name as a ref holds on to. */
export function keptName(name: string): string {
  return shorten(name, KEPT_CHARACTERS);
}

function logPath(desk: Place): string {
  return `${desk.address.stateDir}/refs-v1.log`;
}

function stampOf(path: string): string | undefined {
  const info = ifThere(() => Deno.statSync(path));
  return info && `${path} ${info.ino} ${info.size} ${info.mtime?.getTime()}`;
}

function readLog(path: string): Log {
  const stamp = stampOf(path);
  if (stamp === undefined) return { stamp: "", numbers: new Map() };
  if (stamp === remembered?.stamp) return remembered;
  const numbers = new Map<string, number>();
  for (const line of Deno.readTextFileSync(path).split("\n")) {
    const space = line.indexOf(" ");
    // The last line may be one that a killed call left unfinished.
    if (space > 0 && line.endsWith("}")) numbers.set(line.slice(space + 1), Number(line.slice(0, space)));
  }
  return remembered = { stamp, numbers };
}

function append(path: string, log: Log, added: [string, number][]): void {
  const lines = (entries: [string, number][]): string => entries.map(([key, number]) => `\n${number} ${key}`).join("");
  remembered = undefined;
  if (log.numbers.size + added.length > MOST_REFS) {
    return writeAtomic(path, lines([...[...log.numbers].slice(-MOST_REFS / 2), ...added]));
  }
  const write = (): void => Deno.writeTextFileSync(path, lines(added), { append: true, mode: 0o600 });
  explaining(`Cannot keep refs in ${path}`, "Check that its folder is writable and has space.", write);
  for (const [key, number] of added) log.numbers.set(key, number);
  remembered = { stamp: stampOf(path) ?? "", numbers: log.numbers };
}

async function lock(path: string): Promise<Disposable> {
  const taken = await takeLock(`${path}.lock`, LOCK_MS, NEVER_ABORTED);
  if (taken) return taken;
  throw new DeskError("timeout", "Another ccdesk call is stuck while handing out refs", {
    hint: "End or resume that call, and try again.",
  });
}

/** The first of that many new numbers. They are above `floor` even if the counter has been lost. */
async function takeNumbers(count: number, floor: number): Promise<number> {
  const counter = `${folder("runtime")}/refs-v1.last`;
  using _lock = await lock(counter);
  const last = Math.max(floor, Number(readState(counter)) || 0);
  writeState(counter, last + count);
  return last + 1;
}

async function refsFor(desk: Place, referents: Referent[]): Promise<string[]> {
  const path = logPath(desk);
  const keys = referents.map((referent) => JSON.stringify(referent));
  let log = readLog(path);
  if (keys.every((key) => log.numbers.has(key))) return keys.map((key) => `e${log.numbers.get(key)}`);

  using _lock = await lock(path);
  log = readLog(path);
  const fresh = [...new Set(keys)].filter((key) => !log.numbers.has(key));
  const first = await takeNumbers(fresh.length, log.numbers.values().reduce((a, b) => Math.max(a, b), 0));
  const added = new Map(fresh.map((key, index) => [key, first + index]));
  append(path, log, [...added]);
  return keys.map((key) => `e${added.get(key) ?? log.numbers.get(key)}`);
}

function referentFor(window: WindowInfo, { id, role, name }: Element): Referent {
  return { window: [window.id, window.pid], id, role, name: keptName(name) };
}

/** An element keeps its ref for as long as it keeps its role and its name. */
export async function withRefs(
  desk: Place,
  window: WindowInfo,
  elements: Element[],
): Promise<(Element & { ref: string })[]> {
  const refs = await refsFor(desk, elements.map((element) => referentFor(window, element)));
  return elements.map((element, index) => ({ ...element, ref: refs[index] }));
}

/** The ref that an element has been shown with, if it has. */
export function knownRefs(desk: Place, window: WindowInfo): (element: Element) => string | undefined {
  const { numbers } = readLog(logPath(desk));
  return (element) => {
    const number = numbers.get(JSON.stringify(referentFor(window, element)));
    return number === undefined ? undefined : `e${number}`;
  };
}

/** Refs for what was seen in pixels. Each holds while those pixels stay as they are. */
export function pixelRefs(desk: Place, sightings: Sighting[]): Promise<string[]> {
  return refsFor(
    desk,
    sightings.map(({ window, box: { x, y, width, height }, text, digest }) => ({
      window: window && [window.id, window.pid],
      box: { x, y, width, height },
      text: keptName(text),
      digest,
    })),
  );
}

export function referentOf(desk: Place, ref: string): Referent {
  const wanted = Number(ref.slice(1));
  const key = readLog(logPath(desk)).numbers.entries().find(([, number]) => number === wanted)?.[0];
  try {
    return JSON.parse(key ?? "") as Referent;
  } catch {
    throw new DeskError("stale", `The ref ${ref} is not known on this screen: it is too old, or was never given here`, {
      hint: "Get the current refs with `ccdesk tree`.",
    });
  }
}
