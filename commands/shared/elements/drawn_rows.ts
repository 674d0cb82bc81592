// The rows of a list that draws them and publishes none, found by OCR.
import { DeskError, passOver } from "../../../backends/errors.ts";
import { formatBox } from "../../../backends/geometry.ts";
import { quote } from "../../../backends/text.ts";
import type { Box } from "../../../backends/types.ts";
import type { Context } from "../../kit/define.ts";
import { moverOf } from "../input/movers.ts";
import { findWords } from "../pictures/targets.ts";
import { uncover } from "../text/panes.ts";
import type { DrawnRowQuest } from "./locate.ts";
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
  const search = async (): Promise<string | undefined> => {
    let ref = await lookIn(views);
    for (const box of views) {
      if (ref) break;
      const mover = await moverOf({ window, box }, context);
      const hasTime = (): boolean => performance.now() < deadline;
      while (!ref && hasTime() && await mover.move(stepsFor(box), [])) ref = await lookIn([box]);
      if (!ref) await mover.restore();
      while (!ref && hasTime() && await mover.move(-stepsFor(box), [])) ref = await lookIn([box]);
      if (!ref) await mover.restore();
    }
    return ref;
  };
  return await search().catch(passOver(context.signal, "unavailable"));
}
