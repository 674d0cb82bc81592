// Clicks a file or a folder in a dialog whose list only OCR can read.
import { basename, dirname } from "@std/path/posix";
import { DeskError } from "../../../backends/errors.ts";
import { centre, contains, union } from "../../../backends/geometry.ts";
import { listFolder } from "../../../backends/os/files.ts";
import { editDistance, quote } from "../../../backends/text.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import { digestOf } from "../../../backends/vision/pixels.ts";
import type { Context } from "../../kit/define.ts";
import { Missed } from "../input/missed.ts";
import { moverOf } from "../input/movers.ts";
import type { How } from "../input/watched_click.ts";
import { clickPixels } from "../pictures/targets.ts";
import { squeezed } from "../text/match.ts";
import { see } from "../text/sight.ts";

const MISREAD_SHARE = 0.3;
const ATTEMPTS = 5;
const [SIDEBAR_PX, STRIP_PX, WHEEL_STEPS, WHOLE_LIST_STEPS] = [140, 60, 6, 500];

interface Place {
  box: Box;
  digest: string;
}

/** Without the places at the left, and the path above. */
function namesOf({ geometry: { x, y, width, height } }: WindowInfo): Box {
  return { x: x + SIDEBAR_PX, y: y + STRIP_PX, width: (width - SIDEBAR_PX) >> 1, height: height - 1.5 * STRIP_PX };
}

/** With no word around them to go by, OCR cannot tell 0 from O, or 1 from l. Names that differ only so are not told apart. */
function withoutLookAlikes(name: string): string {
  return squeezed(name).replaceAll("0", "o").replace(/[1i|]/g, "l");
}

/** OCR misreads a name like a1f0, but what else the folder holds is known, and a reading goes to the nearest of those. */
export async function placeOfEntry(
  window: WindowInfo,
  path: string,
  context: Context,
  within: Box = namesOf(window),
): Promise<Place | undefined> {
  const name = basename(path);
  const others = listFolder(dirname(path)).filter((each) => each !== name).map(withoutLookAlikes);
  const sight = await see({ windows: [window], within }, context);
  const lines = sight.lines.get(window.id) ?? [];
  const found = lines.filter(({ box, words }) => words.length > 0 && box.y >= within.y && box.x >= within.x).flatMap(
    ({ words }) => {
      // Its icon may have been read as a word.
      const readings = [words, words.slice(1)].filter(({ length }) => length > 0).map((part) => {
        const text = withoutLookAlikes(part.map((word) => word.text).join(""));
        const nearestOther = Math.min(...others.map((other) => editDistance(text, other)));
        return { part, miss: editDistance(text, withoutLookAlikes(name)), nearestOther };
      });
      const [{ part, miss }] = readings.sort((a, b) => a.miss - b.miss);
      const isIt = miss <= MISREAD_SHARE * name.length && readings.every(({ nearestOther }) => miss < nearestOther);
      return isIt ? [part.map(({ box }) => box).reduce(union)] : [];
    },
  );
  // The other columns have words too.
  const [box] = found.sort((a, b) => a.x - b.x);
  return box && { box, digest: sight.digest(box) };
}

async function scrollToEntry(window: WindowInfo, path: string, context: Context, list: Box): Promise<Place> {
  const mover = await moverOf({ window, box: list }, context);
  let place = await placeOfEntry(window, path, context, list);
  if (!place && await mover.move(-WHOLE_LIST_STEPS, [])) place = await placeOfEntry(window, path, context, list);
  while (!place && await mover.move(WHEEL_STEPS, [])) place = await placeOfEntry(window, path, context, list);
  if (place) return place;
  throw new DeskError("not_found", `OCR does not see ${quote(basename(path))} in the dialog's list`, {
    hint: "It may be hidden, or left out by the dialog's filter. Look with `ccdesk screenshot`.",
  });
}

/** Gives where its name is. The rows shift when a file comes or goes, also between the reading and the click. */
export async function clickEntry(
  window: WindowInfo,
  path: string,
  how: How,
  context: Context,
  list: Box = namesOf(window),
): Promise<Box> {
  const text = basename(path);
  for (let attempt = 1;; attempt++) {
    const place = await scrollToEntry(window, path, context, list);
    const isStillThere = async (): Promise<boolean> => {
      const now = await placeOfEntry(window, path, context, list);
      return !!now && contains(now.box, centre(place.box)) &&
        now.digest === digestOf(await (await context.desk()).capture(now.box));
    };
    try {
      await clickPixels({ ...place, window, text, described: quote(text), isStillThere }, how, context);
      return place.box;
    } catch (error) {
      if (!(error instanceof Missed) || attempt === ATTEMPTS) throw error;
    }
  }
}
