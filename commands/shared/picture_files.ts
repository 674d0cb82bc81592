import { DeskError, messageOf } from "../../backends/errors.ts";
import { writeAtomic } from "../../backends/os/files.ts";
import { absolutePath, folder } from "../../backends/os/paths.ts";
import { oneLine } from "../../backends/text.ts";
import { forgetOldest } from "./shot_records.ts";
import type { Shot } from "./shots.ts";

function isPlainOrNew(path: string): boolean {
  try {
    return Deno.lstatSync(path).isFile;
  } catch {
    return true;
  }
}

/** Returns the absolute path. Without one it goes into the cache folder, which keeps only the latest pictures. */
export async function savePicture({ id, png }: Pick<Shot, "id" | "png">, given?: string): Promise<string> {
  if (given === undefined) {
    const pictures = folder("cache", "pictures");
    forgetOldest(pictures);
    writeAtomic(`${pictures}/${id}.png`, png);
    return `${pictures}/${id}.png`;
  }
  const path = absolutePath(given);
  try {
    // Renaming over a link, a pipe or a device would replace it.
    if (isPlainOrNew(path)) writeAtomic(path, png);
    else await Deno.writeFile(path, png, { mode: 0o600 });
    return path;
  } catch (error) {
    const message = error instanceof DeskError ? error.message : `Cannot write ${path}: ${messageOf(error)}`;
    throw new DeskError("usage", oneLine(message), { hint: "Name a file in a folder that exists and has space." });
  }
}
