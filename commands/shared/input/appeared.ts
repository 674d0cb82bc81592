// What the pointer's resting on something has brought up.
import { passOver } from "../../../backends/errors.ts";
import { centre, contains, intersect, pad } from "../../../backends/geometry.ts";
import { stretched } from "../../../backends/os/crowding.ts";
import { until } from "../../../backends/os/wait.ts";
import type { Box } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { watchScreen } from "../changes/screen_change.ts";
import { newSince } from "../elements/opened.ts";
import type { Spot } from "../elements/spot.ts";

/** Qt is the slowest, at 700 ms. */
const TOOLTIP_MS = 1500;
const MOST_TEXTS = 30;
/** How far from its element a tooltip is looked for in the pixels. */
const [REACH_PX, SMALLEST_AREA] = [400, 300];
const DRAWN = { firstMs: 0, settleMs: 60, limitMs: 400 };

/** Call before the pointer moves. What it gives waits for the texts of a tooltip or a menu. */
export async function watchHover(spot: Spot, context: Context): Promise<Disposable & { texts(): Promise<string[]> }> {
  const [desk, { signal }, { handle, box, window }] = [await context.desk(), context, spot];
  const before = handle?.tree ?? [];
  const onlyNew = newSince(before);
  const known = new Set((await desk.stack()).map(({ id }) => id));
  const near = intersect(pad(box, REACH_PX), { x: 0, y: 0, ...await desk.size() }) ?? box;
  const pixels = await watchScreen(desk, near, { minArea: SMALLEST_AREA }).catch(passOver(signal, "unavailable"));
  const readPixels = async (within: Box, isPopup: boolean): Promise<string[]> => {
    const { see } = await import("../text/sight.ts");
    const windows = window ? [window] : [];
    const sight = await see({ windows, desktop: true, within }, context).catch(passOver(signal, "unavailable"));
    const isOld = (line: { box: Box; text: string }): boolean =>
      contains(box, centre(line.box)) || before.some(({ name, value }) => `${name} ${value}`.includes(line.text));
    const lines = [...sight?.lines.values() ?? []].flat().filter((line) => contains(within, centre(line.box)));
    return lines.filter((line) => isPopup || !isOld(line)).map(({ text }) => text);
  };
  const look = async (): Promise<string[] | undefined> => {
    const popup = (await desk.stack()).find(({ id, kind }) => kind === "popup" && !known.has(id));
    await handle?.lookAround();
    const names = onlyNew(handle?.tree ?? []).map(({ name }) => name).filter(Boolean);
    if (names.length > 0) return names;
    // Most tooltips are in no tree, and on Wayland in no list of windows either.
    const isUntold = !popup && (desk.address.backend !== "x11" || !handle);
    const drawn = popup || isUntold ? await pixels?.wait(DRAWN, signal) : undefined;
    const within = popup?.frame ?? (drawn && drawn.height > box.height + 8 ? drawn : undefined);
    const texts = within ? await readPixels(within, !!popup) : [];
    return texts.length > 0 ? texts : undefined;
  };
  return {
    texts: async () =>
      [...new Set(await until(look, { limitMs: stretched(TOOLTIP_MS), signal, everyMs: 80 }))].slice(0, MOST_TEXTS),
    [Symbol.dispose]: () => pixels?.[Symbol.dispose](),
  };
}
