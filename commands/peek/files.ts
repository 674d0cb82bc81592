// The pictures that peek keeps in a folder. One counts as peek's own only by its name and by a label inside it.
import { orNothing } from "../../backends/errors.ts";
import { listFolder, removeIfThere } from "../../backends/os/files.ts";
import { readPart } from "../../backends/os/logs.ts";

export const OWN_LABEL = { Software: "ccdesk peek" };

const FILE_NAME = /^(@?[\w-]+)-(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d\.\d{3})Z\.png$/;
const LABEL_WITHIN_BYTES = 200;

export interface SavedPeek {
  path: string;
  /** The screen's name, or `@real`, which no screen can have. */
  stem: string;
  timeMs: number;
}

/** In UTC, so that names sort by time all year. */
export function peekPath(folder: string, stem: string, time: Date): string {
  return `${folder}/${stem}-${time.toISOString().replace(/[-:]/g, "")}.png`;
}

function isLabelled(path: string): boolean {
  const start = orNothing(() => Deno.lstatSync(path).isFile ? readPart(path, 0, LABEL_WITHIN_BYTES) : "");
  return start?.includes(`Software\0${OWN_LABEL.Software}`) ?? false;
}

/** By name alone, newest first. */
function namedLikePeeks(folder: string): SavedPeek[] {
  return listFolder(folder).flatMap((name) => {
    const [, stem, year, month, day, hour, minute, second] = name.match(FILE_NAME) ?? [];
    const timeMs = Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`);
    return Number.isNaN(timeMs) ? [] : { path: `${folder}/${name}`, stem, timeMs };
  }).sort((a, b) => b.timeMs - a.timeMs);
}

export function latestPeek(folder: string, stem: string): string | undefined {
  return namedLikePeeks(folder).find((peek) => peek.stem === stem && isLabelled(peek.path))?.path;
}

export interface Retention {
  /** How many to keep of each screen. */
  keep?: number;
  keepForMs?: number;
  /** Whose pictures may go. */
  covers(stem: string): boolean;
  /** Pictures that this call reports, which stay whatever their age. */
  current: string[];
}

export function prune(folder: string, { keep = Infinity, keepForMs = Infinity, covers, current }: Retention): string[] {
  if (keep === Infinity && keepForMs === Infinity) return [];
  const own = namedLikePeeks(folder).filter(({ stem, path }) => covers(stem) && isLabelled(path));
  const removed = [...Map.groupBy(own, ({ stem }) => stem).values()]
    .flatMap((peeks) => peeks.filter(({ timeMs }, index) => index >= keep || Date.now() - timeMs > keepForMs))
    .map(({ path }) => path)
    .filter((path) => !current.includes(path));
  removed.forEach(removeIfThere);
  return removed;
}
