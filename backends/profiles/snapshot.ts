// Copies files that a running app may be writing. The originals are only ever read.
import { dirname } from "@std/path/posix";
import { DeskError } from "../errors.ts";
import { exists, ifThere, listFolder, removeIfThere } from "../os/files.ts";
import { makeFolder } from "../os/paths.ts";

/** Copies live in the runtime folder, which is memory. */
const MAX_BYTES = 512 * 2 ** 20;
const TRIES = 20;

interface Entry {
  path: string;
  stamp: string;
  size: number;
}

/** Links are left out: through one, the app could write to the original. */
function entriesUnder(root: string, path: string): Entry[] {
  const { isDirectory, isFile, mtime, ctime, size = 0 } = ifThere(() => Deno.lstatSync(`${root}/${path}`)) ?? {};
  if (isDirectory) return listFolder(`${root}/${path}`).flatMap((name) => entriesUnder(root, `${path}/${name}`));
  return isFile ? [{ path, size, stamp: [path, size, mtime?.getTime(), ctime?.getTime()].join() }] : [];
}

/** Those files and folders as they all were at one moment, so that a database and its log belong together. */
export function snapshot(from: string, names: string[], to: string): void {
  const list = (): Entry[] => names.flatMap((name) => entriesUnder(from, name));
  const stampOf = (entries: Entry[]): string => entries.map(({ stamp }) => stamp).join("\n");
  for (let tries = 0; tries < TRIES; tries++) {
    const before = list();
    if (before.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
      const message = `The data in ${from} is over the limit of ${MAX_BYTES / 2 ** 20} MiB for a copy`;
      throw new DeskError("app_policy", message, { hint: "Use the app on the person's own screen." });
    }
    for (const name of names) removeIfThere(`${to}/${name}`);
    for (const { path } of before.filter(({ path }) => exists(`${from}/${path}`))) {
      makeFolder(dirname(`${to}/${path}`));
      ifThere(() => Deno.copyFileSync(`${from}/${path}`, `${to}/${path}`));
    }
    if (stampOf(before) === stampOf(list())) return;
  }
  throw new DeskError("timeout", `The data in ${from} kept changing while it was copied`, {
    hint: "Try again when the app is idle.",
  });
}
