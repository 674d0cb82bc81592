// Reads back through a terminal whose tree has only the rows that are in view.
import { until } from "../../../backends/os/wait.ts";
import type { Element, WindowInfo } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { moverOf } from "../input/movers.ts";

const [AT_TOP_MS, MOST_STEPS] = [200, 64];

function linesIn(text: string): number {
  return text.split("\n").length;
}

/** What the upper view has before the lower one begins. Where rows repeat, `rowsMoved` decides. Undefined with no overlap. */
export function partAbove(upper: string, lower: string, rowsMoved = 0): string | undefined {
  const starts = Array.from({ length: upper.length }, (_, at) => at).filter((at) =>
    at > 0 && upper[at] === lower[0] && lower.startsWith(upper.slice(at))
  );
  const missOf = (at: number): number =>
    Math.abs(linesIn(upper.slice(0, at)) - 1 - rowsMoved) + (upper[at - 1] === "\n" ? 0 : 0.5);
  const [best] = starts.filter((at) => upper.slice(at).trim() !== "" || rowsMoved > 0).sort((a, b) =>
    missOf(a) - missOf(b)
  );
  return best === undefined ? undefined : upper.slice(0, best);
}

/** At least that many lines up to the end of the view, or all that there are. The view is put back. */
export async function readScrollback(
  window: WindowInfo,
  terminal: Element,
  wanted: number,
  context: Context,
): Promise<{ text: string; hasGap: boolean; isAll: boolean }> {
  const [elements, { signal }] = [await (await context.desk()).elements(window), context];
  const mover = await moverOf({ window, box: terminal.box ?? window.geometry, anchor: terminal }, context);
  const view = async (): Promise<string> => await elements.text(terminal.id, signal) ?? "";
  const topRow = async (): Promise<number> => (await elements.scroller(terminal.id, signal))?.value ?? 0;
  let [shown, top, steps, hasGap, isAll] = [await view(), await topRow(), 1, false, false];
  const parts = [shown];
  for (let lines = linesIn(shown.trimEnd()); lines < wanted && !(isAll = !await mover.move(-steps, [], AT_TOP_MS));) {
    const upper = await until(() =>
      view().then((now) => now === shown ? undefined : now), { limitMs: AT_TOP_MS, signal }) ?? shown;
    const row = await topRow();
    const above = partAbove(upper, shown, top - row);
    if (above === undefined && steps > 1) {
      await mover.move(steps, [], AT_TOP_MS);
      steps >>= 1;
      continue;
    }
    if (upper === shown && row === top) {
      break;
    }
    hasGap ||= above === undefined;
    parts.unshift(above ?? upper);
    const moved = linesIn(parts[0]) - 1;
    lines += moved;
    if (moved < 0.4 * linesIn(upper)) {
      steps = Math.min(MOST_STEPS, 2 * steps);
    }
    [shown, top] = [upper, row];
  }
  await mover.restore();
  return { text: parts.join("").trimEnd(), hasGap, isAll };
}
