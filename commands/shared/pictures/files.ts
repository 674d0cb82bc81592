import { messageOf, usageError } from "../../../backends/errors.ts";
import { writeAtomic } from "../../../backends/os/files.ts";
import { absolutePath, folder } from "../../../backends/os/paths.ts";
import { oneLine } from "../../../backends/text.ts";
import { writeOutput } from "../output/file.ts";
import { forgetOldest } from "./shot_records.ts";
import type { Shot } from "./shots.ts";

/** Returns the absolute path. Without one it goes into the cache folder, which keeps only the latest pictures. */
export function savePicture({ id, png }: Pick<Shot, "id" | "png">, given?: string): string {
  if (given === undefined) {
    const pictures = folder("cache", "pictures");
    forgetOldest(pictures);
    writeAtomic(`${pictures}/${id}.png`, png);
    return `${pictures}/${id}.png`;
  }
  const path = absolutePath(given);
  try {
    writeOutput(path, png);
    return path;
  } catch (error) {
    throw usageError(oneLine(messageOf(error)), "Name a file in a folder that exists and has space.");
  }
}
