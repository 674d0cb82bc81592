// The rows of a list that draws them and publishes none, found by OCR.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { formatBox } from "../../../backends/geometry.ts";
import { quote } from "../../../backends/text.ts";
import type { Box } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { moverOf } from "../input/movers.ts";
import { findWords } from "../pictures/targets.ts";
import { uncover } from "../text/panes.ts";
import { see } from "../text/sight.ts";
import type { DrawnRowQuest } from "./look.ts";
import { pixelRefs } from "./refs.ts";

/** A step of GTK's wheel is the view's height to the power of 2/3. A row that was cut by the edge must come whole. */
function stepsFor({ height }: Box): number {
  return Math.max(1, Math.floor(0.7 * Math.cbrt(height)));
}

/** Gives a ref to its words, with the view scrolled to them. A view that lacks them is put back. */
export async function seekDrawnRow(
  { window, views, name, deadline }: DrawnRowQuest,
  context: Context,
): Promise<string | undefined> {
  const desk = await context.desk();
  await uncover(window, desk);
  const lookIn = async (boxes: Box[]): Promise<string | undefined> => {
    const found = await Promise.all(boxes.map((within) => findWords({ window, within, text: name }, context)));
    const [match, other] = found.flat();
    if (other) {
      const message = `${quote(name)} is shown at both ${formatBox(match.box)} and ${formatBox(other.box)}`;
      throw new DeskError("ambiguous", message, { hint: "Choose one with `ccdesk click-text --nth`." });
    }
    return match && (await pixelRefs(desk, [{ window, box: match.box, text: name, digest: match.digest }]))[0];
  };
  const scrollThrough = async (box: Box, steps: number): Promise<string | undefined> => {
    const mover = await moverOf({ window, box }, context);
    // At its end a view glows and shows its scroll bar, so only its words tell whether it has moved.
    const words = async (): Promise<string> =>
      (await see({ windows: [window], within: box }, context)).lines.get(window.id)?.map(({ text }) => text).join() ??
        "";
    let turned = 0;
    for (let before = await words(); performance.now() < deadline; turned += steps) {
      if (!await mover.move(steps, []) || before === (before = await words())) break;
      const ref = await lookIn([box]);
      if (ref) return ref;
    }
    if (turned !== 0) await mover.move(-turned, []);
  };
  const search = async (): Promise<string | undefined> => {
    let ref = await lookIn(views);
    for (const box of views) {
      ref ??= await scrollThrough(box, stepsFor(box)) ?? await scrollThrough(box, -stepsFor(box));
    }
    return ref;
  };
  return await search().catch(passOver(context.signal, "unavailable"));
}
