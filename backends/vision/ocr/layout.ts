// Where a picture's lines are. The last picture's are kept, so that a screen that has not changed is not searched again.
import type { Box, Pixels } from "../../types.ts";
import { digestOf } from "../pixels.ts";
import { fingerprintOf, readCacheFile, writeCacheFile } from "./cache.ts";
import { beforeCursor } from "./cursor.ts";
import { inkOf } from "./ink.ts";
import { findLines } from "./lines.ts";

export interface LinePlace {
  box: Box;
  /** Equal for lines with the same ink, wherever they are and whatever their colours. */
  fingerprint: string;
}

interface Layout {
  picture: string;
  lines: LinePlace[];
}

const FILE = "ocr-layout.json";

function findPlaces(pixels: Pixels): Promise<LinePlace[]> {
  return Promise.all(
    findLines(pixels).flatMap((found) => {
      const whole = inkOf(pixels, found);
      const box = whole && beforeCursor(whole, found) || found;
      const ink = box === found ? whole : inkOf(pixels, box);
      return ink ? [fingerprintOf(ink).then((fingerprint) => ({ box, fingerprint }))] : [];
    }),
  );
}

/** `toSearch` is called only for a picture that is not the last one, and gives it as it is to be searched. */
export async function layoutOf(pixels: Pixels, toSearch: () => Pixels): Promise<LinePlace[]> {
  const picture = digestOf(pixels);
  const last = readCacheFile<Layout>(FILE);
  if (last?.picture === picture) return last.lines;
  const lines = await findPlaces(toSearch());
  writeCacheFile(FILE, { picture, lines } satisfies Layout);
  return lines;
}
