// Clicks a file or a folder in a dialog whose list only OCR can read.
import { basename, dirname } from "@std/path/posix";
import { DeskError } from "../../../backends/errors.ts";
import { centre, union } from "../../../backends/geometry.ts";
import { listFolder } from "../../../backends/os/files.ts";
import { editDistance, quote } from "../../../backends/text.ts";
import type { Box, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { moverOf } from "../input/movers.ts";
import type { How } from "../input/watched_click.ts";
import { squeezed } from "../text/match.ts";
import { see } from "../text/sight.ts";

const MISREAD_SHARE = 0.3;
const [SIDEBAR_PX, STRIP_PX, WHEEL_STEPS, WHOLE_LIST_STEPS] = [140, 60, 6, 500];

/** Without the places at the left, and the path above. */
function namesOf({ geometry: { x, y, width, height } }: WindowInfo): Box {
  return { x: x + SIDEBAR_PX, y: y + STRIP_PX, width: (width - SIDEBAR_PX) >> 1, height: height - 1.5 * STRIP_PX };
}

/** OCR misreads a name like a1f0, but what else the folder holds is known, and a reading goes to the nearest of those. */
export async function placeOfEntry(window: WindowInfo, path: string, context: Context): Promise<Box | undefined> {
  const [name, within] = [basename(path), namesOf(window)];
  const others = listFolder(dirname(path)).filter((each) => each !== name).map(squeezed);
  const lines = (await see({ windows: [window], within }, context)).lines.get(window.id) ?? [];
  const found = lines.filter(({ box, words }) => words.length > 0 && box.y >= within.y && box.x >= within.x).flatMap(
    ({ words }) => {
      // Its icon may have been read as a word.
      const readings = [words, words.slice(1)].filter(({ length }) => length > 0).map((part) => {
        const text = squeezed(part.map((word) => word.text).join(""));
        const nearestOther = Math.min(...others.map((other) => editDistance(text, other)));
        return { part, miss: editDistance(text, squeezed(name)), nearestOther };
      });
      const [{ part, miss }] = readings.sort((a, b) => a.miss - b.miss);
      const isIt = miss <= MISREAD_SHARE * name.length && readings.every(({ nearestOther }) => miss < nearestOther);
      return isIt ? [part.map(({ box }) => box).reduce(union)] : [];
    },
  );
  // The other columns have words too.
  return found.sort((a, b) => a.x - b.x)[0];
}

/** It scrolls to one that is not in view. Gives where its name is. */
export async function clickEntry(window: WindowInfo, path: string, how: How, context: Context): Promise<Box> {
  const mover = await moverOf({ window, box: namesOf(window) }, context);
  let box = await placeOfEntry(window, path, context);
  if (!box && await mover.move(-WHOLE_LIST_STEPS, [])) box = await placeOfEntry(window, path, context);
  while (!box && await mover.move(WHEEL_STEPS, [])) box = await placeOfEntry(window, path, context);
  if (!box) {
    throw new DeskError("not_found", `OCR does not see ${quote(basename(path))} in the dialog's list`, {
      hint: "It may be hidden, or left out by the dialog's filter. Look with `ccdesk screenshot`.",
    });
  }
  await (await context.desk()).act({ kind: "click", point: centre(box), window, ...how, hold: how.hold ?? [] });
  return box;
}
